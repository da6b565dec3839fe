package ops

import (
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// BiLSTMOp is the operator of a BiLSTM.
type BiLSTMOp struct {
	Params *BiLSTM
	Work   *Workspace
	// WeightDropout drops recurrent weights, anew for each batch.
	WeightDropout [2]Dropout

	x         mat.Tensor
	layout    *Layout
	packed    PackedBiLSTM
	states    [2]LSTMState
	recurrent [2]kernel.Matrix // after dropout

	y, dx, dCell, shifted kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *BiLSTMOp) Apply(x mat.Tensor, layout *Layout) mat.Tensor {
	o.x, o.layout = x, layout
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *BiLSTMOp) Operands() []mat.Tensor {
	operands := []mat.Tensor{o.x}
	for _, lstm := range o.Params.Directions {
		operands = append(operands, lstm.Input.W, lstm.Input.B, lstm.Recurrent)
	}
	return operands
}

// Forward implements ag.AutoGradFunction.
func (o *BiLSTMOp) Forward() (mat.Tensor, error) {
	x := Values(o.x)
	for d, lstm := range o.Params.Directions {
		weights := Values(lstm.Recurrent)
		o.recurrent[d].Resize(weights.Rows, weights.Cols)
		o.WeightDropout[d].draw(weights.Rows, weights.Cols)
		o.WeightDropout[d].apply(o.recurrent[d], weights)
		o.packed[d].input.Pack(lstm.Input, o.Work.Precision)
		o.packed[d].recurrent.Pack(o.recurrent[d], o.Work.Precision)

		units := weights.Rows
		o.y.Resize(x.Rows, 2*units)
		o.states[d].keepGates = true
		o.packed[d].run(o.y.ColRange(d*units, units), x, o.layout, d == 1, &o.states[d])
	}
	return tensor(o.y), nil
}

// Backward implements ag.AutoGradFunction. It adds to gy, which is spago's own
// copy of the gradient.
func (o *BiLSTMOp) Backward(gy mat.Tensor) error {
	x, units := Values(o.x), o.y.Cols/2
	o.dx.Resize(x.Rows, x.Cols)
	var sofar kernel.Matrix
	for d, lstm := range o.Params.Directions {
		dGates := o.throughTime(d, Values(gy).ColRange(d*units, units))
		dRecurrent := o.Work.weightGradient(o.shifted, dGates)
		o.WeightDropout[d].apply(dRecurrent, dRecurrent)
		lstm.Recurrent.AccGrad(tensor(dRecurrent))
		o.Work.backLinear(lstm.Input, o.dx, sofar, x, dGates)
		sofar = o.dx
	}
	if o.x.RequiresGrad() {
		o.x.AccGrad(tensor(o.dx))
	}
	return nil
}

// throughTime returns the gradients of one direction's gates, and leaves in
// o.shifted the output that each word received from the step before.
func (o *BiLSTMOp) throughTime(d int, dy kernel.Matrix) kernel.Matrix {
	state, units, backwards := &o.states[d], dy.Cols, d == 1
	y := o.y.ColRange(d*units, units)
	o.Work.packed.PackTransposed(o.recurrent[d], o.Work.Precision)
	o.dCell.Resize(o.layout.span(0, false).n, units)
	o.shifted.Resize(dy.Rows, units)
	clear(o.dCell.Data)
	clear(o.shifted.Data)
	for step := o.layout.steps() - 1; step >= 0; step-- {
		now, before := o.layout.span(step, backwards), o.layout.span(step-1, backwards)
		for i := range now.n {
			row := now.first + i
			kernel.CellGradient(state.gates.Row(row), o.dCell.Row(i), dy.Row(row), state.cells.Row(row), state.previousCell(before, i))
			if i < before.n {
				copy(o.shifted.Row(row), y.Row(before.first+i))
			}
		}
		dBefore := dy.RowRange(before.first, min(now.n, before.n))
		kernel.Mul(dBefore, dBefore, state.gates.RowRange(now.first, dBefore.Rows), &o.Work.packed)
	}
	return state.gates
}
