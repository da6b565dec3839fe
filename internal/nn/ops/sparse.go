package ops

import (
	"iter"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// A SparseGradient holds the gradient of the table rows that a batch touched.
// spago's own gradients are dense, which would cost a whole table every step.
type SparseGradient struct {
	width  int
	ids    []int32
	values []float32
	places []int32 // for each row of the table, 1 plus its index in ids, or 0
}

// Rows yields each touched row's number and gradient.
func (g *SparseGradient) Rows() iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		for i, id := range g.ids {
			if !yield(int(id), g.values[i*g.width:][:g.width]) {
				return
			}
		}
	}
}

// Merge adds another gradient of the same table to g.
func (g *SparseGradient) Merge(other *SparseGradient) {
	for id, gradient := range other.Rows() {
		g.add(int32(id), gradient)
	}
}

func (g *SparseGradient) reset(table kernel.Matrix) {
	if g.places == nil {
		g.width, g.places = table.Cols, make([]int32, table.Rows)
	}
	for _, id := range g.ids {
		g.places[id] = 0
	}
	g.ids, g.values = g.ids[:0], g.values[:0]
}

func (g *SparseGradient) add(id int32, gradient []float32) {
	if place := int(g.places[id]); place > 0 {
		kernel.Add(g.values[(place-1)*g.width:][:g.width], gradient)
		return
	}
	g.ids, g.values = append(g.ids, id), append(g.values, gradient...)
	g.places[id] = int32(len(g.ids))
}
