package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A view is one sentence of a batch as one direction reads it. It turns that
// direction's positions into rows of the projection.
type view struct {
	rows  []int32 // of None, Root, the words, and None again
	edges []int
}

func (v *view) reset(layout *ops.Layout, sentence, length, direction int) {
	none := int32(layout.Rows())
	v.rows = append(v.rows[:0], none, none+1)
	for i := range length {
		if direction == rightToLeft {
			i = length - 1 - i
		}
		v.rows = append(v.rows, int32(layout.Row(sentence, i)))
	}
	v.rows = append(v.rows, none)
}

func (v *view) row(position int) int32 { return v.rows[position-transition.None] }

func (v *view) moveExample(f transition.Focus) ops.Example {
	return ops.Example{v.row(f.S1), v.row(f.S0), v.row(f.B0), v.row(f.S2)}
}

// labelExamples describes each arc of a projective tree, at its dependent's
// row: the head, the dependent, and the word that is b0 when the standard
// oracle of arc-standard makes the arc.
func (v *view) labelExamples(byRow []ops.Example, tree transition.Tree) {
	v.edges = append(v.edges[:0], make([]int, len(tree))...) // each subtree's last word
	for d := len(tree) - 1; d > 0; d-- {
		head := tree[d]
		v.edges[d] = max(v.edges[d], d)
		if head < d {
			v.edges[head] = max(v.edges[head], v.edges[d])
		}
		byRow[v.row(d)] = ops.Example{v.row(head), v.row(d), v.row(max(head, v.edges[d]) + 1)}
	}
}
