package oracle

import (
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// search tries every way to finish a path. It returns the most gold arcs that
// any of them makes, and calls visit at each configuration on the way with the
// moves that keep that many within reach.
func search(system transition.System, gold transition.Tree, path []transition.Move, visit func(o *Oracle, c *transition.Config, best transition.Moves, most int)) int {
	var c transition.Config
	var o Oracle
	c.Reset(system, len(gold)-1)
	o.Reset(system, gold)
	for _, m := range path {
		o.Apply(&c, m)
	}
	most := 0
	if c.Legal() == 0 {
		for d := 1; d < len(gold); d++ {
			if c.Tree()[d] == gold[d] {
				most++
			}
		}
		return most
	}
	var best transition.Moves
	for m := transition.Shift; m <= transition.Right; m++ {
		if !c.Legal().Has(m) {
			continue
		}
		right := search(system, gold, append(slices.Clip(path), m), visit)
		if right > most {
			most, best = right, 0
		}
		if right == most {
			best |= m.Set()
		}
	}
	visit(&o, &c, best, most)
	return most
}

func TestOraclesMatchExhaustiveSearch(t *testing.T) {
	rng := toy.Rand(1)
	for trial := range 60 {
		n := 1 + trial%6
		gold := Projectivize(toy.RandomTree(rng, n))
		for _, system := range []transition.System{transition.ArcHybrid, transition.ArcStandard} {
			most := search(system, gold, nil, func(o *Oracle, c *transition.Config, best transition.Moves, most int) {
				got := o.Correct(c)
				exact := system == transition.ArcHybrid || most == n
				if exact && got != best || got == 0 || got&^c.Legal() != 0 || !got.Has(o.Static(c)) {
					t.Fatalf("%v, tree %v, at %+v: moves %03b, want %03b", system, gold, c.Focus(), got, best)
				}
			})
			if most != n {
				t.Fatalf("%v cannot reach %v", system, gold)
			}
		}
	}
}

func TestProjectivizeLiftsOnlyToAncestors(t *testing.T) {
	rng := toy.Rand(2)
	for range 200 {
		tree := toy.RandomTree(rng, 1+rng.IntN(15))
		lifted := Projectivize(tree)
		if !toy.IsTree(lifted) || crosses(lifted) || !crosses(tree) && !slices.Equal(tree, lifted) {
			t.Fatalf("%v became %v", tree, lifted)
		}
		for d := 1; d < len(tree); d++ {
			for w := tree[d]; w != lifted[d]; w = tree[w] {
				if w == transition.Root {
					t.Fatalf("%v became %v: word %d left its ancestors", tree, lifted, d)
				}
			}
		}
	}
}

func TestTheShortestArcIsLiftedFirst(t *testing.T) {
	// Lifting word 1 first would leave word 3 nothing to hang from but the root word.
	if got, want := Projectivize(transition.Tree{0, 4, 0, 1, 2}), (transition.Tree{0, 2, 0, 4, 2}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func crosses(tree transition.Tree) bool {
	for a := 1; a < len(tree); a++ {
		for b := 1; b < len(tree); b++ {
			if lo, hi := min(a, tree[a]), max(a, tree[a]); lo < min(b, tree[b]) && min(b, tree[b]) < hi && hi < max(b, tree[b]) {
				return true
			}
		}
	}
	return false
}

func TestDeprojectivizeUndoesALift(t *testing.T) {
	gold := transition.Tree{0, 2, 3, 0, 3, 2} // word 5 hangs from 2, across the root
	tree := Projectivize(gold)
	Deprojectivize(tree, []int{5}, func(_, candidate int) bool { return candidate == 2 })
	if !slices.Equal(tree, gold) || !slices.Equal(NonProjective(gold), []int{5}) {
		t.Errorf("got %v, want %v", tree, gold)
	}
}

func TestDeprojectivizeAlwaysLeavesATree(t *testing.T) {
	rng := toy.Rand(3)
	for range 500 {
		tree := toy.RandomTree(rng, 1+rng.IntN(12))
		var lifted []int
		for d := 1; d < len(tree); d++ {
			if tree[d] != transition.Root && rng.IntN(2) == 0 {
				lifted = append(lifted, d)
			}
		}
		Deprojectivize(tree, lifted, func(int, int) bool { return rng.IntN(3) == 0 })
		if !toy.IsTree(tree) {
			t.Fatalf("not a tree: %v", tree)
		}
	}
}
