package oracle

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// realTrees returns the dev sets of the English and Hungarian treebanks, made projective.
func realTrees(t *testing.T) (trees []transition.Tree) {
	root := os.Getenv("TEST_TREEBANKS")
	if root == "" {
		t.Skip("make test sets TEST_TREEBANKS if the treebanks are there")
	}
	paths, err := filepath.Glob(filepath.Join(root, "[eh][nu]_*", "*dev.conllu*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no dev sets in %s: %v", root, err)
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for s, err := range treebank.NewReader(file, path, treebank.Limits{}).All() {
			if err != nil {
				t.Fatal(err)
			}
			tree := transition.Tree{transition.Root}
			for _, w := range s.Words {
				tree = append(tree, w.Head)
			}
			trees = append(trees, Projectivize(tree))
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
	}
	return trees
}

func TestAnyCorrectPathBuildsARealTree(t *testing.T) {
	rng := toy.Rand(4)
	var c transition.Config
	var o Oracle
	for _, tree := range realTrees(t) {
		for _, gold := range []transition.Tree{tree, tree.Mirror(nil)} {
			for _, system := range []transition.System{transition.ArcHybrid, transition.ArcStandard} {
				c.Reset(system, len(gold)-1)
				for o.Reset(system, gold); c.Legal() != 0; {
					lots := transition.Scores{rng.Float32(), rng.Float32(), rng.Float32()}
					o.Apply(&c, lots.Best(o.Correct(&c)))
				}
				if !slices.Equal(c.Tree(), gold) {
					t.Fatalf("%v made %v of %v", system, c.Tree(), gold)
				}
			}
		}
	}
}

// After the same mistakes, every way of following the dynamic oracle must end
// equally well, and one more mistake must end worse.
func TestTheDynamicOracleRecoversOnRealTrees(t *testing.T) {
	rng := toy.Rand(5)
	choose := func(among transition.Moves) transition.Move {
		lots := transition.Scores{rng.Float32(), rng.Float32(), rng.Float32()}
		return lots.Best(among)
	}
	var c transition.Config
	var o Oracle
	replay := func(gold transition.Tree, path []transition.Move) {
		c.Reset(transition.ArcHybrid, len(gold)-1)
		o.Reset(transition.ArcHybrid, gold)
		for _, m := range path {
			o.Apply(&c, m)
		}
	}
	rightAfter := func(gold transition.Tree, path []transition.Move) (right int) {
		for replay(gold, path); c.Legal() != 0; {
			o.Apply(&c, choose(o.Correct(&c)))
		}
		for d, head := range c.Tree() {
			if head == gold[d] {
				right++
			}
		}
		return right
	}
	for _, gold := range realTrees(t) {
		var path []transition.Move
		replay(gold, nil)
		for range rng.IntN(2 * (len(gold) - 1)) {
			path = append(path, choose(c.Legal()))
			o.Apply(&c, path[len(path)-1])
		}
		legal, correct := c.Legal(), o.Correct(&c)
		best := rightAfter(gold, path)
		for m := transition.Shift; m <= transition.Right; m++ {
			if !legal.Has(m) {
				continue
			}
			if right := rightAfter(gold, append(path, m)); right > best || (right == best) != correct.Has(m) {
				t.Fatalf("%v after %v: move %v gets %d arcs of %d, and the oracle allows %03b", gold, path, m, right, best, correct)
			}
		}
	}
}
