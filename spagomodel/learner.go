package spagomodel

import (
	"math/rand/v2"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A learner trains one direction's network, a batch at a time.
type learner struct {
	direction int
	card      *card.Card
	net       *network
	rng       *rand.Rand
	optimizer *ops.Optimizer

	embedding  ops.EmbeddingOp
	dropouts   []ops.DropoutOp // before each layer, and after the last
	layers     []ops.BiLSTMOp
	projection ops.ProjectionOp
	loss       ops.LossOp

	batch   batch
	targets []target // by row
	choices []choice // by move example
	view    view
	moves   moveClassifier
	config  transition.Config
	oracle  oracle.Oracle
}

func newLearner(direction int, c *card.Card, words *lexicon.Lexicon) *learner {
	r := &c.Recipe
	rng, work := rand.New(rand.NewPCG(r.Seed, uint64(direction))), &ops.Workspace{}
	if r.Rounded {
		work.Precision = kernel.Training
	}
	net := newNetwork(ops.Random(rng), c, words)
	l := &learner{
		direction: direction, card: c, net: net, rng: rng,
		optimizer:  ops.NewOptimizer(net, r.Beta2, r.WeightDecay),
		embedding:  ops.EmbeddingOp{Params: net.Embedding, Work: work},
		dropouts:   []ops.DropoutOp{{Dropout: ops.NewDropout(r.InputDropout, rng)}},
		projection: ops.ProjectionOp{Params: net.Projection, Work: work},
		loss:       ops.LossOp{Work: work},
		batch:      batch{reader: lexicon.Reader{Lexicon: words}, readsUPOS: r.Reads(recipe.UPOS)},
	}
	for _, layer := range net.Layers {
		dropout := ops.NewDropout(r.WeightDropout, rng)
		l.layers = append(l.layers, ops.BiLSTMOp{Params: layer, Work: work, WeightDropout: [2]ops.Dropout{dropout, dropout}})
		l.dropouts = append(l.dropouts, ops.DropoutOp{Dropout: ops.NewDropout(r.Dropout, rng)})
	}
	criteria := [headKinds]func(int, []float32, []float32) float32{l.moveCriterion, l.labelCriterion, l.tagCriterion}
	for kind, head := range net.Heads {
		l.loss.Tasks = append(l.loss.Tasks, &ops.Task{Head: head, Dropout: ops.NewDropout(r.HeadDropout, rng), Criterion: criteria[kind]})
	}
	return l
}

// step learns from lessons, sorted longest first, and returns their loss.
func (l *learner) step(lessons []*lesson, rate float64, explore bool) (float64, error) {
	loss := l.forward(lessons, explore)
	if err := ag.Backward(loss); err != nil {
		return 0, err
	}
	l.optimizer.Step(rate)
	l.optimizer.StepRows(l.net.Embedding.Forms, &l.embedding.DForms)
	l.optimizer.StepRows(l.net.Embedding.Tags, &l.embedding.DTags)
	return loss.Item().F64(), nil
}

func (l *learner) forward(lessons []*lesson, explore bool) mat.Tensor {
	l.show(lessons)
	x := l.embedding.Apply(&l.batch.inputs)
	for i := range l.layers {
		y := l.layers[i].Apply(l.dropouts[i].Apply(x), &l.batch.layout)
		if l.net.addsInput(i) {
			y = ag.Add(y, x)
		}
		x = y
	}
	x = l.projection.Apply(l.dropouts[len(l.layers)].Apply(x))

	projection, tasks, rows := ops.Values(x), l.loss.Tasks, l.batch.layout.Rows()
	l.moves.pack(l.net.Heads[moveHead])
	l.choices, tasks[moveHead].Examples = l.choices[:0], tasks[moveHead].Examples[:0]
	tasks[labelHead].Examples = resized(tasks[labelHead].Examples, rows)
	for s, lesson := range lessons {
		l.view.reset(&l.batch.layout, s, len(lesson.words), l.direction)
		l.view.labelExamples(tasks[labelHead].Examples, lesson.trees[l.direction])
		l.walk(&projection, lesson.trees[l.direction], explore)
	}
	tasks[tagHead].Examples = tasks[tagHead].Examples[:0]
	for row, t := range l.targets {
		if t.upos >= 0 || t.xpos >= 0 {
			tasks[tagHead].Examples = append(tasks[tagHead].Examples, ops.Example{int32(row)})
		}
	}
	return l.loss.Apply(x)
}

// vectorDropout is the chance that a word hidden by word dropout loses its
// pretrained vector too.
const vectorDropout = 0.2

// show fills the batch, hiding some words and tags.
func (l *learner) show(lessons []*lesson) {
	b := &l.batch
	b.lengths = b.lengths[:0]
	for _, lesson := range lessons {
		b.lengths = append(b.lengths, len(lesson.words))
	}
	b.reset()
	l.targets = append(l.targets[:0], make([]target, b.layout.Rows())...)
	for s, lesson := range lessons {
		shown := l.chooseTags()
		for i := range lesson.words {
			w, row := &lesson.words[i], b.layout.Row(s, i)
			input := &b.inputs.Words[row]
			input.Forms = append(input.Forms[:0], w.forms...)
			hidden := l.rng.Float64() < w.dropout
			if hidden {
				input.Forms[0] = b.reader.Unknown()
			}
			if !hidden || l.rng.Float64() >= vectorDropout {
				b.setVector(row, w.vector)
			}
			l.showTags(row, w, shown)
		}
	}
}

// shownTags says which columns a sentence keeps, and for what share of its words.
type shownTags struct {
	upos, xpos, feats bool
	share             float64
}

// chooseTags mixes the kinds of input that corpora have, so that one model
// serves them all: mostly no tags, UPOS alone, or every column.
func (l *learner) chooseTags() shownTags {
	hide := l.card.Recipe.HideTags
	if l.rng.Float64() < hide {
		return shownTags{}
	}
	coin := func() bool { return l.rng.IntN(2) == 0 }
	switch kind := l.rng.Float64(); {
	case hide == 0 || kind < 0.35:
		return shownTags{true, true, true, 1}
	case kind < 0.8:
		return shownTags{upos: true, share: 1}
	case kind < 0.92:
		return shownTags{coin(), coin(), coin(), 1}
	}
	return shownTags{true, coin(), coin(), l.rng.Float64()}
}

// showTags gives the network some of a word's tags and makes it guess the rest.
func (l *learner) showTags(row int, w *lessonWord, shown shownTags) {
	if shown.share < 1 && l.rng.Float64() >= shown.share {
		shown = shownTags{}
	}
	given, t, r := w.Word, w.target, &l.card.Recipe
	if !shown.upos {
		given.UPOS = ""
	} else if r.Reads(recipe.UPOS) {
		t.upos = -1
	}
	if !shown.xpos {
		given.XPOS = ""
	} else {
		t.xpos = -1
	}
	if !shown.feats {
		given.Feats = ""
	}
	l.batch.setTags(row, &given)
	l.targets[row] = t
}

// walk parses one sentence under the oracle and records each choice on the way.
func (l *learner) walk(projection *kernel.Matrix, tree transition.Tree, explore bool) {
	r, task, c := &l.card.Recipe, l.loss.Tasks[moveHead], &l.config
	c.Reset(r.System, len(tree)-1)
	l.oracle.Reset(r.System, tree)
	for legal := c.Legal(); legal != 0; legal = c.Legal() {
		correct, move := l.oracle.Correct(c), l.oracle.Static(c)
		if legal != move.Set() {
			example := l.view.moveExample(c.Focus())
			switch r.Oracle {
			case recipe.Static:
				correct = move.Set()
			case recipe.Hybrid:
				move = l.anyOf(correct)
			case recipe.Dynamic:
				scores := l.moves.score(projection, example)
				if explore && l.rng.Float64() < r.Explore {
					move = scores.Best(legal)
				} else {
					move = scores.Best(correct)
				}
			}
			task.Examples, l.choices = append(task.Examples, example), append(l.choices, choice{legal, correct})
		}
		l.oracle.Apply(c, move)
	}
}

func (l *learner) anyOf(moves transition.Moves) transition.Move {
	lots := transition.Scores{l.rng.Float32(), l.rng.Float32(), l.rng.Float32()}
	return lots.Best(moves)
}

func (l *learner) moveCriterion(example int, scores, gradient []float32) float32 {
	return moveLoss(l.card.Recipe.Loss, l.choices[example], (*transition.Scores)(scores), gradient)
}

func (l *learner) labelCriterion(row int, scores, gradient []float32) float32 {
	t, classes := l.targets[row], &l.card.Classes
	return groupLoss(scores, gradient, 0, len(classes.Deprels), t.deprel) +
		groupLoss(scores, gradient, len(classes.Deprels), 1+len(classes.Lifts), t.lift)
}

func (l *learner) tagCriterion(example int, scores, gradient []float32) float32 {
	t, classes := l.targets[l.loss.Tasks[tagHead].Examples[example][0]], &l.card.Classes
	return groupLoss(scores, gradient, 0, len(classes.UPOS), t.upos) +
		groupLoss(scores, gradient, len(classes.UPOS), len(classes.XPOS), t.xpos)
}

// groupLoss is the cross-entropy among n of the classes, starting at first.
func groupLoss(scores, gradient []float32, first, n int, want int32) float32 {
	if want < 0 {
		return 0
	}
	return ops.CrossEntropy(scores[first:][:n], gradient[first:], int(want))
}
