// Package annotate takes documents through a model's steps: tokenising, and then parsing.
package annotate

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/tokenise"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// A parser's scratch memory grows with the longest sentence that it has seen. So
// a sentence of over longWords gets a parser that is not kept, and such sentences
// take turns, with longBudget words among them at once.
const (
	longWords  = 500
	longBudget = 10_000
)

// ErrNoTokeniser refuses raw text.
var ErrNoTokeniser = errors.New("the model has no tokeniser, so it cannot read raw text; train one on a treebank that has `# text` lines")

// Options say what a Pipeline does.
type Options struct {
	Parser        spagomodel.Options
	Tokeniser     segment.Options
	SentenceWords int // the most that a sentence of raw text may have; 0 means the default
	Deps          conllu.DepsMode
	Retag         bool // ignore and replace the lemmas and tags that the words have
	TokenizeOnly  bool // leave the words as the tokeniser made them
}

// A Pipeline is a model with its options. Goroutines share it, and each has an Annotator.
type Pipeline struct {
	model   *spagomodel.Model
	options Options
	long    *semaphore.Weighted
	spare   atomic.Pointer[spagomodel.Parser] // made to check the options, for the first to need one
}

// New fails if the options do not suit the model.
func New(model *spagomodel.Model, o Options) (*Pipeline, error) {
	o.SentenceWords = cmp.Or(o.SentenceWords, conllu.DefaultSentenceWords)
	p := &Pipeline{model: model, options: o, long: semaphore.NewWeighted(longBudget)}
	if o.TokenizeOnly {
		return p, nil
	}
	parser, err := spagomodel.NewParser(model, o.Parser)
	if err != nil {
		return nil, err
	}
	p.spare.Store(parser)
	return p, nil
}

func (p *Pipeline) newParser() *spagomodel.Parser {
	if parser := p.spare.Swap(nil); parser != nil {
		return parser
	}
	parser, _ := spagomodel.NewParser(p.model, p.options.Parser) // New has made one with the same options
	return parser
}

func (p *Pipeline) parseLong(s *conllu.Sentence) spagomodel.Stats {
	share := int64(min(len(s.Words), longBudget))
	_ = p.long.Acquire(context.Background(), share) // only a context can make it fail
	defer p.long.Release(share)
	return p.parse(p.newParser(), []*conllu.Sentence{s})
}

// parse takes sentences through all the steps that follow tokenising.
func (p *Pipeline) parse(parser *spagomodel.Parser, sentences []*conllu.Sentence) spagomodel.Stats {
	var basic, enhanced [][]conllu.Word
	for _, s := range sentences {
		p.options.prepare(s)
		swapReadings(s.Words)
		if s.Enhanced {
			enhanced = append(enhanced, s.Words)
		} else {
			basic = append(basic, s.Words)
		}
	}
	stats := parser.Parse(basic)
	stats.Add(parser.ParseAndEnhance(enhanced))
	for _, s := range sentences {
		swapReadings(s.Words)
	}
	return stats
}

// An Annotator has one goroutine's scratch memory for a Pipeline.
type Annotator struct {
	pipeline  *Pipeline
	tokeniser *tokenise.Tokeniser // nil if the model has none
	parser    *spagomodel.Parser  // nil until it is needed
	sentences []*conllu.Sentence
}

// NewAnnotator is cheap: scratch memory comes with use.
func (p *Pipeline) NewAnnotator() *Annotator {
	a := &Annotator{pipeline: p}
	if p.model.Segmenter != nil {
		a.tokeniser = tokenise.New(p.model.Segmenter, p.options.Tokeniser, p.options.SentenceWords)
	}
	return a
}

// Cut returns the place at which to divide a huge paragraph. The model must have a tokeniser.
func (a *Annotator) Cut(text string, from int) int { return a.tokeniser.Cut(text, from) }

// Tokenise builds the sentences of a document's raw text. The model must have a tokeniser.
func (a *Annotator) Tokenise(d *conllu.Document, b *conllu.Builder) error {
	return a.tokeniser.Tokenise(d, b)
}

// Annotate parses the sentences of some documents together.
func (a *Annotator) Annotate(documents []*conllu.Document) (stats spagomodel.Stats) {
	a.sentences = a.sentences[:0]
	for _, d := range documents {
		for i := range d.Sentences {
			switch s := &d.Sentences[i]; {
			case a.pipeline.options.TokenizeOnly:
				stats.Add(spagomodel.Stats{Sentences: 1, Words: len(s.Words)})
			case len(s.Words) > longWords:
				stats.Add(a.pipeline.parseLong(s))
			default:
				a.sentences = append(a.sentences, s)
			}
		}
	}
	if len(a.sentences) == 0 {
		return stats
	}
	if a.parser == nil {
		a.parser = a.pipeline.newParser()
	}
	stats.Add(a.pipeline.parse(a.parser, a.sentences))
	clear(a.sentences)
	return stats
}
