// Package train makes a model: the corpus, losses, epochs, tuning and checkpoints.
package train

import (
	"context"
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

// A Trainer trains a model's networks. Calls for different networks may run at once.
type Trainer struct {
	model    *spagomodel.Model // without networks
	schedule schedule
	learners []*learner
	tuning   bool
	workers  int
}

// A VectorReader is given the training words, and returns pretrained vectors or nil.
type VectorReader func(lexicon.Counts) (*lexicon.Vectors, error)

// NewTrainer takes a card whose recipe is complete. vectors and base, the model
// to start from, may be nil.
func NewTrainer(c *card.Card, corpus *Corpus, vectors VectorReader, base *spagomodel.Model) (*Trainer, error) {
	if err := c.Recipe.Validate(); err != nil {
		return nil, err
	}
	if corpus.treebank.Words == 0 {
		return nil, errors.New("no sentences to train on")
	}
	m := &spagomodel.Model{Card: *c.Clone()}
	r := &m.Card.Recipe
	t := &Trainer{model: m, schedule: schedule{r, corpus}, tuning: base != nil, workers: 1}
	if base == nil {
		base = &spagomodel.Model{Lexicon: &lexicon.Lexicon{}}
	}
	counts := corpus.census()
	m.Card.Spelling, m.Card.Classes = corpus.rules, corpus.newClasses(counts, base.Card.Classes)
	m.Lexicon = corpus.newLexicon(counts, r, base.Lexicon)
	columns := corpus.bundleColumns(counts, r, base)
	m.Bundles = corpus.newBundles(counts, &m.Card.Classes, columns, base)
	if vectors != nil {
		var err error
		if m.Lexicon.Vectors, err = vectors(counts.words); err != nil {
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

// Epoch runs one pass of one network, counted from 1, and returns the mean loss of a word.
func (t *Trainer) Epoch(ctx context.Context, network, epoch int) (float64, error) {
	k := t.learners[network]
	err := t.runEpoch([]*learner{k}, epoch, 0, func(int, int) error { return context.Cause(ctx) })
	return k.meanLoss(), err
}

func (k *learner) meanLoss() float64 { return k.Loss / float64(max(k.Words, 1)) }

// runEpoch starts at one of an epoch's updates. It calls before with the number
// of each, and how many there are.
func (t *Trainer) runEpoch(learners []*learner, epoch, first int, before func(update, updates int) error) error {
	// A parser's mistakes teach it something only once it has learned a little.
	const wordsBeforeExploring = 1_000_000
	batches := t.schedule.batches(epoch)
	for i := first; i < len(batches); i++ {
		if err := before(i, len(batches)); err != nil {
			return err
		}
		if i == 0 {
			for _, k := range learners {
				if k.Loss, k.Words = 0, 0; epoch == t.model.Card.Recipe.Epochs+1 && k.anchor == nil {
					k.anchorHere()
				}
			}
		}
		rate := t.schedule.rate(epoch, (float64(i)+0.5)/float64(len(batches)))
		if err := t.step(learners, batches[i], rate, t.tuning || epoch > 1 || learners[0].Words > wordsBeforeExploring); err != nil {
			return err
		}
	}
	return nil
}

var errDiverged = errors.New("training diverged; try a lower learning rate")

// step learns from one mini-batch.
func (t *Trainer) step(learners []*learner, batch miniBatch, rate float64, explore bool) error {
	var packing, gradients, updates []func()
	losses, failures := make([]float64, len(learners)*len(batch)), make([]error, len(learners)*len(batch))
	for _, k := range learners {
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
		k := learners[job/len(batch)]
		k.Loss += loss
		k.Words += len(k.shards[job%len(batch)].targets)
	}
	t.runAll(updates)
	return errors.Join(failures...)
}

// runAll shares jobs out among the workers, of which the caller is one.
func (t *Trainer) runAll(jobs []func()) {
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

// Parse parses in one direction with the weights as they now stand.
func (t *Trainer) Parse(direction int, sentences [][]conllu.Word) error {
	return t.parseWith(t.learners[min(direction, len(t.learners)-1)].snapshot(), direction, sentences)
}

func (t *Trainer) parseWith(n *spagomodel.Network, direction int, sentences [][]conllu.Word) error {
	m := *t.model
	m.Networks = []*spagomodel.Network{n}
	method := [spagomodel.Directions]bidirectional.Method{bidirectional.L2R, bidirectional.R2L}[direction]
	p, err := spagomodel.NewParser(&m, spagomodel.Options{Decoder: bidirectional.Settings{Method: method}, Fill: conllu.XPOS | conllu.Feats})
	if err == nil {
		p.Parse(sentences)
	}
	return err
}

// Keep makes one network's present weights the ones that will be saved.
func (t *Trainer) Keep(network int) { t.learners[network].kept = t.learners[network].snapshot() }

// Draft returns the kept weights, rounded as the file rounds them, so that what
// is tuned and scored is what is saved.
func (t *Trainer) Draft() (*spagomodel.Model, error) {
	m := *t.model
	for i, k := range t.learners {
		if k.kept == nil {
			t.Keep(i)
		}
		m.Networks = append(m.Networks, k.kept)
	}
	m.Calibrator = spagomodel.NewCalibrator(ops.Random(rand.New(rand.NewPCG(m.Card.Recipe.Seed, spagomodel.Directions))))
	return reloaded(&m)
}

func reloaded(m *spagomodel.Model) (*spagomodel.Model, error) {
	file, err := modelfile.Encode(m)
	if err != nil {
		return nil, err
	}
	return modelfile.Load(file)
}
