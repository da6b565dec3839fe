package ops

import (
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// MaxWidth is the widest hidden layer that a Head may have.
const MaxWidth = 2048

var emptySlot [MaxWidth]float32

// An Example gives the projection's row for each slot of a Head.
type Example [4]int32

// A Head is a classifier with one hidden ReLU layer, whose input sums one block
// of the projection's columns for each slot.
type Head struct {
	nn.Module
	Output *Linear
	Slots  Slots
}

// Slots places a Head's blocks among the projection's columns.
type Slots struct{ First, Count, Width int }

// Terms returns the four vectors whose sum is the hidden layer's input.
func (s Slots) Terms(projection *kernel.Matrix, e Example) (a, b, c, d []float32) {
	return s.term(projection, e, 0), s.term(projection, e, 1), s.term(projection, e, 2), s.term(projection, e, 3)
}

func (s Slots) term(projection *kernel.Matrix, e Example, slot int) []float32 {
	if slot >= s.Count {
		return emptySlot[:s.Width]
	}
	return projection.Data[int(e[slot])*projection.Stride+s.First+slot*s.Width:][:s.Width]
}

// Hidden sets hidden to the hidden layer of each example.
func (s Slots) Hidden(hidden, projection *kernel.Matrix, examples []Example) {
	hidden.Resize(len(examples), s.Width)
	for i, e := range examples {
		a, b, c, d := s.Terms(projection, e)
		kernel.SumReLU(hidden.Row(i), a, b, c, d)
	}
}

// A Task is one Head's share of the loss.
type Task struct {
	Head     *Head
	Dropout  Dropout // of the hidden layer
	Examples []Example
	// Criterion returns an example's loss, and writes its gradient over zeros.
	Criterion func(example int, scores, gradient []float32) float32

	packed                           PackedLinear
	hidden, scores, dScores, dHidden kernel.Matrix
}

// LossOp is the operator that runs the heads and sums their losses. It must be
// the graph's last.
type LossOp struct {
	Tasks []*Task
	Work  *Workspace
	x     mat.Tensor
	dx    kernel.Matrix
}

// Apply ends a graph.
func (o *LossOp) Apply(projection mat.Tensor) mat.Tensor {
	o.x = projection
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *LossOp) Operands() []mat.Tensor {
	operands := []mat.Tensor{o.x}
	for _, t := range o.Tasks {
		operands = append(operands, t.Head.Output.W, t.Head.Output.B)
	}
	return operands
}

// Forward implements ag.AutoGradFunction.
func (o *LossOp) Forward() (mat.Tensor, error) {
	projection, loss := Values(o.x), 0.0
	for _, t := range o.Tasks {
		n := len(t.Examples)
		t.Head.Slots.Hidden(&t.hidden, &projection, t.Examples)
		t.Dropout.draw(n, t.hidden.Cols)
		t.Dropout.apply(t.hidden, t.hidden)
		t.packed.Pack(t.Head.Output, o.Work.Precision)
		t.scores.Resize(n, len(t.packed.Bias))
		t.dScores.Resize(n, t.scores.Cols)
		clear(t.dScores.Data)
		t.packed.Apply(t.scores, t.hidden)
		for i := range n {
			loss += float64(t.Criterion(i, t.scores.Row(i), t.dScores.Row(i)))
		}
	}
	return mat.Scalar(float32(loss)), nil
}

// Backward implements ag.AutoGradFunction.
func (o *LossOp) Backward(mat.Tensor) error {
	projection := Values(o.x)
	o.dx.Resize(projection.Rows, projection.Cols)
	clear(o.dx.Data)
	for _, t := range o.Tasks {
		if len(t.Examples) == 0 {
			continue
		}
		t.dHidden.Resize(t.hidden.Rows, t.hidden.Cols)
		o.Work.backLinear(t.Head.Output, t.dHidden, kernel.Matrix{}, t.hidden, t.dScores)
		t.Dropout.apply(t.dHidden, t.dHidden)
		kernel.MaskInactive(t.dHidden.Data, t.hidden.Data)
		for i, e := range t.Examples {
			for slot := range t.Head.Slots.Count {
				kernel.Add(t.Head.Slots.term(&o.dx, e, slot), t.dHidden.Row(i))
			}
		}
	}
	o.x.AccGrad(tensor(o.dx))
	return nil
}
