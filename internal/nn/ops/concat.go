package ops

import (
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// ConcatOp is the operator that lays two matrices side by side.
type ConcatOp struct {
	parts     [2]mat.Tensor
	y         kernel.Matrix
	gradients [2]kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *ConcatOp) Apply(left, right mat.Tensor) mat.Tensor {
	o.parts = [2]mat.Tensor{left, right}
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *ConcatOp) Operands() []mat.Tensor { return o.parts[:] }

// Forward implements ag.AutoGradFunction.
func (o *ConcatOp) Forward() (mat.Tensor, error) {
	left, right := Values(o.parts[0]), Values(o.parts[1])
	o.y.Resize(left.Rows, left.Cols+right.Cols)
	for i := range left.Rows {
		copy(o.y.Row(i), left.Row(i))
		copy(o.y.Row(i)[left.Cols:], right.Row(i))
	}
	return newActivation(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *ConcatOp) Backward(gy mat.Tensor) error {
	dy, first := Values(gy), 0
	for p, part := range o.parts {
		gradient := &o.gradients[p]
		gradient.Resize(dy.Rows, Values(part).Cols)
		for i := range dy.Rows {
			copy(gradient.Row(i), dy.Row(i)[first:])
		}
		first += gradient.Cols
		part.AccGrad(tensor(*gradient))
	}
	return nil
}
