package ops

import (
	"math"
	"math/rand/v2"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// tableDeviation is small because a word's vector sums about ten rows.
const tableDeviation = 0.2

// Random starts weights with a variance of one over their inputs, forget gates
// open, and other biases at zero.
func Random(rng *rand.Rand) Source {
	return func(s Spec) *nn.Param {
		var m kernel.Matrix
		m.Resize(s.Shape())
		rows, cols := unpadded(s.Rows), unpadded(s.Cols)
		switch s.Kind {
		case GateBias:
			for _, j := range cols[s.Cols[0]:][:s.Cols[1]] {
				m.Data[j] = 1
			}
		case Weight, Table:
			deviation := tableDeviation
			if s.Kind == Weight {
				deviation = 1 / math.Sqrt(float64(len(rows)))
			}
			for _, i := range rows {
				for _, j := range cols {
					m.Row(i)[j] = float32(deviation * rng.NormFloat64())
				}
			}
		}
		return NewParam(m)
	}
}

// unpadded lists the indices that are not padding.
func unpadded(blocks []int) []int {
	var indices []int
	for b, n := range blocks {
		start := PaddedSum(blocks[:b])
		for i := range n {
			indices = append(indices, start+i)
		}
	}
	return indices
}
