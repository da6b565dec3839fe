package spagomodel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/transition"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tinyRecipe has every part of the network, in sizes that need padding.
func tinyRecipe() recipe.Recipe {
	r := must(recipe.Preset("large"))
	r.WordSize, r.TagSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 10, 6, 2, 12, 14, 12, 8
	r.Epochs, r.BatchWords, r.Rate = 1, 60, 0.02
	return r
}

func tinyTrainer(r recipe.Recipe) *Trainer {
	return must(NewTrainer(card.Card{Recipe: r, Vectors: &card.Vectors{}}, toy.Sentences(1, 12), func(lexicon.Counts) (*lexicon.Vectors, error) {
		return lexicon.ReadVectors(strings.NewReader("goat 1 2 3\nferry -1 0 2\nsheep 1 2 2\n"), "vectors", 9, nil)
	}))
}

// TestGradients compares, for each parameter, the loss's slope along the
// computed gradient with that gradient's length; they are equal only if it has
// the right direction and size. A random direction then shows what it omits.
func TestGradients(t *testing.T) {
	for _, loss := range []recipe.Loss{recipe.Likelihood, recipe.Uniform, recipe.Hinge} {
		r := tinyRecipe()
		r.Loss, r.Oracle, r.Rounded = loss, recipe.Hybrid, false
		trainer := tinyTrainer(r)
		l, lessons := trainer.learners[rightToLeft], trainer.batches(toy.Rand(1))[0]
		// Dropout stays on, with the same masks each time once they are all drawn.
		l.forward(lessons, false)
		evaluate := func() float64 {
			*l.rng = *rand.New(rand.NewPCG(5, 5))
			return l.forward(lessons, false).Item().F64()
		}
		*l.rng = *rand.New(rand.NewPCG(5, 5))
		if err := ag.Backward(l.forward(lessons, false)); err != nil {
			t.Fatal(err)
		}
		tables := map[*nn.Param]*ops.SparseGradient{l.net.Embedding.Forms: &l.embedding.DForms, l.net.Embedding.Tags: &l.embedding.DTags}
		index, rng := 0, toy.Rand(2)
		nn.ForEachParam(l.net, func(p *nn.Param) {
			weights := ops.Values(p)
			gradient := make([]float32, len(weights.Data))
			if sparse := tables[p]; sparse != nil {
				for id, row := range sparse.Rows() {
					copy(gradient[id*weights.Cols:], row)
				}
			} else {
				copy(gradient, ops.Values(p.Grad()).Data)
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
					if !(math.Abs(got-want) < 0.02*length+0.01) {
						t.Errorf("%s, parameter %d: slope %g by backpropagation, %g numerically", loss, index, got, want)
					}
				}
			}
			if index++; length == 0 {
				t.Errorf("%s: parameter %d has no gradient", loss, index-1)
			}
		})
	}
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func slope(weights, direction []float32, size float64, evaluate func() float64) float64 {
	const step = 2e-3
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

// TestOperatorsMatchStockLayers runs one network three ways: as the training
// graph, on the tuned engine and through spago's own layers.
func TestOperatorsMatchStockLayers(t *testing.T) {
	r := tinyRecipe()
	r.WordDropout, r.InputDropout, r.Dropout, r.WeightDropout, r.HideTags = 0, 0, 0, 0, 0
	r.MinCount, r.Rounded = 1, false
	trainer := tinyTrainer(r)
	must(trainer.Epoch(t.Context(), leftToRight, 1))
	l := trainer.learners[leftToRight]
	graph := ops.Values(l.forward(trainer.batches(toy.Rand(1))[0], false).(*ag.Operator).Operands()[0])

	stock, tuned := newStockEngine(l.net), &tunedEngine{net: pack(l.net, trainer.lexicon), scratch: &encoderScratch{}}
	tuned.net.embedding.Forms = ops.Values(l.net.Embedding.Forms) // a lesson lists its affixes itself
	stock.encode(&l.batch)
	tuned.encode(&l.batch)
	if len(stock.projection) != graph.Rows {
		t.Fatalf("%d rows, want %d", graph.Rows, len(stock.projection))
	}
	for row, want := range stock.projection {
		for i := range want {
			if a, b := graph.Row(row)[i], tuned.projection.Row(row)[i]; !(math.Abs(float64(a-want[i])) < 2e-4 && math.Abs(float64(b-want[i])) < 2e-3) {
				t.Fatalf("row %d, column %d: graph %g, tuned %g, stock %g", row, i, a, b, want[i])
			}
		}
	}
}

// The toy verb has a subject on its left and an object on its right, which
// arc-standard may attach in either order.
func TestOnlyTheHybridOracleTeachesAndFollowsSeveralPaths(t *testing.T) {
	for kind, want := range map[recipe.Oracle]bool{recipe.Static: false, recipe.Hybrid: true} {
		r := tinyRecipe()
		r.System, r.Oracle, r.Loss = transition.ArcStandard, kind, recipe.Uniform
		trainer := tinyTrainer(r)
		l, lessons := trainer.learners[leftToRight], trainer.batches(toy.Rand(1))[0]
		l.forward(lessons, true)
		path := slices.Clone(l.loss.Tasks[moveHead].Examples)
		l.forward(lessons, true)
		varies := !slices.Equal(path, l.loss.Tasks[moveHead].Examples)
		ambiguous := slices.ContainsFunc(l.choices, func(c choice) bool { return c.correct&(c.correct-1) != 0 })
		if varies != want || ambiguous != want {
			t.Errorf("%s: paths vary %v, several moves correct %v", kind, varies, ambiguous)
		}
	}
}
