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

// recur adds the outputs of the step before to the gates of the sentences that had one.
func (p *PackedLSTM) recur(gates, y kernel.Matrix, before span, previous *kernel.Factor) {
	gates = gates.RowRange(0, min(gates.Rows, before.n))
	previous.Set(y.RowRange(before.first, gates.Rows), &p.recurrent.forward)
	previous.Mul(gates, gates, 0, &p.recurrent.forward)
}
