// Package conlluparse adds dependency trees to raw or tokenised text.
//
// Load a [Parser] once and share it: ParseText takes a string, Parse one sentence's
// words, ParseAll many sentences, and Filter a stream in any of the command's formats.
package conlluparse

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	_ "github.com/conllu-parse/conllu-parse/models/en"      // the default
	_ "github.com/conllu-parse/conllu-parse/models/enlarge" // which has always come with it
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Word needs only its Form to be parsed. Its tags are used if they are given.
type Word = conllu.Word

// LineEnds is the type of the command's --line-ends.
type LineEnds = segment.LineEnds

// The meanings of a line end.
const (
	LineEndsAuto     = segment.LineEndsAuto     // headings and list items stand alone, and broken words are joined
	LineEndsSpace    = segment.LineEndsSpace    // it is only a space
	LineEndsSentence = segment.LineEndsSentence // it ends a sentence
)

// A WordList is what the command reads with --words.
type WordList = segment.WordList

// NewWordList lists forms to keep as one token, each with any Lemma and UPOS that it is to have.
func NewWordList(words []Word) *WordList { return segment.NewWordList(words) }

// Options adjust a Parser. The zero value gives the command's defaults.
type Options struct {
	Decoder    bidirectional.Method
	Confidence bool // set Word.Confidence, and write ParseConf in Filter
	Entities   bool // set Word.Entity, and mark entities in Filter
	// Deps says which sentences get an enhanced graph in Word.Deps. By default those do
	// that came with one; with conllu.DepsEnhanced, all.
	Deps conllu.DepsMode
	// Retag ignores the lemmas and tags that words come with, and predicts them all.
	Retag bool
	// TokenizeOnly leaves the words of raw text without tags and heads.
	TokenizeOnly bool
	// LineEnds says what the end of a line means in running text.
	LineEnds LineEnds
	Words    *WordList // may be nil

	// Fill names the columns that Parse, ParseAll and a Filter of CoNLL-U predict where
	// they are empty, if the model can. Any other input gets all that it can.
	Fill conllu.Columns

	// The rest are for Filter, and are the command's flags of those names.
	From, To  stream.FileFormat
	TextField string
	LangField string
	Offsets   bool
	Encoding  string
}

// A Parser is a loaded model, or several. It is safe for use by many goroutines.
type Parser struct {
	options  Options
	readsRaw bool // every model has a tokeniser
	asAsked  *sharedAnnotator
	full     *sharedAnnotator // fills every column
}

// Load takes what the command's --model does: a built-in model, a file that conllu-parse
// train wrote, or a list such as "de,fr". An empty name, or "auto", gives each document the
// model of its language, among those that the program imports. Any but "en" and "en-large"
// needs its package under models/ imported.
func Load(model string, o Options) (*Parser, error) {
	if o.TokenizeOnly && (o.Confidence || o.Entities || o.Deps == conllu.DepsEnhanced) {
		return nil, errors.New("TokenizeOnly skips the network, which Confidence, Entities and DepsEnhanced need")
	}
	selection, err := builtin.Select(cmp.Or(model, builtin.Auto))
	if err != nil {
		return nil, err
	}
	p := &Parser{options: o, readsRaw: true}
	p.asAsked, err = newSharedAnnotator(selection, o, false)
	if err != nil {
		return nil, err
	}
	p.full, err = newSharedAnnotator(selection, o, true)
	if err != nil {
		return nil, err
	}
	for _, member := range selection.Members {
		if member.IsFile {
			m, _ := member.Load() // the annotators have opened it
			p.readsRaw = p.readsRaw && m.Segmenter != nil
		}
	}
	return p, nil
}

// forModel returns what the options mean for one model. With full, it fills every column.
func (o *Options) forModel(m *spagomodel.Model, full bool) annotate.Options {
	annotating := annotate.Options{
		Parser: spagomodel.Options{Decoder: m.Decoder(o.Decoder), Confidence: o.Confidence, Entities: o.Entities, Fill: o.Fill},
		Deps:   o.Deps, Retag: o.Retag, TokenizeOnly: full && o.TokenizeOnly,
	}
	annotating.Tokeniser = segment.Options{LineEnds: o.LineEnds, Words: o.Words}
	if full || o.Retag {
		annotating.Parser.Fill = m.Columns()
	}
	return annotating
}

// Parse returns a copy of one sentence with each word's Head and Deprel set, and
// its UPOS if that was empty or "_". The words make one tree with one root.
//
// A Parser of several models chooses by the sentence alone, and gives the first model
// what is short or fits no other. Load one model for text whose language is known.
func (p *Parser) Parse(words []Word) []Word { return p.ParseAll([][]Word{words})[0] }

// ParseAll is Parse for many sentences. It is much the faster, and uses every core.
func (p *Parser) ParseAll(sentences [][]Word) [][]Word {
	parsed, documents := make([][]Word, len(sentences)), make([]*conllu.Document, len(sentences))
	for s, words := range sentences {
		parsed[s] = slices.Clone(words)
		documents[s] = &conllu.Document{Language: p.asAsked.models.ForWords(words), Sentences: []conllu.Sentence{{Words: parsed[s]}}}
		for i := range words {
			w := &parsed[s][i]
			emptyIf(true, &w.UPOS)
			emptyIf(p.options.Fill&conllu.Lemma != 0, &w.Lemma)
			emptyIf(p.options.Fill&conllu.XPOS != 0, &w.XPOS)
			emptyIf(p.options.Fill&conllu.Feats != 0, &w.Feats)
		}
	}
	stream.Annotate(documents, p.asAsked.streamOptions())
	return parsed
}

func emptyIf(filled bool, cell *string) {
	if filled && *cell == "_" {
		*cell = ""
	}
}

// Filter reads plain or compressed text from r and writes it to w with trees, in
// order, as the command does. Bad input ends it with a [*conllu.Error], after
// every earlier sentence has been written. When ctx ends, Filter returns its
// cause, and w ends on a whole sentence; a Read of r may still be under way.
func (p *Parser) Filter(ctx context.Context, w io.Writer, r io.Reader) error {
	if format.IsRaw(p.options.From) && !p.readsRaw {
		return annotate.ErrNoTokeniser
	}
	o := p.asAsked.streamOptions()
	if p.options.From != stream.CoNLLU {
		o = p.full.streamOptions()
	}
	o.Formats = format.Options{
		From: p.options.From, To: p.options.To, TextField: p.options.TextField,
		Offsets: p.options.Offsets, Confidence: p.options.Confidence, Entities: p.options.Entities, Deps: p.options.Deps,
	}
	o.Encoding = compression.Encoding(p.options.Encoding)
	input := stream.Input{Name: "input", Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
	return stream.Run(ctx, w, []stream.Input{input}, o)
}
