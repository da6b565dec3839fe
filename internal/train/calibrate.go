package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nlpodyssey/spago/ag"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// calibrate fits the confidence to dev under every kind of input, and to SilverDev.
func (j *Job) calibrate(_ context.Context, m *spagomodel.Model) error {
	if m.Card.Recipe.OneDirection {
		return nil
	}
	ways := inputsFor(&m.Card.Recipe)
	parsed, gold := asInput(j.SilverDev.words, slices.Concat(ways[len(ways)-1:], ways)...), slices.Clone(j.SilverDev.words)
	for _, way := range ways {
		parsed, gold = append(parsed, asInput(j.Dev.words, way)...), append(gold, j.Dev.words...)
	}
	return fitConfidence(m, parsed, gold)
}

// fitConfidence parses sentences with the default decoder and fits the confidence
// to whether each word then has the head and relation that it has in gold.
func fitConfidence(m *spagomodel.Model, sentences, gold [][]conllu.Word) error {
	p, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true})
	if err != nil {
		return err
	}
	var features []float32
	var classes []int
	p.Observe(sentences, func(sentence, word int, evidence []float32) {
		got, want, right := &sentences[sentence][word], &gold[sentence][word], 0
		if got.Head == want.Head && (got.Deprel == want.Deprel || got.Head == transition.Root) {
			right = 1
		}
		features, classes = append(features, evidence...), append(classes, right)
	})
	if len(classes) > 0 {
		m.Calibrator, err = fitCalibrator(kernel.View(features, spagomodel.ConfidenceFeatures), classes, rand.New(rand.NewPCG(m.Card.Recipe.Seed, 0)))
	}
	return err
}

func fitCalibrator(features kernel.Matrix, classes []int, rng *rand.Rand) (*spagomodel.Calibrator, error) {
	const steps, batchSize, rate, beta2, weightDecay = 4000, 256, 0.01, 0.99, 0.05
	c, work, arithmetic := spagomodel.NewCalibrator(ops.Random(rng)), &ops.Workspace{}, ops.Arithmetic{Backward: true}
	picks := make([]int, batchSize)
	task := &ops.Task{Head: c.Head, Packed: &ops.PackedHead{}, Criterion: func(i int, scores, gradient []float32) float32 {
		return ops.CrossEntropy(scores[:2], gradient, classes[picks[i]])
	}}
	for i := range batchSize {
		task.Examples = append(task.Examples, ops.Example{int32(i)})
	}
	projection := ops.ProjectionOp{Params: c.Projection, Packed: &ops.PackedProjection{}, Work: work}
	loss := ops.LossOp{Tasks: []*ops.Task{task}, Work: work}
	optimizer := ops.NewOptimizer(beta2, weightDecay, 0)
	var batch kernel.Matrix
	batch.Resize(batchSize, features.Cols)
	// A small dev set is soon learned by heart, so it gets fewer steps.
	total := min(steps, 100+len(classes)/16)
	for step := range total {
		for i := range picks {
			picks[i] = rng.IntN(len(classes))
			copy(batch.Row(i), features.Row(picks[i]))
		}
		projection.Packed.Pack(c.Projection, arithmetic)
		task.Packed.Pack(c.Head, arithmetic)
		if err := ag.Backward(loss.Apply(projection.Apply(ops.Constant(batch)))); err != nil {
			return nil, err
		}
		optimizer.Begin(rate * (1 - float64(step)/float64(total)))
		for _, p := range c.Params() {
			optimizer.Update(p.Param, ops.Gradient(p.Param))
		}
	}
	return c, nil
}
