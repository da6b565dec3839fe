package confidence

import (
	"math"
	"math/rand/v2"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

const hiddenUnits = 16

// A Calibrator is a small network from a word's features to the two classes
// wrong and right.
type Calibrator struct {
	nn.Module
	Projection *ops.Projection
	Head       *ops.Head
}

// New makes a Calibrator.
func New(source ops.Source) *Calibrator {
	return &Calibrator{
		Projection: ops.NewProjection(source, []int{Width}, []int{hiddenUnits}, 1),
		Head: &ops.Head{
			Output: ops.NewLinear(source, []int{hiddenUnits}, []int{2}),
			Slots:  ops.Slots{Count: 1, Width: hiddenUnits},
		},
	}
}

// Fit trains a Calibrator on words that the parsers have not learned from.
// right[i] says whether the word in row i of features got its head and label.
func Fit(features kernel.Matrix, right []bool, rng *rand.Rand) (*Calibrator, error) {
	const steps, batchSize, rate, beta2, weightDecay = 4000, 256, 0.01, 0.99, 0.05
	c, work := New(ops.Random(rng)), &ops.Workspace{}
	classes := make([]int, batchSize)
	task := &ops.Task{Head: c.Head, Criterion: func(i int, scores, gradient []float32) float32 {
		return ops.CrossEntropy(scores[:2], gradient, classes[i])
	}}
	for i := range batchSize {
		task.Examples = append(task.Examples, ops.Example{int32(i)})
	}
	projection := ops.ProjectionOp{Params: c.Projection, Work: work}
	loss := ops.LossOp{Tasks: []*ops.Task{task}, Work: work}
	optimizer := ops.NewOptimizer(c, beta2, weightDecay)
	var batch kernel.Matrix
	batch.Resize(batchSize, Width)
	// A small dev set is soon learned by heart, so it gets fewer steps.
	total := min(steps, 100+len(right)/16)
	for step := range total {
		for i := range batchSize {
			pick := rng.IntN(len(right))
			copy(batch.Row(i), features.Row(pick))
			classes[i] = int(flag(right[pick]))
		}
		if err := ag.Backward(loss.Apply(projection.Apply(ops.Constant(batch)))); err != nil {
			return nil, err
		}
		optimizer.Step(rate * (1 - float64(step)/float64(total)))
	}
	return c, nil
}

// An Estimator runs a Calibrator for one goroutine.
type Estimator struct {
	projection     ops.PackedProjection
	output         ops.PackedLinear
	hidden, scores kernel.Matrix
}

// NewEstimator prepares c.
func NewEstimator(c *Calibrator) *Estimator {
	e := &Estimator{}
	e.projection.Pack(c.Projection, kernel.Float32)
	e.output.Pack(c.Head.Output, kernel.Float32)
	return e
}

// Run rates the words whose features are in the rows of a matrix.
func (e *Estimator) Run(features kernel.Matrix) {
	e.projection.Apply(&e.hidden, features)
	kernel.MaskInactive(e.hidden.Data, e.hidden.Data)
	e.scores.Resize(e.hidden.Rows, len(e.output.Bias))
	e.output.Apply(e.scores, e.hidden)
}

// Probability returns the estimate for a row of the last Run.
func (e *Estimator) Probability(row int) float32 {
	scores := e.scores.Row(row)
	return float32(1 / (1 + math.Exp(float64(scores[0]-scores[1]))))
}
