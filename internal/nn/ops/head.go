package ops

import (
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// MaxWidth is the widest hidden layer that a Head may have.
const MaxWidth = 2048

var zeros [MaxWidth]float32

// An Example gives the projection's row for each slot of a Head. For a Head
// with Offsets, the last entry is a row of those.
type Example [4]int32

// OffsetSlot is the entry of an Example that chooses among a Head's Offsets.
const OffsetSlot = len(Example{}) - 1

// A Head is a classifier with one hidden ReLU layer, whose input sums one block
// of the projection's columns for each slot.
type Head struct {
	nn.Module
	Output *Linear
	Slots  Slots
	// Offsets, unless nil, has rows of which one more is added to that sum.
	Offsets *nn.Param
}

// Slots places a Head's blocks among the projection's columns.
type Slots struct{ First, Count, Width int }

// PackedHead is a Head ready for the kernels.
type PackedHead struct {
	Slots   Slots
	Offsets kernel.Matrix
	Output  PackedLinear
}

// Pack must be called again when h changes.
func (p *PackedHead) Pack(h *Head, a Arithmetic) {
	p.Output.Pack(h.Output, a)
	p.Slots = h.Slots
	if h.Offsets != nil {
		p.Offsets = Values(h.Offsets)
	}
}

// Terms returns the four vectors whose sum is the hidden layer's input.
func (p *PackedHead) Terms(projection *kernel.Matrix, e Example) (a, b, c, d []float32) {
	s := &p.Slots
	d = s.term(projection, e, OffsetSlot)
	if p.Offsets.Data != nil {
		d = p.Offsets.Row(int(e[OffsetSlot]))
	}
	return s.term(projection, e, 0), s.term(projection, e, 1), s.term(projection, e, 2), d
}

func (s *Slots) term(projection *kernel.Matrix, e Example, slot int) []float32 {
	if slot >= s.Count {
		return zeros[:s.Width]
	}
	return projection.Data[int(e[slot])*projection.Stride+s.First+slot*s.Width:][:s.Width]
}

// Apply sets hidden and scores to a row for each example. dropout may be nil.
func (p *PackedHead) Apply(scores, hidden, projection *kernel.Matrix, examples []Example, dropout *Dropout) {
	hidden.Resize(len(examples), p.Slots.Width)
	for i, e := range examples {
		a, b, c, d := p.Terms(projection, e)
		kernel.SumReLU(hidden.Row(i), a, b, c, d)
	}
	if dropout != nil {
		dropout.Draw(len(examples))
		dropout.apply(*hidden, *hidden)
	}
	scores.Resize(len(examples), len(p.Output.Bias))
	p.Output.Apply(*scores, *hidden)
}
