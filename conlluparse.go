// Package conlluparse adds dependency trees to tokenised text.
//
// Load a [Parser] once and share it: Parse takes one sentence's words, and Filter
// takes a stream of CoNLL-U and uses every core.
package conlluparse

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Word needs only its Form to be parsed. Its tags are used if they are given.
type Word = conllu.Word

// Options adjust a Parser. The zero value gives the command's defaults.
type Options struct {
	Decoder    bidirectional.Method
	Confidence bool // set Word.Confidence, and write ParseConf in Filter
}

// A Parser is a loaded model. It is safe for use by many goroutines.
type Parser struct {
	model   *spagomodel.Model
	options spagomodel.Options
	idle    chan *spagomodel.Parser // scratch memory, kept for reuse
}

// Load opens the built-in model "en" or "en-large", or else the file of that
// name, written by conllu-parse train. An empty name means "en".
func Load(model string, o Options) (*Parser, error) {
	m, err := builtin.Load(cmp.Or(model, builtin.Default))
	if err != nil {
		return nil, err
	}
	options := spagomodel.Options{Decoder: m.Decoder(o.Decoder), Confidence: o.Confidence}
	if err := options.Validate(); err != nil {
		return nil, err
	}
	return &Parser{model: m, options: options, idle: make(chan *spagomodel.Parser, runtime.GOMAXPROCS(0))}, nil
}

// Parse returns a copy of one sentence with each word's Head and Deprel set, and
// its UPOS if that was empty or "_". The words make one tree with one root.
func (p *Parser) Parse(words []Word) []Word {
	parsed := slices.Clone(words)
	for i := range parsed {
		if parsed[i].UPOS == "_" {
			parsed[i].UPOS = ""
		}
	}
	p.parse([][]Word{parsed})
	return parsed
}

func (p *Parser) parse(sentences [][]Word) {
	var worker *spagomodel.Parser
	select {
	case worker = <-p.idle:
	default:
		worker, _ = spagomodel.NewParser(p.model, p.options) // Load has validated the options
	}
	worker.Parse(sentences)
	select {
	case p.idle <- worker:
	default:
	}
}

// Filter reads plain or compressed CoNLL-U from r and writes it to w with trees,
// in order, as the command does. Bad input ends it with a [*conllu.Error], after
// every earlier sentence has been written. When ctx ends, Filter returns its
// cause, and w ends on a whole sentence; a Read of r may still be under way.
func (p *Parser) Filter(ctx context.Context, w io.Writer, r io.Reader) error {
	input := stream.Input{Name: "input", Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
	var parse stream.ParseFunc = func(sentences [][]Word) func() {
		p.parse(sentences)
		return nil
	}
	return stream.Run(ctx, w, []stream.Input{input}, stream.Options{
		NewParser: func() (stream.ParseFunc, error) { return parse, nil },
		Format:    conllu.Format{Confidence: p.options.Confidence},
	})
}
