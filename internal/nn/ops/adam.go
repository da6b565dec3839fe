package ops

import (
	"github.com/nlpodyssey/spago/nn"
	"github.com/nlpodyssey/spago/optimizers/adam"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// An Optimizer is spago's Adam, with its schedule and its state, applied by one
// fused kernel. adam.OptimizeParams, the reference, makes a dozen passes and
// three allocations for each parameter and takes as long as the batch itself.
type Optimizer struct {
	adam *adam.Adam
	step *kernel.AdamStep
}

// NewOptimizer starts after so many steps.
func NewOptimizer(beta2, weightDecay float64, steps int) *Optimizer {
	const beta1, epsilon = 0.9, 1e-8
	// With a step size of 1, Alpha is the bias correction alone.
	o := &Optimizer{adam: adam.New(adam.NewAdamWConfig(1, beta1, beta2, epsilon, weightDecay))}
	for range steps {
		o.adam.IncExample()
	}
	return o
}

// Begin starts a step at a learning rate. Different parameters may then be
// updated at once.
func (o *Optimizer) Begin(rate float64) {
	o.step = kernel.NewAdamStep(o.adam.Beta1, o.adam.Beta2, o.adam.Epsilon, rate*o.adam.Alpha, o.adam.Lambda)
	o.adam.IncExample()
}

// Update applies a dense gradient.
func (o *Optimizer) Update(p *nn.Param, gradient kernel.Matrix) {
	mean, square := Moments(p)
	kernel.Adam(Values(p).Data, gradient.Data, mean.Data, square.Data, o.step)
}

// UpdateRows updates the rows of a table that have a gradient. The other rows'
// moments do not fade.
func (o *Optimizer) UpdateRows(table *nn.Param, g *SparseGradient) {
	weights := Values(table)
	mean, square := Moments(table)
	for id, gradient := range g.Rows() {
		kernel.Adam(weights.Row(id), gradient, mean.Row(id), square.Row(id), o.step)
	}
}

// Moments returns views of Adam's state for a parameter.
func Moments(p *nn.Param) (mean, square kernel.Matrix) {
	state, ok := p.State.(*adam.State)
	if !ok {
		state = &adam.State{V: p.ZerosLike(), M: p.ZerosLike()}
		p.State = state
	}
	return Values(state.V), Values(state.M)
}
