package spagomodel

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate/confidence"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A Trainer makes a Model. Its methods that take a direction, 0 for left to
// right and 1 for right to left, may run at once for different directions.
type Trainer struct {
	card     card.Card
	lexicon  *lexicon.Lexicon
	lessons  []lesson
	learners [directions]*learner
	kept     [directions]*network
}

// NewTrainer takes a card with a valid recipe, sentences that are trees, and a
// function that is given their words and returns pretrained vectors or nil.
func NewTrainer(c card.Card, sentences [][]conllu.Word, vectors func(lexicon.Counts) (*lexicon.Vectors, error)) (*Trainer, error) {
	t := &Trainer{card: c}
	words, counts := lexicon.Build(sentences, &c.Recipe)
	var err error
	if words.Vectors, err = vectors(counts); err != nil {
		return nil, err
	}
	if v := words.Vectors; v != nil {
		t.card.Vectors = &card.Vectors{Name: c.Vectors.Name, Words: len(v.Words.Keys), Size: v.Rows.Cols}
	}
	t.lexicon = words
	t.lessons, t.card.Classes = newLessons(sentences)
	reader := &lexicon.Reader{Lexicon: words}
	for i := range t.lessons {
		t.lessons[i].lookUp(reader, counts, &t.card)
	}
	for d := range t.learners {
		t.learners[d] = newLearner(d, &t.card, words)
		t.kept[d] = newNetwork(ops.Random(rand.New(rand.NewPCG(0, 0))), &t.card, words)
	}
	return t, t.card.Validate()
}

// Epoch runs one pass, counted from 1, and returns the mean loss of a word.
func (t *Trainer) Epoch(ctx context.Context, direction, epoch int) (float64, error) {
	const warmUp = 0.02
	l, r := t.learners[direction], &t.card.Recipe
	batches := t.batches(l.rng)
	total, words := 0.0, 0
	for i, lessons := range batches {
		if err := context.Cause(ctx); err != nil {
			return 0, err
		}
		progress := (float64(epoch-1) + (float64(i)+0.5)/float64(len(batches))) / float64(r.Epochs)
		rate := r.Rate * min(progress/warmUp, 1-progress)
		loss, err := l.step(lessons, rate, epoch > 1)
		if err != nil {
			return 0, err
		}
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			return 0, errors.New("training diverged; try a lower learning rate")
		}
		total += loss
		words += l.batch.layout.Rows()
	}
	return total / float64(words), nil
}

// batches groups sentences of roughly like length, which keeps the recurrent
// products wide without making every batch alike.
func (t *Trainer) batches(rng *rand.Rand) [][]*lesson {
	type ranked struct {
		*lesson
		rank float64
	}
	order := make([]ranked, len(t.lessons))
	for i := range order {
		order[i] = ranked{&t.lessons[i], float64(len(t.lessons[i].words)+4) * (1 + rng.Float64())}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	var batches [][]*lesson
	for len(order) > 0 {
		var lessons []*lesson
		for words := 0; words < t.card.Recipe.BatchWords && len(order) > 0; order = order[1:] {
			lessons = append(lessons, order[0].lesson)
			words += len(order[0].words)
		}
		slices.SortStableFunc(lessons, func(a, b *lesson) int { return len(b.words) - len(a.words) })
		batches = append(batches, lessons)
	}
	rng.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

// Parse parses with one direction as it now stands.
func (t *Trainer) Parse(direction int, sentences [][]conllu.Word) error {
	m := &Model{card: t.card, lexicon: t.lexicon}
	m.networks[direction] = t.learners[direction].net
	method := [directions]bidirectional.Method{bidirectional.L2R, bidirectional.R2L}[direction]
	p, err := NewParser(m.prepare(), Options{Decoder: bidirectional.Settings{Method: method}})
	if err == nil {
		p.Parse(sentences)
	}
	return err
}

// Keep makes one direction's present weights the ones that will be saved.
func (t *Trainer) Keep(direction int) {
	var weights [][]float32
	nn.ForEachParam(t.learners[direction].net, func(p *nn.Param) { weights = append(weights, ops.Values(p).Data) })
	nn.ForEachParam(t.kept[direction], func(p *nn.Param) {
		copy(ops.Values(p).Data, weights[0])
		weights = weights[1:]
	})
}

// Draft returns the kept weights, rounded as the file rounds them, so that what
// is tuned and scored is what is saved.
func (t *Trainer) Draft() (*Draft, error) {
	rng := rand.New(rand.NewPCG(t.card.Recipe.Seed, directions))
	m := &Model{card: t.card, lexicon: t.lexicon, networks: t.kept, calibrator: confidence.New(ops.Random(rng))}
	file, err := m.encode()
	if err != nil {
		return nil, err
	}
	m, err = Load(file)
	return &Draft{Model: m, rng: rng}, err
}

// A Draft is a model whose card and confidence are still being settled.
type Draft struct {
	*Model
	rng *rand.Rand
}

// Sweep encodes sentences once and decodes them under each of many settings.
func (d *Draft) Sweep(sentences [][]conllu.Word, settings []bidirectional.Settings, visit func(setting, sentence int, tree transition.Tree)) error {
	p, err := NewParser(d.Model, Options{Decoder: bidirectional.Settings{Method: bidirectional.Vanilla}})
	if err != nil {
		return err
	}
	p.eachBatch(sentences, func(indices []int) {
		for s, sentence := range indices {
			for i, setting := range settings {
				visit(i, sentence, p.decode(s, setting).Tree)
			}
		}
	})
	return nil
}

// Calibrate parses sentences with the default decoder and fits the confidence
// to whether each word then has the head and relation that it has in gold.
func (d *Draft) Calibrate(sentences, gold [][]conllu.Word) error {
	p, err := NewParser(d.Model, Options{Decoder: d.Decoder(bidirectional.DO), Confidence: true})
	if err != nil {
		return err
	}
	var features []float32
	var right []bool
	p.eachBatch(sentences, func(indices []int) {
		p.finishBatch()
		for s, sentence := range indices {
			for i, w := range sentences[sentence] {
				want := gold[sentence][i]
				features = append(features, p.rater.features.Row(p.batch.layout.Row(s, i))...)
				right = append(right, w.Head == want.Head && (w.Deprel == want.Deprel || w.Head == transition.Root))
			}
		}
	})
	d.calibrator, err = confidence.Fit(kernel.View(features, confidence.Width), right, d.rng)
	return err
}

// File returns the finished model file.
func (d *Draft) File() ([]byte, error) { return d.encode() }
