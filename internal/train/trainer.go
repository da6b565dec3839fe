// Package train makes a model: the corpus, losses, epochs, tuning and checkpoints.
package train

import (
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/nlpodyssey/spago/ag"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// A trainer trains a model's networks.
type trainer struct {
	model    *spagomodel.Model // without networks
	schedule schedule
	learners []*learner
	tuning   bool
	workers  int
}

// A VectorReader is given the training words, and returns pretrained vectors or nil.
type VectorReader func(lexicon.Counts) (*lexicon.Vectors, error)

// newTrainer takes a card whose recipe is complete. vectors and base, the model
// to start from, may be nil.
func newTrainer(c *card.Card, corpus *Corpus, vectors VectorReader, base *spagomodel.Model) (*trainer, error) {
	if err := c.Recipe.Validate(); err != nil {
		return nil, err
	}
	if corpus.treebank.Words == 0 {
		return nil, errors.New("no sentences to train on")
	}
	m := &spagomodel.Model{Card: *c.Clone()}
	r := &m.Card.Recipe
	t := &trainer{model: m, schedule: schedule{r, corpus}, tuning: base != nil, workers: 1}
	if base == nil {
		base = &spagomodel.Model{Lexicon: &lexicon.Lexicon{}}
	}
	counts := corpus.count()
	m.Card.Spelling, m.Card.Classes = corpus.rules, corpus.newClasses(counts, r, base.Card.Classes)
	m.Lexicon = corpus.newLexicon(counts, r, base.Lexicon)
	columns := corpus.bundleColumns(counts, r, base)
	m.Bundles = corpus.newBundles(counts, &m.Card.Classes, columns, base)
	if vectors != nil {
		var err error
		m.Lexicon.Vectors, err = vectors(counts.words)
		if err != nil {
			return nil, err
		}
	}
	if v := m.Lexicon.Vectors; v != nil {
		m.Card.Vectors = &card.Vectors{Words: v.Words.Len(), Size: v.Rows.Cols}
		if c.Vectors != nil {
			m.Card.Vectors.Name = c.Vectors.Name
		}
	}
	lookup := corpus.newLookup(m, counts.words, columns, base.Lexicon.Words.Len())
	for i := range r.Networks() {
		k := newLearner(m, i, lookup)
		if t.tuning {
			k.inherit(base)
		}
		t.learners = append(t.learners, k)
	}
	return t, m.Card.Validate()
}

func (k *learner) meanLoss() float64 { return k.Loss / float64(max(k.Words, 1)) }

// runEpoch runs an epoch from the update numbered first. Ahead of each update it calls
// before with that update's number and the number of updates in the epoch.
func (t *trainer) runEpoch(epoch, first int, before func(update, updates int) error) error {
	// A parser's mistakes teach it something only once it has learned a little.
	const wordsBeforeExploring = 1_000_000
	batches := t.schedule.batches(epoch)
	for i := first; i < len(batches); i++ {
		if err := before(i, len(batches)); err != nil {
			return err
		}
		if i == 0 {
			for _, k := range t.learners {
				k.Loss, k.Words = 0, 0
				if epoch == t.model.Card.Recipe.Epochs+1 && k.anchor == nil {
					k.anchorHere()
				}
			}
		}
		rate := t.schedule.rate(epoch, (float64(i)+0.5)/float64(len(batches)))
		if err := t.step(batches[i], rate, t.tuning || epoch > 1 || t.learners[0].Words > wordsBeforeExploring); err != nil {
			return err
		}
	}
	return nil
}

var errDiverged = errors.New("training diverged; try a lower learning rate")

// step learns from one mini-batch.
func (t *trainer) step(batch miniBatch, rate float64, explore bool) error {
	var packing, gradients, updates []func()
	losses, failures := make([]float64, len(t.learners)*len(batch)), make([]error, len(t.learners)*len(batch))
	for _, k := range t.learners {
		packing = append(packing, k.begin(len(batch), rate)...)
		for i, sentences := range batch {
			job := len(gradients)
			gradients = append(gradients, func() {
				loss := k.shards[i].forward(sentences, explore)
				losses[job], failures[job] = loss.Item().F64(), ag.Backward(loss)
			})
		}
		for param := range k.net.Params() {
			updates = append(updates, func() { k.update(param, len(batch)) })
		}
	}
	t.runAll(packing)
	t.runAll(gradients)
	for job, loss := range losses {
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			return errDiverged
		}
		k := t.learners[job/len(batch)]
		k.Loss += loss
		k.Words += len(k.shards[job%len(batch)].targets)
	}
	t.runAll(updates)
	for _, k := range t.learners {
		k.splitTop()
	}
	return errors.Join(failures...)
}

// runAll shares jobs out among the workers, of which the caller is one.
func (t *trainer) runAll(jobs []func()) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1); i <= int64(len(jobs)); i = next.Add(1) {
			jobs[i-1]()
		}
	}
	var others sync.WaitGroup
	for range min(t.workers, len(jobs)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// singleMethods has the decoder for each direction alone.
var singleMethods = [spagomodel.Directions]bidirectional.Method{bidirectional.L2R, bidirectional.R2L}

// parseWith parses in one direction with a network that is still in training.
func (t *trainer) parseWith(n *spagomodel.Network, direction int, sentences [][]conllu.Word) error {
	m := *t.model
	m.Networks = []*spagomodel.Network{n}
	p, err := spagomodel.NewParser(&m, spagomodel.Options{Decoder: bidirectional.Settings{Method: singleMethods[direction]}, Fill: conllu.XPOS | conllu.Feats})
	if err == nil {
		p.Parse(sentences)
	}
	return err
}

// draft returns the kept weights, rounded as the file rounds them, so that what
// is tuned and scored is what is saved.
func (t *trainer) draft() (*spagomodel.Model, error) {
	m := *t.model
	for _, k := range t.learners {
		if k.kept == nil {
			k.kept = k.snapshot()
		}
		m.Networks = append(m.Networks, k.kept)
	}
	m.Calibrator = spagomodel.NewCalibrator(ops.Random(rand.New(rand.NewPCG(m.Card.Recipe.Seed, spagomodel.Directions))))
	return reloaded(&m)
}

// reloaded returns a model as it is after being saved and opened again.
func reloaded(m *spagomodel.Model) (*spagomodel.Model, error) {
	file, err := modelfile.Encode(m)
	if err != nil {
		return nil, err
	}
	return modelfile.Load(file)
}
