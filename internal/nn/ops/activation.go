package ops

import (
	"sync"

	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// An activation is an operator's output. It takes over the first gradient that it is given,
// so the giver must not touch that again before its next step. spago's own matrices copy it,
// and those copies and their collection take an eighth of a small network's training.
type activation struct {
	*mat.Dense[float32]
	mu       sync.Mutex
	gradient mat.Tensor
}

func newActivation(m kernel.Matrix) *activation { return &activation{Dense: tensor(m)} }

func (a *activation) AccGrad(gradient mat.Tensor) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.gradient == nil {
		a.gradient = gradient
		return
	}
	kernel.Add(Values(a.gradient).Data, Values(gradient).Data)
}

func (a *activation) Grad() mat.Tensor {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.gradient
}

func (a *activation) HasGrad() bool { return a.Grad() != nil }

// ResidualOp is the operator that adds a layer's input to its output.
type ResidualOp struct {
	input, output mat.Tensor
	sum, dInput   kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *ResidualOp) Apply(input, output mat.Tensor) mat.Tensor {
	o.input, o.output = input, output
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *ResidualOp) Operands() []mat.Tensor { return []mat.Tensor{o.input, o.output} }

// Forward implements ag.AutoGradFunction.
func (o *ResidualOp) Forward() (mat.Tensor, error) {
	output := Values(o.output)
	o.sum.Resize(output.Rows, output.Cols)
	copy(o.sum.Data, output.Data)
	kernel.Add(o.sum.Data, Values(o.input).Data)
	return newActivation(o.sum), nil
}

// Backward implements ag.AutoGradFunction. Each operand gets a gradient of its own to change.
func (o *ResidualOp) Backward(gy mat.Tensor) error {
	o.dInput.Resize(o.sum.Rows, o.sum.Cols)
	copy(o.dInput.Data, Values(gy).Data)
	o.input.AccGrad(tensor(o.dInput))
	o.output.AccGrad(gy)
	return nil
}
