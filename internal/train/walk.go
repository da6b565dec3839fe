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
	gold     guide
	// second follows the heads that a labelling model liked second best, and doubts
	// has, by position, the largest share of such an arc that touches the word.
	second guide
	doubts []float32
}

// A guide is an oracle with its own copy of the configuration.
type guide struct {
	tree, mirrored transition.Tree
	config         transition.Config
	oracle         oracle.Oracle
}

// start turns g.tree into a direction's numbering.
func (g *guide) start(system transition.System, direction int) {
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
		w.noteDoubts(s.instances[i].doubts, s.recipe.System, direction)
		if w.gold.start(s.recipe.System, direction); head == 0 {
			w.features.Arcs(s.loss.Tasks[s.net.LabelHead()].Examples, w.gold.tree)
		}
		w.walk(s, head, projection, explore)
	}
}

func (w *walker) noteDoubts(doubts []doubt, system transition.System, direction int) {
	w.doubts = w.doubts[:0]
	if !slices.ContainsFunc(doubts, func(d doubt) bool { return d.column == headDoubt }) {
		return
	}
	w.second.tree = append(w.second.tree[:0], w.gold.tree...)
	w.doubts = append(w.doubts, make([]float32, len(w.gold.tree))...)
	for _, d := range doubts {
		if d.column == headDoubt {
			word := int(d.word) + 1
			w.second.tree[word] = int(d.alternative)
			for _, position := range [...]int{word, w.gold.tree[word], int(d.alternative)} {
				w.doubts[position] = max(w.doubts[position], d.share)
			}
		}
	}
	if w.second.start(system, direction); direction == spagomodel.RightToLeft {
		slices.Reverse(w.doubts[1:])
	}
}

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
				lots := transition.Scores{s.rng.Float32(), s.rng.Float32(), s.rng.Float32()}
				move = lots.Best(chosen.correct)
			case recipe.Dynamic:
				scores := s.packed.Moves[head].Score(projection, example)
				if move = scores.Best(chosen.correct); explore && s.rng.Float64() < r.Explore {
					move = scores.Best(legal)
				}
			}
			if len(w.doubts) > 0 {
				chosen.second, chosen.share = w.second.oracle.Correct(&w.second.config), w.doubts[focus.S0]
			}
			task.Examples, w.choices = append(task.Examples, example), append(w.choices, chosen)
		}
		if r.PathLabels && head == 0 && move != transition.Shift {
			from, dependent := c.Arc(move)
			s.loss.Tasks[s.net.LabelHead()].Examples[w.features.Row(dependent)] = w.features.Arc(from, dependent, c.Focus().B0)
		}
		if o.Apply(c, move); len(w.doubts) > 0 {
			w.second.oracle.Apply(&w.second.config, move)
		}
	}
}
