package train

import (
	"context"
	"math"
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

// calibrate fits the confidence to Dev under every kind of input, and to SilverDev.
func (j *Job) calibrate(_ context.Context, m *spagomodel.Model) error {
	if m.Card.Recipe.OneDirection {
		return nil
	}
	if j.keepsBaseSettings() {
		m.Calibrator = j.Base.Calibrator
		j.logf("with under %d words of dev, the decoders and the calibration stay the base model's", minWordsToRecalibrate)
		return nil
	}
	p, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.Best), Confidence: true})
	if err != nil {
		return err
	}
	var seen observations
	ways := inputsFor(&m.Card.Recipe)
	for _, way := range ways {
		seen.add(p, j.Dev.words, way)
	}
	onDev := seen
	// The last way, which is the commonest in use, comes twice as often.
	seen.add(p, j.SilverDev.words, slices.Concat(ways[len(ways)-1:], ways)...)
	m.Calibrator, err = fitCalibrator(seen.matrix(), seen.classes, rand.New(rand.NewPCG(m.Card.Recipe.Seed, 0)))
	if err == nil && j.SilverDev.Words > 0 && j.Dev.Words > 0 {
		rescale(m.Calibrator, onDev)
	}
	return err
}

// observations are the calibrator's inputs for some words, and their classes: 1 if the word
// got the right head and relation, and 0 if not.
type observations struct {
	features []float32
	classes  []int
}

// add parses the sentences of gold, tagged in the given ways in turn.
func (o *observations) add(p *spagomodel.Parser, gold [][]conllu.Word, ways ...input) {
	parsed := asInput(gold, ways...)
	p.Observe(parsed, func(sentence, word int, evidence []float32) {
		got, want, class := &parsed[sentence][word], &gold[sentence][word], 0
		if got.Head == want.Head && (got.Deprel == want.Deprel || got.Head == transition.Root) {
			class = 1
		}
		o.features = append(o.features, evidence...)
		o.classes = append(o.classes, class)
	})
}

func (o *observations) matrix() kernel.Matrix {
	return kernel.View(o.features, spagomodel.ConfidenceFeatures)
}

// rescale corrects a calibrator that learned mostly from model-labelled data. A parser shares
// many mistakes with the model that taught it, so it agrees more often than it is right. Two
// numbers can be fitted to even a small gold set: a slope and an offset for the log-odds (Platt scaling).
func rescale(c *spagomodel.Calibrator, gold observations) {
	var packed spagomodel.PackedClassifier
	var scores, hidden kernel.Matrix
	packed.Pack(c.Classifier, ops.Arithmetic{})
	packed.Apply(&scores, &hidden, gold.matrix())
	logOdds := make([]float64, scores.Rows)
	for i := range logOdds {
		logOdds[i] = float64(scores.Row(i)[1] - scores.Row(i)[0])
	}
	slope, offset := fitPlatt(logOdds, gold.classes)
	weights, bias := ops.Values(c.Head.Output.W).Data, ops.Values(c.Head.Output.B).Data
	for _, values := range [][]float32{weights, bias} {
		for i := range values {
			values[i] *= float32(slope)
		}
	}
	bias[1] += float32(offset)
}

// fitPlatt is logistic regression on one input, with a Gaussian prior around a slope of 1 and
// an offset of 0. Its Newton steps use a fixed upper bound on the curvature, so they never overshoot.
func fitPlatt(logOdds []float64, classes []int) (slope, offset float64) {
	const steps, priorPrecision, mostCurvature = 300, 10, 0.25
	xx, x1, ones := float64(priorPrecision), 0.0, float64(priorPrecision)
	for _, x := range logOdds {
		xx += mostCurvature * x * x
		x1 += mostCurvature * x
		ones += mostCurvature
	}
	slope = 1
	for range steps {
		dSlope, dOffset := priorPrecision*(slope-1), priorPrecision*offset
		for i, x := range logOdds {
			excess := 1/(1+math.Exp(-slope*x-offset)) - float64(classes[i])
			dSlope += excess * x
			dOffset += excess
		}
		determinant := xx*ones - x1*x1
		slope -= (ones*dSlope - x1*dOffset) / determinant
		offset -= (xx*dOffset - x1*dSlope) / determinant
	}
	return slope, offset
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
