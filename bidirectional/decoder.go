// Package bidirectional decodes a left-to-right and a right-to-left transition
// parser jointly, after Yuan, Jiang and Tu, "Bidirectional Transition-Based
// Dependency Parsing" (AAAI 2019).
package bidirectional

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A Decoder holds the scratch memory for decoding one sentence at a time. The
// zero value is ready to use.
type Decoder struct {
	parsers     [2]parser
	trees       []transition.Tree  // the distinct trees of this sentence
	pairs       [][2]int           // each round's two trees, as indices
	alone       [2]transition.Tree // the result of a single direction
	multipliers multipliers
}

// A Result is a decoded sentence.
type Result struct {
	Tree      transition.Tree // projective; valid until the next Decode
	Rounds    int
	Converged bool // the last round's two trees were equal
}

// Decode parses a sentence of n ≥ 1 words. The right-to-left scorer is asked in
// its own numbering, in which word 1 is the last. The scorer that a
// single-direction method does not use may be nil.
func (d *Decoder) Decode(system transition.System, n int, l2r, r2l transition.Scorer, s Settings) Result {
	d.parsers[0].reset(system, n, l2r, false)
	d.parsers[1].reset(system, n, r2l, true)
	d.trees, d.pairs = d.trees[:0], d.pairs[:0]
	switch s.Method {
	case L2R, R2L:
		tree, _ := d.parsers[s.Method-L2R].run(&bias{}, false)
		i := d.intern(tree)
		d.alone = [2]transition.Tree{}
		d.alone[s.Method-L2R] = d.trees[i]
		return Result{Tree: d.trees[i], Rounds: 1}
	case Vanilla:
		s.Rounds = 1
	}

	var biases [2]bias
	var lastDual float32
	rises := 0
	for round := 1; ; round++ {
		// Most sentences are settled by round 2 and need no dual value, so the others get
		// those of the first two rounds by running them again.
		needsDual := round > 2 && round < s.Rounds
		y, termY := d.parsers[0].run(&biases[0], needsDual)
		z, termZ := d.parsers[1].run(&biases[1], needsDual)
		dual := termY + termZ
		pair := [2]int{d.intern(y), d.intern(z)}
		y, z = d.trees[pair[0]], d.trees[pair[1]]
		// Under DO alone, parsers that return to an earlier pair tend to swap
		// trees for ever. Under DD the multipliers still move them on.
		cycling := s.Method == DO && !s.Persist && slices.Contains(d.pairs, pair)
		d.pairs = append(d.pairs, pair)
		if pair[0] == pair[1] {
			return Result{Tree: y, Rounds: round, Converged: true}
		}
		if cycling || round >= s.Rounds {
			return Result{Tree: d.bestByJointScore(), Rounds: round}
		}

		if round == 2 {
			lastDual, dual = d.dual(&[2]bias{}), d.dual(&biases)
		}
		if round >= 2 && dual > lastDual {
			rises++
		}
		lastDual = dual
		decay := 1 / float32(rises+1)
		if s.Method.Rewards() {
			biases[0].guide, biases[0].reward = z, s.Reward*decay
			biases[1].guide, biases[1].reward = y, s.Reward*decay
		}
		if s.Method.Penalises() {
			if round == 1 {
				d.multipliers.reset(n)
			}
			d.multipliers.update(y, z, float32(s.Step*decay))
			biases[0].last, biases[0].multipliers, biases[0].sign = y, d.multipliers, 1
			biases[1].last, biases[1].multipliers, biases[1].sign = z, d.multipliers, -1
		}
	}
}

// dual returns the dual value of a round with these biases.
func (d *Decoder) dual(biases *[2]bias) float32 {
	_, l2r := d.parsers[0].run(&biases[0], true)
	_, r2l := d.parsers[1].run(&biases[1], true)
	return l2r + r2l
}

// Unguided returns the trees that the two parsers found on their own for the
// sentence last decoded. That of a parser that did not run is nil.
func (d *Decoder) Unguided() (l2r, r2l transition.Tree) {
	if len(d.pairs) == 0 {
		return d.alone[0], d.alone[1]
	}
	return d.trees[d.pairs[0][0]], d.trees[d.pairs[0][1]]
}

// intern returns the index of tree in d.trees, adding a copy if it is new.
func (d *Decoder) intern(tree transition.Tree) int {
	for i, seen := range d.trees {
		if slices.Equal(seen, tree) {
			return i
		}
	}
	i := len(d.trees)
	d.trees = slices.Grow(d.trees, 1)[:i+1]
	d.trees[i] = append(d.trees[i][:0], tree...)
	return i
}

func (d *Decoder) bestByJointScore() transition.Tree {
	best, bestScore := 0, float32(0)
	for i, tree := range d.trees {
		score := d.parsers[0].force(tree, nil) + d.parsers[1].force(tree, nil)
		if i == 0 || score > bestScore {
			best, bestScore = i, score
		}
	}
	return d.trees[best]
}

// Support is how far one parser believes in one word's attachment: sums of
// log-probabilities over the moves that force it through a tree.
type Support struct {
	Attach float32 // the move that gives the word its head
	Shift  float32 // the move that puts it on the stack
	Wait   float32 // the moves that leave it unattached though they could attach it
	Adopt  float32 // the moves that give it dependents
}

// Explain fills l2r and r2l, which are indexed like tree, with each parser's
// support for a projective tree of the sentence last decoded jointly.
func (d *Decoder) Explain(tree transition.Tree, l2r, r2l []Support) {
	for i, support := range [][]Support{l2r, r2l} {
		clear(support)
		d.parsers[i].force(tree, support)
	}
	slices.Reverse(r2l[1:len(tree)])
}
