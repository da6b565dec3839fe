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
	adam   *adam.Adam
	params []*nn.Param
	step   *kernel.AdamStep
}

// NewOptimizer updates the parameters of model.
func NewOptimizer(model nn.Model, beta2, weightDecay float64) *Optimizer {
	const beta1, epsilon = 0.9, 1e-8
	// With a step size of 1, Alpha is the bias correction alone.
	o := &Optimizer{adam: adam.New(adam.NewAdamWConfig(1, beta1, beta2, epsilon, weightDecay))}
	nn.ForEachParam(model, func(p *nn.Param) { o.params = append(o.params, p) })
	return o
}

// Step applies and clears the dense gradients, at a learning rate.
func (o *Optimizer) Step(rate float64) {
	o.step = kernel.NewAdamStep(o.adam.Beta1, o.adam.Beta2, o.adam.Epsilon, rate*o.adam.Alpha, o.adam.Lambda)
	for _, p := range o.params {
		if p.HasGrad() {
			mean, square := moments(p)
			kernel.Adam(Values(p).Data, Values(p.Grad()).Data, mean.Data, square.Data, o.step)
			p.ZeroGrad()
		}
	}
	o.adam.IncExample()
}

// StepRows updates the rows of a table that have a gradient, at the rate of the
// last Step. The other rows' moments do not fade.
func (o *Optimizer) StepRows(table *nn.Param, g *SparseGradient) {
	weights := Values(table)
	mean, square := moments(table)
	for id, gradient := range g.Rows() {
		kernel.Adam(weights.Row(id), gradient, mean.Row(id), square.Row(id), o.step)
	}
}

func moments(p *nn.Param) (mean, square kernel.Matrix) {
	state, ok := p.State.(*adam.State)
	if !ok {
		state = &adam.State{V: p.ZerosLike(), M: p.ZerosLike()}
		p.State = state
	}
	return Values(state.V), Values(state.M)
}
