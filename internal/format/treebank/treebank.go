// Package treebank reads files whose sentences already have trees.
package treebank

import (
	"errors"
	"io"
	"iter"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/conll"
)

// Limits bound what one input can claim, and name its encoding. Zero means the default.
type Limits struct {
	conllu.Limits
	Window   int
	Encoding compression.Encoding
}

// A Reader reads one file, in any form that the filter accepts.
type Reader struct {
	name  string
	text  *compression.Reader
	trees *conll.TreeReader
	// Check, if set, makes further demands of a sentence that is a tree.
	Check func(*conllu.Sentence) error
	// Skip, if set, is told of each invalid sentence, which is then left out.
	Skip func(error)
	// SeveralRoots, if set, is told of each sentence with several roots, which then counts as valid.
	SeveralRoots func(error)
}

// ErrInvalid matches an error about one sentence, which Skip would have passed over.
var ErrInvalid = errors.New("invalid sentence")

type invalid struct{ error }

func (e invalid) Unwrap() []error { return []error{e.error, ErrInvalid} }

// Name returns what errors call the file.
func (r *Reader) Name() string { return r.name }

// NewReader reads r, which errors will call name.
func NewReader(r io.Reader, name string, limits Limits) *Reader {
	text := compression.NewReaderOf(limits.Encoding, r, limits.Window)
	return &Reader{name: name, text: text, trees: conll.NewTreeReader(text, name, limits.Limits)}
}

// Next sets s to the next sentence that has words, or returns io.EOF. The caller may keep it.
func (r *Reader) Next(s *conllu.Sentence) error {
	next, err := r.next(new(conllu.Builder))
	if err == nil {
		*s = *next
	}
	return err
}

func (r *Reader) next(b *conllu.Builder) (*conllu.Sentence, error) {
	for {
		b.Reset()
		s, fault, err := r.trees.Next(b)
		if err != nil {
			return nil, err
		}
		if r.SeveralRoots != nil && errors.Is(fault, conllu.ErrSecondRoot) {
			r.SeveralRoots(fault)
			fault = nil
		}
		if fault == nil && r.Check != nil {
			fault = r.Check(s)
		}
		if fault == nil {
			return s, nil
		}
		format.NameEncoding(fault, r.text.Encoding())
		if r.Skip == nil {
			return nil, invalid{fault}
		}
		r.Skip(fault)
	}
}

// All yields each sentence, valid until the next, and stops after an error.
func (r *Reader) All() iter.Seq2[*conllu.Sentence, error] {
	return func(yield func(*conllu.Sentence, error) bool) {
		var b conllu.Builder
		for {
			s, err := r.next(&b)
			if errors.Is(err, io.EOF) || !yield(s, err) || err != nil {
				return
			}
		}
	}
}
