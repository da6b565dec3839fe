package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// A learner trains one of a model's networks.
type learner struct {
	model      *spagomodel.Model
	index      int // of the network
	lookup     *lookup
	arithmetic ops.Arithmetic

	net       *spagomodel.Network
	packed    *spagomodel.Packed
	packing   []func()
	optimizer *ops.Optimizer
	shards    []*shard
	seed      rand.PCG // of the weights' dropout

	// anchor, unless nil, has the weights that the results are drawn back towards,
	// by parameter. A NaN marks a weight that the base model lacks, which is not drawn back.
	anchor        []kernel.Matrix
	hasNewWeights map[int]bool        // whether a parameter's anchor has a NaN
	kept          *spagomodel.Network // the weights that will be saved
	learnerState
}

// learnerState is what a checkpoint holds of a learner besides its tensors.
type learnerState struct {
	Steps     int     `json:"steps"`
	BestEpoch int     `json:"best_epoch"`
	BestScore int     `json:"best_score"`
	Loss      float64 `json:"loss"` // of this epoch so far
	Words     int     `json:"words"`
}

func newLearner(m *spagomodel.Model, index int, l *lookup) *learner {
	r := &m.Card.Recipe
	k := &learner{model: m, index: index, lookup: l, arithmetic: ops.Arithmetic{Backward: true}}
	if r.Rounded {
		k.arithmetic.Weights, k.arithmetic.Gradients = kernel.Training, kernel.Training
		if r.EightBit {
			k.arithmetic.Weights = kernel.Int8
		}
	}
	k.net = m.NewNetwork(index, ops.Random(rand.New(rand.NewPCG(r.Seed, uint64(index)))))
	if k.net.Entities != nil {
		ops.Values(k.net.Entities.Head.Output.B).Data[spagomodel.OutsideEntities] = outsideBias
	}
	k.packed, k.packing = spagomodel.NewPacked(k.net, k.arithmetic)
	for i := range k.packed.Layers {
		for d := range k.packed.Layers[i] {
			k.packed.Layers[i][d].Dropout = ops.NewDropout(r.WeightDropout, rand.New(&k.seed))
		}
	}
	k.optimizer = ops.NewOptimizer(r.Beta2, r.WeightDecay, 0)
	return k
}

// networkOf builds a network of the learner's shape from each parameter's values.
func (k *learner) networkOf(values func(param int) kernel.Matrix) *spagomodel.Network {
	param := -1
	return k.model.NewNetwork(k.index, func(ops.Spec) *nn.Param {
		param++
		return ops.NewParam(values(param))
	})
}

// replica returns a network that shares the memory of another's weights.
func (k *learner) replica(of *spagomodel.Network) *spagomodel.Network {
	return k.networkOf(func(param int) kernel.Matrix { return ops.Values(of.Params()[param].Param) })
}

func cloned(m kernel.Matrix) kernel.Matrix { return kernel.View(slices.Clone(m.Data), m.Cols) }

// snapshot returns a copy of the present weights, drawn towards the anchor.
func (k *learner) snapshot() *spagomodel.Network {
	share := float32(k.model.Card.Recipe.Anchor)
	return k.networkOf(func(param int) kernel.Matrix {
		values := cloned(ops.Values(k.net.Params()[param].Param))
		if k.anchor != nil {
			for i, old := range k.anchor[param].Data {
				if !math.IsNaN(float64(old)) {
					values.Data[i] += share * (old - values.Data[i])
				}
			}
		}
		return values
	})
}

// anchorHere makes the present weights the anchor.
func (k *learner) anchorHere() {
	k.anchor = nil
	for _, p := range k.net.Params() {
		k.anchor = append(k.anchor, cloned(ops.Values(p.Param)))
	}
}

// begin starts a step of so many shards, and returns the jobs that pack the
// weights for it. Each random choice of a step depends on its number alone.
func (k *learner) begin(shards int, rate float64) []func() {
	for len(k.shards) < shards {
		k.shards = append(k.shards, newShard(k))
	}
	k.Steps++
	r := &k.model.Card.Recipe
	k.seed.Seed(r.Seed, uint64(k.Steps*spagomodel.Directions+k.index))
	for i := range k.packed.Layers {
		for d := range k.packed.Layers[i] {
			k.packed.Layers[i][d].Dropout.Draw(kernel.Padded(r.Units))
		}
	}
	for _, s := range k.shards[:shards] {
		s.seed.Seed(k.seed.Uint64(), k.seed.Uint64())
	}
	k.optimizer.Begin(rate)
	return k.packing
}

// update sums one parameter's gradients over so many shards, in their order, and applies the sum.
func (k *learner) update(param, shards int) {
	p, first := k.net.Params()[param], k.shards[0]
	if p.Kind != ops.Table {
		sum := ops.Gradient(first.net.Params()[param].Param)
		for _, s := range k.shards[1:shards] {
			kernel.Add(sum.Data, ops.Gradient(s.net.Params()[param].Param).Data)
		}
		k.updateDense(param, sum)
		return
	}
	sum := first.tableGradient(p.Name)
	for _, s := range k.shards[1:shards] {
		sum.Merge(s.tableGradient(p.Name))
	}
	k.optimizer.UpdateRows(p.Param, sum)
}

// newWeightsRate multiplies the learning rate of the weights that fine-tuning adds. They have
// far to go, and nothing to forget.
const newWeightsRate = 10

func (k *learner) updateDense(param int, gradient kernel.Matrix) {
	p := k.net.Params()[param]
	weights := ops.Values(p.Param).Data
	var before []float32
	if k.hasNewWeights[param] {
		before = slices.Clone(weights)
	}
	k.optimizer.Update(p.Param, gradient)
	for i, old := range before {
		if math.IsNaN(float64(k.anchor[param].Data[i])) {
			weights[i] = old + newWeightsRate*(weights[i]-old)
		}
	}
}

func (s *shard) tableGradient(name string) *ops.SparseGradient {
	if name == spagomodel.FormsName {
		return &s.embedding.DForms
	}
	return &s.embedding.DTags
}
