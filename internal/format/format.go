// Package format reads and writes every format of the filter.
//
// Reading has two stages, so that the second can run in parallel: a Cutter divides
// an input into units, and a Converter turns a batch of them into sentences and,
// once those are parsed, into output. A unit carries all that its output depends
// on, and where it ends depends on the input's bytes alone.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A Format is a way of putting text in a file.
type Format uint8

// The formats. Text, Lines and Tokens can only be read.
const (
	CoNLLU Format = iota
	Text
	Lines
	Tokens
	JSONL
	Vertical
)

// Names has each Format's name at its index.
var Names = []string{"conllu", "text", "lines", "tokens", "jsonl", "vertical"}

// Named returns the format of one of the Names.
func Named(name string) Format { return Format(slices.Index(Names, name)) }

// IsRaw reports whether input in a format has yet to be tokenised.
func IsRaw(f Format) bool { return f != CoNLLU && f != Vertical }

// The first of a format's extensions is the one that is given to new files.
var extensions = [...][]string{
	CoNLLU:   {".conllu", ".conll", ".conllx", ".conllup"},
	Text:     {".txt", ".text", ".tok", ".md"},
	JSONL:    {".jsonl", ".ndjson", ".json"},
	Vertical: {".vrt", ".vert", ".vertical"},
}

// OfName returns the format that a file's extension belongs to, if any.
func OfName(name string) (Format, bool) {
	extension := strings.ToLower(filepath.Ext(name))
	i := slices.IndexFunc(extensions[:], func(known []string) bool { return slices.Contains(known, extension) })
	return Format(i), i >= 0
}

// Rename gives a file the extension of f. One that belongs to no format, as in
// news.2024 or corpus.fr, is kept before it.
func Rename(name string, f Format) string {
	if _, known := OfName(name); known {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name + extensions[f][0]
}

// Options are shared by the cutters and converters of a run.
type Options struct {
	From, To  Format
	Columns   conllu.Format
	Limits    conllu.Limits
	Tokeniser *segment.Model
	TextField string
	Offsets   bool
	Pass      bool // go on after a fault
}

// DefaultSentenceBytes is lower for a sentence that changes its format, which
// escaping can make many times as large.
func DefaultSentenceBytes(from, to Format) int {
	if from != to {
		return conllu.DefaultSentenceBytes / 8
	}
	return conllu.DefaultSentenceBytes
}

// Prepare checks the options and fills in their defaults.
func (o *Options) Prepare() error {
	o.TextField = cmp.Or(o.TextField, "text")
	o.Limits.LineBytes = cmp.Or(o.Limits.LineBytes, conllu.DefaultLineBytes)
	o.Limits.SentenceWords = cmp.Or(o.Limits.SentenceWords, conllu.DefaultSentenceWords)
	o.Limits.SentenceBytes = cmp.Or(o.Limits.SentenceBytes, DefaultSentenceBytes(o.From, o.To))
	switch {
	case o.From > Vertical:
		return fmt.Errorf("there is no format %d", o.From)
	case o.To != CoNLLU && o.To != JSONL && o.To != Vertical:
		return errors.New("only CoNLL-U, JSONL and vertical can be written")
	case IsRaw(o.From) && o.Tokeniser == nil:
		return ErrNoTokeniser
	}
	return nil
}

// ErrNoTokeniser refuses raw text.
var ErrNoTokeniser = errors.New("the model has no tokeniser, so it cannot read raw text; train one on a treebank that has `# text` lines")
