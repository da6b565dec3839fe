package train

import (
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

func TestExplorationStartsInTheSecondEpoch(t *testing.T) {
	losses := func(explore float64) [2]float64 {
		r := tinyRecipe()
		r.Explore, r.Epochs, r.Rate = explore, 2, 0.001
		trainer := tinyTrainer(r)
		return [2]float64{trainer.lossOfEpoch(1), trainer.lossOfEpoch(2)}
	}
	if never, always := losses(0), losses(1); never[0] != always[0] || never[1] == always[1] {
		t.Errorf("losses %v without exploring, %v with", never, always)
	}
}

// The toy verb has a subject on its left and an object on its right, which
// arc-standard may attach in either order.
func TestOnlyTheHybridOracleTeachesAndFollowsSeveralPaths(t *testing.T) {
	for kind, want := range map[recipe.Oracle]bool{recipe.Static: false, recipe.Hybrid: true} {
		r := tinyRecipe()
		r.System, r.Oracle, r.Loss, r.Variants, r.PathLabels = transition.ArcStandard, kind, recipe.Uniform, 0, true
		s, sentences := readyShard(tinyTrainer(r))
		moves, labels := s.loss.Tasks[0], s.loss.Tasks[s.net.LabelHead()]
		s.forward(sentences, true)
		path, arcs := slices.Clone(moves.Examples), slices.Clone(labels.Examples)
		s.forward(sentences, true)
		varies, labelsVary := !slices.Equal(path, moves.Examples), !slices.Equal(arcs, labels.Examples)
		ambiguous := slices.ContainsFunc(s.walkers[0].choices, func(c choice) bool { return c.correct&(c.correct-1) != 0 })
		if varies != want || labelsVary != want || ambiguous != want {
			t.Errorf("%s: paths vary %v, labels' configurations vary %v, several moves correct %v", kind, varies, labelsVary, ambiguous)
		}
	}
}

// The words form a chain from the first, but the third may hang from the first instead.
func TestASoftTargetForAHeadGivesBothDirectionsASecondMove(t *testing.T) {
	r := tinyRecipe()
	r.Oracle, r.Loss, r.SoftTargets, r.Variants = recipe.Static, recipe.Likelihood, true, 0
	s, sentences := readyShard(tinyTrainer(r))
	chain := sentence{softTargets: []softTarget{{3, softRelation, 0, 0.45}, {2, softHead, 1, 0.4}}}
	for head := range int32(5) {
		word := sentences[0].tokens[0]
		word.head = head
		chain.tokens = append(chain.tokens, word)
	}
	s.forward([]*sentence{&chain}, false)
	for direction, want := range [][]float32{{0, 0.4, 0.4, 0.4, 0, 0}, {0, 0, 0, 0.4, 0.4, 0.4}} {
		w := &s.walkers[direction]
		if !slices.Equal(w.secondShares, want) {
			t.Errorf("direction %d: softTargets %v, want %v", direction, w.secondShares, want)
		}
		forks := slices.DeleteFunc(slices.Clone(w.choices), func(c choice) bool { return c.second&c.correct != 0 })
		if len(forks) != 1 || forks[0].share != 0.4 || forks[0].second == 0 {
			t.Errorf("direction %d: the two trees part at %+v", direction, forks)
		}
	}
}

// In a projective tree, the arcs of the path are the gold ones.
func TestPathLabelsDescribeTheGoldArcs(t *testing.T) {
	arcs := func(alongPath bool) (all [][3]int32) {
		r := tinyRecipe()
		r.System, r.Oracle, r.Loss, r.Variants, r.PathLabels = transition.ArcStandard, recipe.Hybrid, recipe.Uniform, 0, alongPath
		s, sentences := readyShard(tinyTrainer(r))
		s.forward(sentences, false)
		for _, example := range s.loss.Tasks[s.net.LabelHead()].Examples {
			all = append(all, [3]int32{example[0], example[1], example[3]})
		}
		return all
	}
	if !slices.Equal(arcs(true), arcs(false)) {
		t.Error("the labels' heads, dependents or signed lengths differ")
	}
}

func TestEachParserHasUnitsOfItsOwnInTheLSTMThatLooksAhead(t *testing.T) {
	r := tinyRecipe()
	r.OwnUnits = 5
	trainer := tinyTrainer(r)
	trainer.lossOfEpoch(1)
	n := must(trainer.draft()).Networks[0]
	weights := ops.Values(n.Projection.Linear.W)
	reads := func(head, row int) bool {
		slots := n.Heads[head].Slots
		return slices.ContainsFunc(weights.Row(row)[slots.First:][:slots.Count*slots.Width], func(w float32) bool { return w != 0 })
	}
	for head, want := range map[int][2]bool{spagomodel.LeftToRight: {false, true}, spagomodel.RightToLeft: {true, false}, n.LabelHead(): {true, true}} {
		for unit := range r.Units {
			if unit == r.OwnUnits {
				want = [2]bool{true, true}
			}
			if got := [2]bool{reads(head, unit), reads(head, weights.Rows/2+unit)}; got != want {
				t.Fatalf("head %d reads unit %d of the forward and the backward LSTM: %v, want %v", head, unit, got, want)
			}
		}
	}
}
