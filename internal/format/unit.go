package format

import (
	"fmt"
	"io"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// An Input describes what a Cutter reads.
type Input struct {
	Name     string // for errors
	Document string // for the output
	Stored   bool   // reading ahead never waits
}

// A source is an Input with the name that its sentences' ids start with.
type source struct {
	Input
	id string
}

func (s *source) errorAt(line int, cause error) error {
	return &conllu.Error{Name: s.Name, Line: line, Err: cause}
}

func pastLimit(cause error, limit int) error { return fmt.Errorf("%w: the limit is %d", cause, limit) }

// levels are a set of the structures that hold sentences.
type levels uint8

const (
	paragraph levels = 1 << iota
	document
)

// A Unit is a sentence, a line, a paragraph or a piece of a huge one.
type Unit struct {
	Tokens     int  // about how many it has
	Unfinished bool // the output is not whole until a later unit's has been added

	block  conllu.Block // of CoNLL-U
	text   string       // of any other format, with the white space around it
	source *source
	record *record // of JSONL
	line   int     // of the start of text
	offset int     // of the start of text in its document, in code points
	// number counts paragraphs, or the sentences of a vertical file, and piece the
	// units of a paragraph. Both start at 1.
	number, piece int
	attributes    int // how many a vertical file gives each word

	// Before the unit, closes are ended and opens begun. After it, ends are ended.
	closes, opens, ends levels

	// An unparsed unit is copied. It may come in pieces, of which the first has the fault.
	unparsed       bool
	fault, warning error
}

// Read returns the input that the unit stands for.
func (u *Unit) Read() string {
	switch {
	case u.record != nil && u.opens&document != 0:
		return u.record.line
	case u.text == "":
		return u.block.Text
	}
	return u.text
}

// Weight returns about how many bytes the unit needs on its way out. What its tokens
// do not account for may be all control characters, each escaped up to three times.
func (u *Unit) Weight(o *Options) int {
	const perToken, perUnit, growth = 128, 1024, 16
	weight := len(u.Read())
	if o.From != o.To || o.From == JSONL {
		weight += growth * max(len(u.text)+len(u.block.Text)-perToken*u.Tokens-perUnit, 0)
	}
	return weight
}

// nesting keeps track of what is open in an input.
type nesting struct{ open levels }

func (n *nesting) enter(u *Unit, opens levels) {
	if u.opens, u.closes = opens, n.open&opens; opens&document != 0 {
		u.closes = n.open
	}
	n.open = n.open&^u.closes | opens
}

func (n *nesting) leave(u *Unit) { u.ends, n.open = n.open, 0 }

// finish gives the last unit of an input that has left something open.
func (n *nesting) finish(u *Unit) error {
	if n.leave(u); u.ends == 0 {
		return io.EOF
	}
	return nil
}

// A Cutter divides one input.
type Cutter interface {
	// Next sets u as soon as its end has been read, and returns io.EOF after the last.
	// Any other error is a *conllu.Error that ends the input.
	Next(u *Unit) error
}

// NewCutter cuts UTF-8 text in the format o.From.
func NewCutter(r io.Reader, in Input, o *Options) Cutter {
	s := &source{in, sentenceIDPrefix(in.Document)}
	switch o.From {
	case CoNLLU:
		return &conlluCutter{source: s, options: o, scanner: conllu.NewScanner(r, in.Name, o.Limits)}
	case JSONL:
		return &jsonlCutter{buffer: newBuffer(r, s), options: o, document: textCutter{options: o, segmenter: o.Tokeniser.NewSegmenter()}}
	case Vertical:
		return &verticalCutter{buffer: newBuffer(r, s), options: o, attributes: -1}
	}
	return &textCutter{buffer: newBuffer(r, s), options: o, segmenter: o.Tokeniser.NewSegmenter()}
}
