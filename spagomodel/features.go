package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A FeatureExtractor describes the configurations and arcs of one sentence of a
// batch, as one direction reads it, by rows of the projection.
type FeatureExtractor struct {
	Distances bool // as in the recipe

	rows  []int32 // of None, Root, the words, and None again
	edges []int
}

// Reset turns to a sentence.
func (x *FeatureExtractor) Reset(b *Batch, sentence, direction int) {
	none, length := int32(b.Layout.Rows()), b.Lengths[sentence]
	x.rows = append(x.rows[:0], none, none+1)
	for i := range length {
		if direction == RightToLeft {
			i = length - 1 - i
		}
		x.rows = append(x.rows, int32(b.Layout.Row(sentence, i)))
	}
	x.rows = append(x.rows, none)
}

// Row returns the row of a position.
func (x *FeatureExtractor) Row(position int) int32 { return x.rows[position-transition.None] }

// wordRows returns the rows of the words, in the order of reading.
func (x *FeatureExtractor) wordRows() []int32 { return x.rows[ExtraRows : len(x.rows)-1] }

// distanceClasses is indexed by distance, up to its end. Saved models depend on it.
var distanceClasses = [...]int32{0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 7}

const (
	distances     = 8
	moveDistances = distances * distances // from s1 to s0, and from s0 to b0
	arcDistances  = 2 * distances         // leftwards and rightwards
)

// distance returns 0 unless both positions are words and in order.
func distance(left, right int) int32 {
	if left <= transition.Root {
		return 0
	}
	return distanceClasses[min(max(right-left, 0), len(distanceClasses)-1)]
}

// distancesOf returns a configuration's row of a move classifier's offsets.
func distancesOf(f transition.Focus) int32 {
	return distance(f.S1, f.S0)*distances + distance(f.S0, f.B0)
}

// Move describes a configuration.
func (x *FeatureExtractor) Move(f transition.Focus) ops.Example {
	last := x.Row(f.S2)
	if x.Distances {
		last = distancesOf(f)
	}
	return ops.Example{x.Row(f.S1), x.Row(f.S0), x.Row(f.B0), last}
}

// Arc describes an arc that is made while next is first in the buffer.
func (x *FeatureExtractor) Arc(head, dependent, next int) ops.Example {
	length := distance(head, dependent)
	if head > dependent {
		length = distances + distance(dependent, head)
	}
	return ops.Example{x.Row(head), x.Row(dependent), x.Row(next), length}
}

// Arcs describes each arc of a projective tree, at its dependent's row, as the
// standard oracle of arc-standard makes it.
func (x *FeatureExtractor) Arcs(byRow []ops.Example, tree transition.Tree) {
	x.edges = append(x.edges[:0], make([]int, len(tree))...) // each subtree's last word
	for d := len(tree) - 1; d > 0; d-- {
		head := tree[d]
		x.edges[d] = max(x.edges[d], d)
		if head < d {
			x.edges[head] = max(x.edges[head], x.edges[d])
		}
		byRow[x.Row(d)] = x.Arc(head, d, max(head, x.edges[d])+1)
	}
}
