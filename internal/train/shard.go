package train

import (
	"math/rand/v2"
	"slices"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A shard computes the gradient of one share of each mini-batch. Its network has
// the learner's weights, and gradients of its own.
type shard struct {
	model  *spagomodel.Model
	recipe *recipe.Recipe
	lookup *lookup
	net    *spagomodel.Network
	packed *spagomodel.Packed
	seed   rand.PCG
	rng    *rand.Rand

	embedding  ops.EmbeddingOp
	dropouts   []ops.DropoutOp // before each layer, and after the last
	layers     []ops.BiLSTMOp
	residuals  []ops.ResidualOp // by layer
	projection ops.ProjectionOp
	loss       ops.LossOp
	entities   *entityBranch // nil if the model marks none

	instances []instance
	batch     spagomodel.Batch
	targets   []target // by row
	walkers   []walker // by the network's direction
}

// A target holds the right classes of one word. A class that is none teaches nothing.
type target struct {
	deprel, upos        softClass
	lift, group, entity int32
	bundles             []int32 // any of these, in the group
}

// A softClass may give a share of the probability to a second class.
type softClass struct {
	class, second int32
	share         float32
}

func newShard(l *learner) *shard {
	r, work := &l.model.Card.Recipe, &ops.Workspace{Precision: l.arithmetic.Gradients}
	s := &shard{model: l.model, recipe: r, lookup: l.lookup, net: l.replica(l.net), packed: l.packed}
	s.rng, s.batch.Reader = rand.New(&s.seed), lexicon.Reader{Lexicon: l.model.Lexicon}
	s.embedding = ops.EmbeddingOp{Params: s.net.Embedding, Packed: &l.packed.Embedding, Work: work}
	s.dropouts = []ops.DropoutOp{{Dropout: ops.NewDropout(r.InputDropout, s.rng)}}
	for i, layer := range s.net.Layers {
		s.layers = append(s.layers, ops.BiLSTMOp{Params: layer, Packed: &l.packed.Layers[i], Work: work})
		s.dropouts = append(s.dropouts, ops.DropoutOp{Dropout: ops.NewDropout(r.Dropout, s.rng)})
	}
	s.residuals = make([]ops.ResidualOp, len(s.layers))
	s.projection = ops.ProjectionOp{Params: s.net.Projection, Packed: &l.packed.Projection, Work: work}
	s.loss = ops.LossOp{Work: work, Dropout: ops.NewDropout(r.HeadDropout, s.rng)}
	s.walkers = make([]walker, len(s.net.Directions))
	for i, head := range s.net.Heads {
		task := &ops.Task{Head: head, Packed: &l.packed.Heads[i]}
		task.Criterion = s.criterion(i, task)
		s.loss.Tasks = append(s.loss.Tasks, task)
	}
	if s.net.Entities != nil {
		s.entities = newEntityBranch(s)
	}
	return s
}

// forward returns the loss of some sentences. With explore, the dynamic oracle
// lets the parsers make their own mistakes.
func (s *shard) forward(sentences []*sentence, explore bool) mat.Tensor {
	s.fillBatch(sentences)
	embedded := s.embedding.Apply(&s.batch.Inputs)
	x := embedded
	for i := range s.layers {
		y := s.layers[i].Apply(s.dropouts[i].Apply(x), &s.batch.Layout)
		if s.net.AddsInput(i) {
			y = s.residuals[i].Apply(x, y)
		}
		x = y
	}
	trunk := s.dropouts[len(s.layers)].Apply(x)
	x = s.projection.Apply(trunk)

	projection, tasks := ops.Values(x), s.loss.Tasks
	for _, task := range tasks {
		task.Examples = task.Examples[:0]
	}
	labels := tasks[s.net.LabelHead()]
	labels.Examples = slices.Grow(labels.Examples, len(s.targets))[:len(s.targets)]
	for head := range s.walkers {
		s.walkers[head].walkBatch(s, head, &projection, explore)
	}
	for row, t := range s.targets {
		word := ops.Example{int32(row)}
		if t.upos.class != none {
			task := tasks[s.net.UPOSHead()]
			task.Examples = append(task.Examples, word)
		}
		if len(t.bundles) > 0 {
			task := tasks[s.net.BundleHead(int(t.group))]
			task.Examples = append(task.Examples, word)
		}
	}
	if s.entities == nil {
		return s.loss.Apply(x)
	}
	return ag.Add(s.loss.Apply(x), s.entities.apply(embedded, trunk, s.targets))
}

func (s *shard) criterion(head int, task *ops.Task) func(example int, scores, gradient []float32) float32 {
	classes := &s.model.Card.Classes
	targetOf := func(example int) *target { return &s.targets[task.Examples[example][0]] }
	switch {
	case head < s.net.LabelHead():
		return func(example int, scores, gradient []float32) float32 {
			return s.walkers[head].choices[example].loss(s.recipe.Loss, scores, gradient)
		}
	case head == s.net.LabelHead():
		return func(row int, scores, gradient []float32) float32 {
			t, n := &s.targets[row], len(classes.Deprels)
			return t.deprel.loss(scores[:n], gradient) + softClass{class: t.lift}.loss(scores[n:][:1+len(classes.Lifts)], gradient[n:])
		}
	case head == s.net.UPOSHead():
		return func(example int, scores, gradient []float32) float32 {
			return targetOf(example).upos.loss(scores[:len(classes.UPOS)], gradient)
		}
	}
	return func(example int, scores, gradient []float32) float32 {
		t := targetOf(example)
		return marginalLoss(t.bundles, scores[:len(s.model.Bundles[t.group])], gradient)
	}
}
