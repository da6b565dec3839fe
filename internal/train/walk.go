package train

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A walker parses in one direction under the oracle, and records each choice on the way.
type walker struct {
	choices  []choice // by example
	features spagomodel.FeatureExtractor
	gold     pathOracle
	// second follows the heads that a labelling model liked second best. secondShares
	// has, by position, the largest share of such an arc that touches the word.
	second       pathOracle
	secondShares []float32
}

// A pathOracle is an oracle with its own copy of the configuration.
type pathOracle struct {
	tree, mirrored transition.Tree
	config         transition.Config
	oracle         oracle.Oracle
}

// start turns g.tree into a direction's numbering.
func (g *pathOracle) start(system transition.System, direction int) {
	if direction == spagomodel.RightToLeft {
		g.tree, g.mirrored = g.tree.Mirror(g.mirrored), g.tree
	}
	g.config.Reset(system, len(g.tree)-1)
	g.oracle.Reset(system, g.tree)
}

// walkBatch gives examples to a head of moves. The first also describes the arcs
// for the head of labels.
func (w *walker) walkBatch(s *shard, head int, projection *kernel.Matrix, explore bool) {
	direction := s.net.Directions[head]
	w.choices, w.features.Distances = w.choices[:0], s.recipe.Distances
	for i := range s.instances {
		w.features.Reset(&s.batch, i, direction)
		w.gold.tree = s.instances[i].tree(w.gold.tree)
		w.followSecondHeads(s.instances[i].softTargets, s.recipe.System, direction)
		w.gold.start(s.recipe.System, direction)
		if head == 0 {
			w.features.Arcs(s.loss.Tasks[s.net.LabelHead()].Examples, w.gold.tree)
		}
		if !s.instances[i].rehearsed {
			w.walk(s, head, projection, explore)
		}
	}
}

// followSecondHeads starts an oracle for the tree in which each word that has a soft target
// for its head hangs on the runner-up. Without such a word, it leaves secondShares empty.
func (w *walker) followSecondHeads(softTargets []softTarget, system transition.System, direction int) {
	w.secondShares = w.secondShares[:0]
	if !slices.ContainsFunc(softTargets, func(d softTarget) bool { return d.column == softHead }) {
		return
	}
	w.second.tree = append(w.second.tree[:0], w.gold.tree...)
	w.secondShares = append(w.secondShares, make([]float32, len(w.gold.tree))...)
	for _, d := range softTargets {
		if d.column == softHead {
			word := int(d.word) + 1
			w.second.tree[word] = int(d.alternative)
			for _, position := range [...]int{word, w.gold.tree[word], int(d.alternative)} {
				w.secondShares[position] = max(w.secondShares[position], d.share)
			}
		}
	}
	w.second.start(system, direction)
	if direction == spagomodel.RightToLeft {
		slices.Reverse(w.secondShares[1:])
	}
}

// walk parses one sentence, and adds an example for each configuration that has a choice of moves.
func (w *walker) walk(s *shard, head int, projection *kernel.Matrix, explore bool) {
	r, task, c, o := s.recipe, s.loss.Tasks[head], &w.gold.config, &w.gold.oracle
	for legal := c.Legal(); legal != 0; legal = c.Legal() {
		move := o.Static(c)
		if legal != move.Set() {
			focus := c.Focus()
			example, chosen := w.features.Move(focus), choice{legal: legal, correct: o.Correct(c)}
			switch r.Oracle {
			case recipe.Static:
				chosen.correct = move.Set()
			case recipe.Hybrid:
				draws := transition.Scores{s.rng.Float32(), s.rng.Float32(), s.rng.Float32()}
				move = draws.Best(chosen.correct)
			case recipe.Dynamic:
				scores := s.packed.Moves[head].Score(projection, example)
				move = scores.Best(chosen.correct)
				if explore && s.rng.Float64() < r.Explore {
					move = scores.Best(legal)
				}
			}
			if len(w.secondShares) > 0 {
				chosen.second, chosen.share = w.second.oracle.Correct(&w.second.config), w.secondShares[focus.S0]
			}
			task.Examples, w.choices = append(task.Examples, example), append(w.choices, chosen)
		}
		if r.PathLabels && head == 0 && move != transition.Shift {
			from, dependent := c.Arc(move)
			s.loss.Tasks[s.net.LabelHead()].Examples[w.features.Row(dependent)] = w.features.Arc(from, dependent, c.Focus().B0)
		}
		o.Apply(c, move)
		if len(w.secondShares) > 0 {
			w.second.oracle.Apply(&w.second.config, move)
		}
	}
}
