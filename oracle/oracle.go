// Package oracle tells a transition parser which moves lead to a given tree,
// and turns non-projective trees into ones that it can reach.
package oracle

import "github.com/conllu-parse/conllu-parse/internal/transition"

// An Oracle follows one configuration through a sentence and answers in
// constant time a move. It is ready after Reset.
type Oracle struct {
	system transition.System
	words  []word
	gold   transition.Tree
}

// word counts a word's gold dependents that are still unattached.
type word struct {
	inBuffer, onStack int32
	stacked           bool // the word itself is on the stack
}

// Reset aims the oracle at a projective tree, from the initial configuration.
func (o *Oracle) Reset(system transition.System, gold transition.Tree) {
	o.system, o.gold = system, gold
	o.words = append(o.words[:0], make([]word, len(gold))...)
	for _, head := range gold[1:] {
		o.words[head].inBuffer++
	}
}

// Apply makes a legal move in c. All of c's moves must go through it.
func (o *Oracle) Apply(c *transition.Config, m transition.Move) {
	if m == transition.Shift {
		b0 := c.Focus().B0
		o.words[b0].stacked = true
		o.words[o.gold[b0]].inBuffer--
		o.words[o.gold[b0]].onStack++
	} else {
		_, dependent := c.Arc(m)
		o.words[dependent].stacked = false
		o.words[o.gold[dependent]].onStack--
	}
	c.Apply(m)
}

// Correct returns the legal moves after which the most gold arcs remain
// possible. There is at least one until the tree is finished.
//
// For arc-hybrid this is the dynamic oracle, exact in every configuration. For
// arc-standard it is Ren and Sun's hybrid oracle, exact while no mistake has
// been made and an approximation afterwards.
func (o *Oracle) Correct(c *transition.Config) transition.Moves {
	legal := c.Legal()
	if legal&(legal-1) == 0 {
		return legal
	}
	if o.system == transition.ArcStandard {
		return o.hybrid(c.Focus(), legal)
	}
	return o.dynamic(c.Focus(), legal)
}

// Static returns the one move of the standard oracle, which attaches each word
// as early as it can.
func (o *Oracle) Static(c *transition.Config) transition.Move {
	eagerness := transition.Scores{transition.Left: 2, transition.Right: 1}
	return eagerness.Best(o.Correct(c))
}

// hybrid is Ren and Sun's Algorithm 1. Both s0 and s1 are words.
func (o *Oracle) hybrid(f transition.Focus, legal transition.Moves) transition.Moves {
	awaitsRight := o.words[f.S0].inBuffer > 0
	switch {
	case o.gold[f.S1] == f.S0 && awaitsRight:
		return transition.Left.Set() | transition.Shift.Set()
	case o.gold[f.S1] == f.S0:
		return transition.Left.Set()
	case o.gold[f.S0] == f.S1 && !awaitsRight:
		return transition.Right.Set()
	case legal.Has(transition.Shift):
		return transition.Shift.Set()
	}
	return legal
}

// dynamic counts the gold arcs that each move loses. Both s0 and b0 are words.
func (o *Oracle) dynamic(f transition.Focus, legal transition.Moves) transition.Moves {
	shift := o.words[f.B0].onStack
	// Only the word at the bottom of the stack can become the root.
	if head := o.gold[f.B0]; head == transition.Root || head != f.S0 && o.words[head].stacked {
		shift++
	}
	left, right := o.words[f.S0].inBuffer, o.words[f.S0].inBuffer
	head := o.gold[f.S0]
	if head == f.S1 || head > f.B0 || head == transition.Root && f.S1 == transition.None {
		left++
	}
	if head >= f.B0 {
		right++
	}
	costs := [...]int32{transition.Shift: shift, transition.Left: left, transition.Right: right}
	least := min(shift, left)
	if legal.Has(transition.Right) {
		least = min(least, right)
	}
	var cheapest transition.Moves
	for m, cost := range costs {
		if cost == least {
			cheapest |= transition.Move(m).Set()
		}
	}
	return cheapest & legal
}
