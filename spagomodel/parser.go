package spagomodel

import (
	"errors"
	"slices"
	"sync"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A Parser runs a Model for one goroutine.
type Parser struct {
	model      *Model
	options    Options
	directions []int
	trunks     []*trunk // those of the model's networks that the directions need
	parsers    [Directions]directionParser
	stats      Stats
	*workspace // nil between calls

	reading   reading
	labeller  labeller
	filler    filler
	estimator *estimator // nil unless confidence is wanted
	graphs    graphMaker
	entities  *entityTagger // nil unless entities are wanted
}

// A trunk is a network at work.
type trunk struct {
	*Network
	engine engine
	// reader is the direction whose features describe the arcs to its labeller.
	reader int
}

// A directionParser is where one direction's classifier of moves is, and the sentence that it is at.
type directionParser struct {
	engine   engine // nil if the direction is not in use
	head     int
	features FeatureExtractor
	scorer   transition.Scorer
}

// NewParser fails only if the options are not valid for the model.
func NewParser(m *Model, options Options) (*Parser, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	if options.Stock && m.Networks[0].onlyPacked.Load() {
		return nil, errors.New("this model was loaded without the weights that the stock engine needs")
	}
	p := &Parser{model: m, options: options, directions: options.directions()}
	if options.Entities {
		if len(m.Card.Classes.Entities) == 0 {
			return nil, errors.New("this model marks no named entities, because its training data had no NER marks")
		}
		p.entities = newEntityTagger(m.Card.Classes.Entities)
	}
	p.startTrunks()
	for _, d := range p.directions {
		i := slices.IndexFunc(p.trunks, func(t *trunk) bool { return slices.Contains(t.Directions, d) })
		if i < 0 {
			return nil, errors.New("this model parses only left to right; choose the decoder l2r")
		}
		p.parsers[d] = directionParser{engine: p.trunks[i].engine, head: slices.Index(p.trunks[i].Directions, d)}
	}
	for d := range p.parsers {
		p.parsers[d].features.Distances = m.Card.Recipe.Distances
	}
	p.reading.start(m)
	p.filler.start(m, options.Fill)
	p.labeller.start(p)
	if options.Confidence {
		p.estimator = newEstimator(m.Calibrator)
	}
	return p, nil
}

func (p *Parser) startTrunks() {
	var preparing sync.WaitGroup // packing is much of the wait for the first sentence
	for _, n := range p.model.Networks {
		if !slices.ContainsFunc(p.directions, func(d int) bool { return slices.Contains(n.Directions, d) }) {
			continue
		}
		t := &trunk{Network: n, reader: n.Directions[0]}
		p.trunks = append(p.trunks, t)
		preparing.Go(func() {
			if p.options.Stock {
				t.engine = newStockEngine(n, p.options.Entities)
			} else {
				t.engine = &tunedEngine{net: n, packed: n.Packed(), tagsEntities: p.options.Entities}
			}
		})
	}
	preparing.Wait()
}

// Parse gives each sentence one tree with one root: it sets every word's Head
// and Deprel, and fills in an empty UPOS and the empty cells of Options.Fill. A
// sentence's result does not depend on the others.
func (p *Parser) Parse(sentences [][]conllu.Word) Stats {
	p.stats = Stats{}
	p.eachBatch(p.reading.read(sentences, true), func([]int) { p.finishBatch() })
	p.reading.writeBack(p.options.Entities)
	for _, words := range sentences {
		p.stats.Sentences += min(len(words), 1)
		p.stats.Words += len(words)
	}
	return p.stats
}

// Sweep encodes sentences once and decodes them under each of many settings.
func (p *Parser) Sweep(sentences [][]conllu.Word, settings []bidirectional.Settings, visit func(setting, sentence int, tree transition.Tree)) {
	p.eachBatch(p.reading.read(sentences, false), func(indices []int) {
		for s, sentence := range indices {
			p.turnTo(s)
			for i, setting := range settings {
				visit(i, sentence, p.decode(s, setting).Tree)
			}
		}
	})
}

// Observe parses, and shows each word's input to the model's calibrator.
// Options.Confidence must be set.
func (p *Parser) Observe(sentences [][]conllu.Word, visit func(sentence, word int, features []float32)) {
	p.eachBatch(p.reading.read(sentences, false), func(indices []int) {
		p.finishBatch()
		for s, sentence := range indices {
			for i := range sentences[sentence] {
				visit(sentence, i, p.estimator.features.Row(p.batch.Layout.Row(s, i)))
			}
		}
	})
}

func (p *Parser) finishBatch() {
	p.attach()
	p.label()
	p.fill()
	p.correctFilled()
	if p.graphs.borrowsFeats {
		p.borrowFeats()
	}
	if p.entities != nil {
		p.markEntities()
	}
	if p.estimator != nil {
		p.estimator.estimate(p)
	}
}

// batchWords is large enough for many words to repeat and for each step of an LSTM to
// have many rows, and small enough for a batch's activations to stay in the caches.
const batchWords = 1024

// eachBatch encodes sentences of like length together, and calls do with the
// indices of each batch.
func (p *Parser) eachBatch(sentences []sentence, do func(indices []int)) {
	if len(sentences) == 0 {
		return
	}
	p.borrowWorkspace()
	defer p.returnWorkspace()
	p.order = p.order[:0]
	for i := range sentences {
		if len(sentences[i].words) > 0 {
			p.order = append(p.order, i)
		}
	}
	slices.SortFunc(p.order, func(a, b int) int { return len(sentences[b].words) - len(sentences[a].words) })
	for rest := p.order; len(rest) > 0; rest = rest[len(p.sentences):] {
		p.sentences, p.batch.Lengths = p.sentences[:0], p.batch.Lengths[:0]
		for words := 0; words < batchWords && len(p.sentences) < len(rest); {
			next := sentences[rest[len(p.sentences)]]
			p.sentences, p.batch.Lengths = append(p.sentences, next), append(p.batch.Lengths, len(next.words))
			words += len(next.words)
		}
		p.longest = max(p.longest, p.batch.Lengths[0])
		p.encode()
		do(rest[:len(p.sentences)])
	}
}

// turnTo prepares to decode a sentence of the batch.
func (p *Parser) turnTo(sentence int) {
	for d := range p.parsers {
		parser := &p.parsers[d]
		parser.features.Reset(&p.batch, sentence, d)
		if parser.engine != nil {
			parser.scorer = parser.engine.scorer(parser.head, &parser.features)
		}
	}
}

func (p *Parser) decode(sentence int, settings bidirectional.Settings) bidirectional.Result {
	return p.decoder.Decode(p.model.Card.Recipe.System, p.batch.Lengths[sentence],
		p.parsers[LeftToRight].scorer, p.parsers[RightToLeft].scorer, settings)
}

// attach finds the batch's projective trees.
func (p *Parser) attach() {
	p.trees = resized(p.trees, len(p.sentences))
	arcs := p.labeller.arcs
	for t := range arcs {
		arcs[t] = resized(arcs[t], p.batch.Layout.Rows())
	}
	for s := range p.sentences {
		p.turnTo(s)
		result := p.decode(s, p.options.Decoder)
		p.trees[s] = append(p.trees[s][:0], result.Tree...)
		for t, trunk := range p.trunks {
			tree := result.Tree
			if trunk.reader == RightToLeft {
				p.mirrored = tree.Mirror(p.mirrored)
				tree = p.mirrored
			}
			p.parsers[trunk.reader].features.Arcs(arcs[t], tree)
		}
		if len(p.directions) == Directions {
			p.countAgreement(result)
		}
		if p.estimator != nil {
			p.estimator.observe(s, &p.decoder, result)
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
