package spagomodel

import (
	"errors"
	"slices"
	"sync"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
	"github.com/conllu-parse/conllu-parse/transition"
)

// Options say how a Parser works.
type Options struct {
	Decoder    bidirectional.Settings // usually from Model.Decoder
	Confidence bool                   // set each word's Confidence
	Stock      bool                   // use spago's own layers, the slow reference
}

// Validate reports options that are out of range or do not go together.
func (o Options) Validate() error {
	if o.Confidence && len(directionsOf(o.Decoder.Method)) < directions {
		return errors.New("confidence comes from comparing the two directions, so it needs a joint decoder, not l2r or r2l")
	}
	return o.Decoder.Validate()
}

func directionsOf(method bidirectional.Method) []int {
	switch method {
	case bidirectional.L2R:
		return []int{leftToRight}
	case bidirectional.R2L:
		return []int{rightToLeft}
	}
	return []int{leftToRight, rightToLeft}
}

// Stats count what a Parser saw.
type Stats struct {
	Sentences, Words int

	// These are 0 unless both directions ran.
	AgreedHeads     int // words to which the unguided parsers gave the same head
	AgreedSentences int // sentences to which they gave the same tree
	Converged       int // sentences on which they agreed in the end

	ForeignWords int // words that are unknown, and spelled like no known word
	UnknownUPOS  int // words whose UPOS the model never saw
	Untagged     int // words with no tag that the model could use
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Sentences += other.Sentences
	s.Words += other.Words
	s.AgreedHeads += other.AgreedHeads
	s.AgreedSentences += other.AgreedSentences
	s.Converged += other.Converged
	s.ForeignWords += other.ForeignWords
	s.UnknownUPOS += other.UnknownUPOS
	s.Untagged += other.Untagged
}

// A Parser holds one goroutine's scratch memory for a Model.
type Parser struct {
	model      *Model
	options    Options
	directions []int
	scorers    [directions]scorer
	decoder    bidirectional.Decoder
	stats      Stats

	order     []int
	sentences [][]conllu.Word // of the batch
	batch     batch
	trees     []transition.Tree // projective
	mirrored  transition.Tree
	labeller  labeller
	rater     *rater // nil unless confidence is wanted
}

// A scorer is an engine looking at one sentence.
type scorer struct {
	engine
	view
}

func (s *scorer) Score(f transition.Focus) transition.Scores { return s.scoreMoves(s.moveExample(f)) }

// NewParser fails only if the options are not valid.
func NewParser(m *Model, options Options) (*Parser, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	p := &Parser{model: m, options: options, directions: directionsOf(options.Decoder.Method)}
	p.batch = batch{reader: lexicon.Reader{Lexicon: m.lexicon}, readsUPOS: m.card.Recipe.Reads(recipe.UPOS)}
	scratch := &encoderScratch{}
	var preparing sync.WaitGroup // packing is much of the wait for the first sentence
	for _, d := range p.directions {
		preparing.Go(func() {
			if options.Stock {
				p.scorers[d].engine = newStockEngine(m.networks[d])
			} else {
				p.scorers[d].engine = &tunedEngine{net: m.packed[d](), scratch: scratch}
			}
		})
	}
	preparing.Wait()
	if options.Confidence {
		p.rater = newRater(m.calibrator)
	}
	return p, nil
}

// Parse gives each sentence one tree with one root: it sets every word's Head
// and Deprel, and its UPOS if that is empty. A sentence's result does not depend
// on the others, but a few thousand words a call is fastest.
func (p *Parser) Parse(sentences [][]conllu.Word) Stats {
	p.stats = Stats{}
	p.eachBatch(sentences, func([]int) { p.finishBatch() })
	return p.stats
}

func (p *Parser) finishBatch() {
	p.attach()
	p.label()
	if p.rater != nil {
		p.rater.rate(p)
	}
}

// batchWords keeps a batch's activations in the second-level cache.
const batchWords = 512

// eachBatch encodes sentences of like length together, and calls do with the
// indices of each batch.
func (p *Parser) eachBatch(sentences [][]conllu.Word, do func(indices []int)) {
	p.order = p.order[:0]
	for i, words := range sentences {
		if len(words) > 0 {
			p.order = append(p.order, i)
		}
	}
	slices.SortFunc(p.order, func(a, b int) int { return len(sentences[b]) - len(sentences[a]) })
	for rest := p.order; len(rest) > 0; rest = rest[len(p.sentences):] {
		p.sentences, p.batch.lengths = p.sentences[:0], p.batch.lengths[:0]
		for words := 0; words < batchWords && len(p.sentences) < len(rest); {
			next := sentences[rest[len(p.sentences)]]
			p.sentences, p.batch.lengths = append(p.sentences, next), append(p.batch.lengths, len(next))
			words += len(next)
		}
		p.encode()
		do(rest[:len(p.sentences)])
	}
}

func (p *Parser) encode() {
	b := &p.batch
	b.reset()
	for s, words := range p.sentences {
		for i := range words {
			row := b.layout.Row(s, i)
			b.setForm(row, words[i].Form, !p.options.Stock, &p.stats)
			if !b.setTags(row, &words[i]) {
				p.stats.UnknownUPOS++
			}
			if len(b.inputs.Words[row].Tags) == 0 {
				p.stats.Untagged++
			}
		}
	}
	p.stats.Sentences += len(p.sentences)
	p.stats.Words += b.layout.Rows()
	for _, d := range p.directions {
		p.scorers[d].encode(b)
	}
}

func (p *Parser) decode(sentence int, settings bidirectional.Settings) bidirectional.Result {
	n := len(p.sentences[sentence])
	for _, d := range p.directions {
		p.scorers[d].reset(&p.batch.layout, sentence, n, d)
	}
	return p.decoder.Decode(p.model.card.Recipe.System, n, &p.scorers[leftToRight], &p.scorers[rightToLeft], settings)
}

// attach finds the batch's projective trees.
func (p *Parser) attach() {
	p.trees = resized(p.trees, len(p.sentences))
	arcs := &p.labeller.arcs
	for _, d := range p.directions {
		arcs[d] = resized(arcs[d], p.batch.layout.Rows())
	}
	for s := range p.sentences {
		result := p.decode(s, p.options.Decoder)
		p.trees[s] = append(p.trees[s][:0], result.Tree...)
		p.mirrored = result.Tree.Mirror(p.mirrored)
		for _, d := range p.directions {
			p.scorers[d].labelExamples(arcs[d], [...]transition.Tree{result.Tree, p.mirrored}[d])
		}
		if len(p.directions) == directions {
			p.countAgreement(result)
		}
		if p.rater != nil {
			p.rater.observe(s, &p.decoder, result)
		}
	}
}

func (p *Parser) countAgreement(result bidirectional.Result) {
	l2r, r2l := p.decoder.Unguided()
	for d := 1; d < len(l2r); d++ {
		if l2r[d] == r2l[d] {
			p.stats.AgreedHeads++
		}
	}
	if result.Converged {
		p.stats.Converged++
		if result.Rounds == 1 {
			p.stats.AgreedSentences++
		}
	}
}

// resized keeps the old elements, and so whatever memory they hold.
func resized[S ~[]E, E any](s S, n int) S {
	return slices.Grow(s[:0], n)[:n]
}
