// Package format has what the readers and writers of all formats share. Each format
// is a package below this one, and none of them knows a tokeniser or a model.
//
// Reading has two stages, so that the second can run in parallel. A Cutter divides an
// input into units, and each unit's Source then splits it into sentences. Once those
// are annotated, a Writer prints the unit's conllu.Document. A unit carries all that its
// output depends on, and where it ends depends on the input's bytes alone.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Format is a way of putting text in a file.
type Format uint8

// The formats. Only CoNLLU, JSONL and Vertical can be written.
const (
	CoNLLU Format = iota
	Text
	Lines
	Tokens
	JSONL
	Vertical
	CSV
)

// Names has each Format's name at its index.
var Names = []string{"conllu", "text", "lines", "tokens", "jsonl", "vertical", "csv"}

// Named returns the format of one of the Names.
func Named(name string) Format { return Format(slices.Index(Names, name)) }

// IsRaw reports whether input in a format has yet to be tokenised.
func IsRaw(f Format) bool { return f != CoNLLU && f != Vertical }

// HasRecords reports whether input in a format has its text in a field of each record.
func HasRecords(f Format) bool { return f == JSONL || f == CSV }

// The fields of a record that have a meaning.
const (
	IDField        = "id"
	SentencesField = "sentences" // the one that JSONL output adds
)

// The first of a format's extensions is the one that is given to new files.
var extensions = [...][]string{
	CoNLLU:   {".conllu", ".conll", ".conllx", ".conllup"},
	Text:     {".txt", ".text", ".tok", ".md"},
	JSONL:    {".jsonl", ".ndjson", ".json"},
	Vertical: {".vrt", ".vert", ".vertical"},
	CSV:      {".csv", ".tsv"},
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

// Options are shared by the readers and writers of a run.
type Options struct {
	From, To  Format
	Limits    conllu.Limits
	TextField string // the field of a record that has the text; empty means "text"

	Offsets    bool // write where each token of raw text was
	Confidence bool // write each word's Confidence
	Entities   bool // write each word's Entity, in place of the marks that the input has
	Deps       conllu.DepsMode

	// Cut returns a place in [from, from+CutLookahead) at which to divide a huge
	// paragraph, of which text is the start. Only cutters call it.
	Cut func(text string, from int) int
}

// CutLookahead is how many bytes Options.Cut is shown after its starting point.
const CutLookahead = 4096

// A Writer prints documents for one goroutine.
type Writer interface {
	Append(dst []byte, d *conllu.Document) []byte
}

// NamesLanguage reports whether CoNLL-U and vertical say that a sentence is in a language.
// English goes without saying.
func NamesLanguage(language string) bool { return language != "" && language != "en" }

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
	o.Offsets = o.Offsets && IsRaw(o.From)
	switch {
	case int(o.From) >= len(Names):
		return fmt.Errorf("there is no format %d", o.From)
	case o.To != CoNLLU && o.To != JSONL && o.To != Vertical:
		return errors.New("only CoNLL-U, JSONL and vertical can be written")
	}
	return nil
}
