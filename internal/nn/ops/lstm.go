package ops

import (
	"slices"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// An LSTM has its input, forget, output and candidate gates side by side.
type LSTM struct {
	nn.Module
	Input     *Linear
	Recurrent *nn.Param
}

// A BiLSTM is one layer: a forward LSTM and a backward one. Its output is
// theirs side by side.
type BiLSTM struct {
	nn.Module
	Directions []*LSTM
}

// NewBiLSTM takes the blocks of the input and the units of each direction.
func NewBiLSTM(source Source, in []int, units int) *BiLSTM {
	gates, layer := slices.Repeat([]int{units}, 4), &BiLSTM{}
	for _, name := range []string{"forward", "backward"} {
		source := source.Within(name)
		layer.Directions = append(layer.Directions, &LSTM{
			Input:     &Linear{W: source(Spec{"weights", Weight, in, gates}), B: source(Spec{"bias", GateBias, []int{1}, gates})},
			Recurrent: source(Spec{"recurrent", Weight, []int{units}, gates}),
		})
	}
	return layer
}

// PackedLSTM is an LSTM ready for the kernels.
type PackedLSTM struct {
	// Dropout drops recurrent weights, by the masks last drawn before Pack.
	Dropout Dropout

	input     PackedLinear
	recurrent packedWeights
	dropped   kernel.Matrix
	rough     bool
}

// Pack must be called again when l changes.
func (p *PackedLSTM) Pack(l *LSTM, a Arithmetic) {
	p.input.Pack(l.Input, a)
	recurrent := Values(l.Recurrent)
	if p.Dropout.mask != nil {
		p.dropped.Resize(recurrent.Rows, recurrent.Cols)
		p.Dropout.apply(p.dropped, recurrent)
		recurrent = p.dropped
	}
	p.recurrent.pack(recurrent, a)
	p.rough = a.Weights == kernel.Int8
}

func (p *PackedLSTM) units() int { return len(p.input.Bias) / 4 }

// PackedBiLSTM is a BiLSTM ready for the kernels.
type PackedBiLSTM [2]PackedLSTM

// LSTMState is the scratch memory of a pass over a batch.
type LSTMState struct {
	input, previous kernel.Factor
	gates, cells    kernel.Matrix
	inputGates      kernel.Matrix // by row of an input whose rows are shared
}

// Apply sets y to the layer's output for x. inputOf gives the row of x for each row of
// the layout, and is nil where they are the same. A row that serves many is multiplied once.
func (p *PackedBiLSTM) Apply(y *kernel.Matrix, x kernel.Matrix, inputOf []int32, layout *Layout, s *LSTMState) {
	units := p[0].units()
	y.Resize(layout.Rows(), 2*units)
	s.input.Set(x, &p[0].input.forward)
	for d := range p {
		if inputOf != nil {
			s.inputGates.Resize(x.Rows, 4*units)
			p[d].multiplyInput(s.inputGates, 0, s)
		}
		p[d].run(y.ColRange(d*units, units), inputOf, layout, d == 1, s)
	}
}

// chunkRows is how many words' inputs are multiplied at once: enough to pay for
// reading the weights, and few enough that their gates are still in cache when
// the recurrence comes to them.
const chunkRows = 48

// run keeps each sentence's cell in one row of s.cells throughout.
func (p *PackedLSTM) run(y kernel.Matrix, inputOf []int32, layout *Layout, backwards bool, s *LSTMState) {
	units := p.units()
	s.cells.Resize(layout.sentences(), units)
	clear(s.cells.Data)
	for step := 0; step < layout.steps(); {
		end, chunk := step, layout.span(step, backwards)
		for end++; end < layout.steps() && chunk.n < chunkRows; end++ {
			next := layout.span(end, backwards)
			chunk = span{min(chunk.first, next.first), chunk.n + next.n}
		}
		s.gates.Resize(chunk.n, 4*units)
		if inputOf == nil {
			p.multiplyInput(s.gates, chunk.first, s)
		} else {
			for i, input := range inputOf[chunk.first:][:chunk.n] {
				copy(s.gates.Row(i), s.inputGates.Row(int(input)))
			}
		}

		for ; step < end; step++ {
			now := layout.span(step, backwards)
			gates, out := s.gates.RowRange(now.first-chunk.first, now.n), y.RowRange(now.first, now.n)
			p.recur(gates, y, layout.span(step-1, backwards), &s.previous)
			if p.rough {
				kernel.RoughCells(s.cells.RowRange(0, now.n), out, gates)
				continue
			}
			for i := range now.n {
				kernel.Cell(s.cells.Row(i), out.Row(i), gates.Row(i), s.cells.Row(i))
			}
		}
	}
}

// multiplyInput sets gates to what the rows of the input, from first on, add to them.
func (p *PackedLSTM) multiplyInput(gates kernel.Matrix, first int, s *LSTMState) {
	s.input.Mul(gates, kernel.Repeated(p.input.Bias, gates.Rows), first, &p.input.forward)
}

// recur adds the outputs of the step before to the gates of the sentences that had one.
func (p *PackedLSTM) recur(gates, y kernel.Matrix, before span, previous *kernel.Factor) {
	gates = gates.RowRange(0, min(gates.Rows, before.n))
	previous.Set(y.RowRange(before.first, gates.Rows), &p.recurrent.forward)
	previous.Mul(gates, gates, 0, &p.recurrent.forward)
}
