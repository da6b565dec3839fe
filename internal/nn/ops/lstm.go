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
	for range 2 {
		layer.Directions = append(layer.Directions, &LSTM{
			Input:     &Linear{W: source(Spec{Weight, in, gates}), B: source(Spec{GateBias, []int{1}, gates})},
			Recurrent: source(Spec{Weight, []int{units}, gates}),
		})
	}
	return layer
}

type packedLSTM struct {
	input     PackedLinear
	recurrent kernel.Packed
}

// PackedBiLSTM is a BiLSTM ready for the kernels.
type PackedBiLSTM [2]packedLSTM

// Pack prepares a layer for parsing.
func (p *PackedBiLSTM) Pack(layer *BiLSTM) {
	for d, lstm := range layer.Directions {
		p[d].input.Pack(lstm.Input, kernel.Parsing)
		p[d].recurrent.Pack(Values(lstm.Recurrent), kernel.Parsing)
	}
}

// LSTMState is the scratch memory of a pass over a batch.
type LSTMState struct {
	gates, cells kernel.Matrix
	zero         []float32
	keepGates    bool // for the backward pass
}

// Apply sets y to the layer's output for x.
func (p *PackedBiLSTM) Apply(y *kernel.Matrix, x kernel.Matrix, layout *Layout, state *LSTMState) {
	units := p[0].units()
	y.Resize(x.Rows, 2*units)
	for d := range p {
		p[d].run(y.ColRange(d*units, units), x, layout, d == 1, state)
	}
}

func (p *packedLSTM) units() int { return len(p.input.Bias) / 4 }

// chunkRows is how many words' inputs are multiplied at once: enough to pay for
// reading the weights, and few enough that their gates are still in cache when
// the recurrence comes to them.
const chunkRows = 96

func (p *packedLSTM) run(y, x kernel.Matrix, layout *Layout, backwards bool, s *LSTMState) {
	units := p.units()
	s.cells.Resize(x.Rows, units)
	s.zero = append(s.zero[:0], make([]float32, units)...)
	if s.keepGates {
		s.gates.Resize(x.Rows, 4*units)
	}
	for step := 0; step < layout.steps(); {
		end, chunk := step, layout.span(step, backwards)
		for end++; end < layout.steps() && chunk.n < chunkRows; end++ {
			next := layout.span(end, backwards)
			chunk = span{min(chunk.first, next.first), chunk.n + next.n}
		}
		origin := 0
		if !s.keepGates {
			origin = chunk.first
			s.gates.Resize(chunk.n, 4*units)
		}
		p.input.Apply(s.gates.RowRange(chunk.first-origin, chunk.n), x.RowRange(chunk.first, chunk.n))

		for ; step < end; step++ {
			now, before := layout.span(step, backwards), layout.span(step-1, backwards)
			continued := min(now.n, before.n)
			gates := s.gates.RowRange(now.first-origin, continued)
			kernel.Mul(gates, gates, y.RowRange(before.first, continued), &p.recurrent)
			for i := range now.n {
				row := now.first + i
				kernel.Cell(s.cells.Row(row), y.Row(row), s.gates.Row(row-origin), s.previousCell(before, i))
			}
		}
	}
}

func (s *LSTMState) previousCell(before span, sentence int) []float32 {
	if sentence < before.n {
		return s.cells.Row(before.first + sentence)
	}
	return s.zero
}
