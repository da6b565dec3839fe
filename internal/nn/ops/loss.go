package ops

import (
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// A Task is one Head's share of the loss.
type Task struct {
	Head     *Head
	Packed   *PackedHead
	Examples []Example
	// Criterion returns an example's loss, and writes its gradient over zeros.
	Criterion func(example int, scores, gradient []float32) float32

	dropout                          Dropout
	hidden, scores, dScores, dHidden kernel.Matrix
}

// LossOp is the operator that runs the heads and sums their losses.
type LossOp struct {
	Tasks   []*Task
	Dropout Dropout // of the hidden layers
	Work    *Workspace
	x       mat.Tensor
	dx      kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *LossOp) Apply(projection mat.Tensor) mat.Tensor {
	o.x = projection
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *LossOp) Operands() []mat.Tensor {
	operands := []mat.Tensor{o.x}
	for _, t := range o.Tasks {
		operands = append(operands, t.Head.Output.W, t.Head.Output.B)
		if t.Head.Offsets != nil {
			operands = append(operands, t.Head.Offsets)
		}
	}
	return operands
}

// Forward implements ag.AutoGradFunction.
func (o *LossOp) Forward() (mat.Tensor, error) {
	projection, loss := Values(o.x), 0.0
	for _, t := range o.Tasks {
		t.dropout.rng, t.dropout.mask = o.Dropout.rng, o.Dropout.mask
		t.Packed.Apply(&t.scores, &t.hidden, &projection, t.Examples, &t.dropout)
		t.dScores.Resize(t.scores.Rows, t.scores.Cols)
		clear(t.dScores.Data)
		for i := range t.Examples {
			loss += float64(t.Criterion(i, t.scores.Row(i), t.dScores.Row(i)))
		}
	}
	return mat.Scalar(float32(loss)), nil
}

// Backward implements ag.AutoGradFunction.
func (o *LossOp) Backward(gy mat.Tensor) error {
	projection, weight := Values(o.x), gy.Item().F32()
	o.dx.Resize(projection.Rows, projection.Cols)
	clear(o.dx.Data)
	for _, t := range o.Tasks {
		if weight != 1 {
			for i := range t.dScores.Data {
				t.dScores.Data[i] *= weight
			}
		}
		o.Work.setGradients(t.Head.Output, t.hidden, t.dScores)
		t.backward(&o.dx)
	}
	o.x.AccGrad(tensor(o.dx))
	return nil
}

// backward adds to the projection's gradient, and sets that of the offsets.
func (t *Task) backward(dProjection *kernel.Matrix) {
	var dOffsets kernel.Matrix
	if t.Head.Offsets != nil {
		dOffsets = Gradient(t.Head.Offsets)
		clear(dOffsets.Data)
	}
	if len(t.Examples) == 0 {
		return
	}
	t.dHidden.Resize(t.hidden.Rows, t.hidden.Cols)
	kernel.Mul(t.dHidden, kernel.Matrix{}, t.dScores, &t.Packed.Output.backward)
	t.dropout.apply(t.dHidden, t.dHidden)
	kernel.MaskInactive(t.dHidden.Data, t.hidden.Data)
	for i, e := range t.Examples {
		for slot := range t.Head.Slots.Count {
			kernel.Add(t.Head.Slots.term(dProjection, e, slot), t.dHidden.Row(i))
		}
		if dOffsets.Data != nil {
			kernel.Add(dOffsets.Row(int(e[OffsetSlot])), t.dHidden.Row(i))
		}
	}
}
