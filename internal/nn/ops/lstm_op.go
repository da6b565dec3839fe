package ops

import (
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// BiLSTMOp is the operator of a BiLSTM.
type BiLSTMOp struct {
	Params *BiLSTM
	Packed *PackedBiLSTM
	Work   *Workspace

	x                     mat.Tensor
	layout                *Layout
	input, previous       kernel.Factor
	gates, cells          [2]kernel.Matrix // of every word, for the backward pass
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
	x, units := Values(o.x), o.Packed[0].units()
	o.y.Resize(x.Rows, 2*units)
	o.input.Set(x, &o.Packed[0].input.forward)
	for d := range o.Packed {
		p, gates, cells, y := &o.Packed[d], &o.gates[d], &o.cells[d], o.y.ColRange(d*units, units)
		gates.Resize(x.Rows, 4*units)
		cells.Resize(x.Rows, units)
		o.input.Mul(*gates, kernel.Repeated(p.input.Bias, x.Rows), 0, &p.input.forward)
		for step := range o.layout.steps() {
			now, before := o.layout.span(step, d == 1), o.layout.span(step-1, d == 1)
			p.recur(gates.RowRange(now.first, now.n), y, before, &o.previous)
			for i := range now.n {
				row := now.first + i
				kernel.Cell(cells.Row(row), y.Row(row), gates.Row(row), previousCell(cells, before, i))
			}
		}
	}
	return newActivation(o.y), nil
}

func previousCell(cells *kernel.Matrix, before span, sentence int) []float32 {
	if sentence < before.n {
		return cells.Row(before.first + sentence)
	}
	return zeros[:cells.Cols]
}

// Backward implements ag.AutoGradFunction. It adds to gy, which no one else reads.
func (o *BiLSTMOp) Backward(gy mat.Tensor) error {
	x, units := Values(o.x), o.y.Cols/2
	o.dx.Resize(x.Rows, x.Cols)
	var sofar kernel.Matrix
	for d, lstm := range o.Params.Directions {
		dGates, dRecurrent := o.throughTime(d, Values(gy).ColRange(d*units, units)), Gradient(lstm.Recurrent)
		o.Work.setGradients(lstm.Input, x, dGates)
		kernel.MulTransposed(dRecurrent, o.shifted, &o.Work.dy)
		o.Packed[d].Dropout.apply(dRecurrent, dRecurrent)
		kernel.Mul(o.dx, sofar, dGates, &o.Packed[d].input.backward)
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
	gates, cells, units, backwards := &o.gates[d], &o.cells[d], dy.Cols, d == 1
	y := o.y.ColRange(d*units, units)
	o.dCell.Resize(o.layout.sentences(), units)
	o.shifted.Resize(dy.Rows, units)
	clear(o.dCell.Data)
	clear(o.shifted.Data)
	for step := o.layout.steps() - 1; step >= 0; step-- {
		now, before := o.layout.span(step, backwards), o.layout.span(step-1, backwards)
		for i := range now.n {
			row := now.first + i
			kernel.CellGradient(gates.Row(row), o.dCell.Row(i), dy.Row(row), cells.Row(row), previousCell(cells, before, i))
			if i < before.n {
				copy(o.shifted.Row(row), y.Row(before.first+i))
			}
		}
		dBefore := dy.RowRange(before.first, min(now.n, before.n))
		kernel.Mul(dBefore, dBefore, gates.RowRange(now.first, dBefore.Rows), &o.Packed[d].recurrent.backward)
	}
	return *gates
}
