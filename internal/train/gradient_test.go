package train

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// unusedRow is the extra row of a Classifier's projection.
const unusedRow = spagomodel.EntitiesName + ".hidden.extra"

// TestGradients compares, for each parameter, the loss's slope along the
// computed gradient with that gradient's length; they are equal only if it has
// the right direction and size. A random direction then shows what it omits.
func TestGradients(t *testing.T) {
	// The hinge has kinks, which a numerical slope can straddle.
	for loss, tolerance := range map[recipe.Loss]float64{recipe.Likelihood: 0.02, recipe.Uniform: 0.02, recipe.Hinge: 0.04} {
		r := tinyRecipe()
		r.Loss, r.Oracle, r.Rounded, r.SoftTargets, r.EntityWeight = loss, recipe.Hybrid, false, true, 2
		trainer := tinyTrainer(r)
		s, sentences := readyShard(trainer)
		sentences[0].softTargets = []softTarget{{0, softHead, 4, 0.4}, {1, softRelation, 0, 0.3}, {1, softUPOS, 0, 0.2}}
		// Dropout stays on, with the same masks each time. The weight shows that the
		// loss passes on the gradient that it is given.
		forward := func() mat.Tensor {
			trainer.runAll(trainer.learners[0].packing)
			s.reseed()
			return ag.ProdScalar(s.forward(sentences, false), mat.Scalar[float32](0.5))
		}
		evaluate := func() float64 { return forward().Item().F64() }
		check(ag.Backward(forward()))
		rng, nouns := toy.Rand(2), spagomodel.BundlesName(slices.Index(s.model.Card.Classes.UPOS, "NOUN"))
		for _, p := range s.net.Params() {
			weights := ops.Values(p.Param)
			gradient := make([]float32, len(weights.Data))
			if p.Kind == ops.Table {
				for id, row := range s.tableGradient(p.Name).Rows() {
					copy(gradient[id*weights.Cols:], row)
				}
			} else {
				copy(gradient, ops.Gradient(p.Param).Data)
			}
			random := make([]float32, len(gradient))
			for i, w := range weights.Data {
				if w != 0 {
					random[i] = float32(rng.NormFloat64())
				}
			}
			length := math.Sqrt(dot(gradient, gradient))
			for _, direction := range [][]float32{gradient, random} {
				if size := math.Sqrt(dot(direction, direction)); size > 0 {
					got, want := dot(gradient, direction)/size, slope(weights.Data, direction, size, evaluate)
					if !(math.Abs(got-want) < tolerance*length+0.01) {
						t.Errorf("%s, %s: slope %g by backpropagation, %g numerically", loss, p.Name, got, want)
					}
				}
			}
			// Only nouns have more than one bundle to choose from.
			if length == 0 && p.Name != unusedRow && (!strings.HasPrefix(p.Name, "bundles") || strings.HasPrefix(p.Name, nouns)) {
				t.Errorf("%s: %s has no gradient", loss, p.Name)
			}
		}
	}
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func slope(weights, direction []float32, size float64, evaluate func() float64) float64 {
	const step = 7e-4
	saved := slices.Clone(weights)
	defer copy(weights, saved)
	at := func(distance float64) float64 {
		for i := range weights {
			weights[i] = saved[i] + float32(distance/size)*direction[i]
		}
		return evaluate()
	}
	return (at(step) - at(-step)) / (2 * step)
}

func TestLossesMatchTheirDefinitions(t *testing.T) {
	const all, shiftOrLeft transition.Moves = 0b111, 0b011
	scores := transition.Scores{2, 0, 1.5}
	total := math.Log(math.Exp(2) + 1 + math.Exp(1.5))
	for loss, want := range map[recipe.Loss]float64{
		recipe.Likelihood: total - math.Log(math.Exp(2)+1),
		recipe.Uniform:    total - (2+0)/2,
		recipe.Hinge:      1 - 2 + 1.5,
	} {
		if got := (choice{legal: all, correct: shiftOrLeft}).loss(loss, scores[:], make([]float32, 3)); math.Abs(float64(got)-want) > 1e-4 {
			t.Errorf("%s: %g, want %g", loss, got, want)
		}
	}
	gradient := make([]float32, 3)
	if got, want := marginalLoss([]int32{1, 0}, scores[:], gradient), total-math.Log(math.Exp(2)+1); math.Abs(float64(got)-want) > 1e-4 {
		t.Errorf("with two right classes: %g, want %g", got, want)
	}
	if want := math.Exp(2-total) - math.Exp(2)/(math.Exp(2)+1); math.Abs(float64(gradient[0])-want) > 1e-4 {
		t.Errorf("with two right classes, the gradient is %g, want %g", gradient[0], want)
	}
	soft := choice{legal: all, correct: transition.Shift.Set(), second: transition.Right.Set(), share: 0.25}
	if got, want := soft.loss(recipe.Likelihood, scores[:], make([]float32, 3)), total-0.75*2-0.25*1.5; math.Abs(float64(got)-want) > 1e-4 {
		t.Errorf("with a second choice: %g, want %g", got, want)
	}
	if got, want := (softClass{0, 2, 0.25}).loss(scores[:], make([]float32, 3)), total-0.75*2-0.25*1.5; math.Abs(float64(got)-want) > 1e-4 {
		t.Errorf("with a second class: %g, want %g", got, want)
	}
}

func TestAStepMovesEveryWeightThatItUses(t *testing.T) {
	r := tinyRecipe()
	r.HideTags, r.WordDropout, r.InputDropout, r.MinCount, r.BatchWords = 0, 0, 0, 1, 2*shardWords
	r.Tags, r.Predicts = []string{recipe.XPOS}, nil
	trainer := tinyTrainer(r)
	k, all := trainer.learners[0], trainer.schedule.batches(1)[0][0]
	before := k.snapshot()
	check(trainer.step(miniBatch{all[:1], all[1:]}, 0.01, false))
	for i, p := range k.net.Params() {
		old, now := ops.Values(before.Params()[i].Param), ops.Values(p.Param)
		if slices.Equal(old.Data, now.Data) && p.Name != unusedRow {
			t.Errorf("%s has not changed", p.Name)
		}
		// All words but the emoticon, which comes last, are in one shard or the other.
		for row := 0; p.Name == spagomodel.FormsName && row < trainer.model.Lexicon.Words.Len()-1; row++ {
			if slices.Equal(old.Row(row), now.Row(row)) {
				t.Errorf("the vector of %q has not changed", trainer.model.Lexicon.Words.Key(row))
			}
		}
	}
}
