// Package treebank reads files whose sentences already have trees.
package treebank

import (
	"errors"
	"io"
	"iter"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// Limits bound what one input can claim. Zero means the default.
type Limits struct {
	conllu.Limits
	Window int
}

// A Reader reads one file, in any form that the filter accepts.
type Reader struct {
	name    string
	scanner *conllu.Scanner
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
	return &Reader{name: name, scanner: conllu.NewScanner(compression.NewReader(r, limits.Window), name, limits.Limits)}
}

// Next fills s with the next sentence that has words, or returns io.EOF.
func (r *Reader) Next(s *conllu.Sentence) error {
	for {
		block, err := r.scanner.Next()
		if err != nil {
			return err
		}
		if err = s.Parse(block); err == nil {
			if len(s.Words) == 0 {
				continue
			}
			if err = s.ReadTree(); r.SeveralRoots != nil && errors.Is(err, conllu.ErrSecondRoot) {
				r.SeveralRoots(err)
				err = nil
			}
		}
		if err == nil && r.Check != nil {
			err = r.Check(s)
		}
		if err == nil {
			return nil
		}
		if r.Skip == nil {
			return invalid{err}
		}
		r.Skip(err)
	}
}

// All yields each sentence, valid until the next, and stops after an error.
func (r *Reader) All() iter.Seq2[*conllu.Sentence, error] {
	return func(yield func(*conllu.Sentence, error) bool) {
		var s conllu.Sentence
		for {
			err := r.Next(&s)
			if errors.Is(err, io.EOF) || !yield(&s, err) || err != nil {
				return
			}
		}
	}
}
