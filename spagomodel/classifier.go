package spagomodel

import (
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

// A Classifier scores each row of its input on its own, through one hidden ReLU layer.
type Classifier struct {
	nn.Module
	Projection *ops.Projection
	Head       *ops.Head
}

func newClassifier(source ops.Source, in []int, hidden, classes int) *Classifier {
	const extraRows = 1 // nothing reads it, but saved models have it
	c := &Classifier{Projection: ops.NewProjection(source.Within("hidden"), in, []int{hidden}, extraRows)}
	c.Head = &ops.Head{
		Output: ops.NewLinear(source.Within("output"), []int{hidden}, []int{classes}),
		Slots:  ops.Slots{Count: 1, Width: kernel.Padded(hidden)},
	}
	return c
}

// A PackedClassifier is a Classifier ready for the kernels.
type PackedClassifier struct {
	Projection ops.PackedProjection
	Head       ops.PackedHead
}

// Pack must be called again when c changes.
func (p *PackedClassifier) Pack(c *Classifier, a ops.Arithmetic) {
	p.Projection.Pack(c.Projection, a)
	p.Head.Pack(c.Head, a)
}

// Apply sets scores to a row for each row of x. hidden is scratch memory.
func (p *PackedClassifier) Apply(scores, hidden *kernel.Matrix, x kernel.Matrix) {
	p.Projection.Apply(hidden, x)
	kernel.MaskInactive(hidden.Data, hidden.Data) // the ReLU
	scores.Resize(x.Rows, len(p.Head.Output.Bias))
	p.Head.Output.Apply(*scores, hidden.RowRange(0, x.Rows))
}
