package ops

import (
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// A Projection multiplies each word's vector into the hidden layer of every
// classifier, once for each slot in which the word can appear. The rows of
// Extra follow the words' rows, and stand for positions that are not words.
type Projection struct {
	nn.Module
	Linear *Linear
	Extra  *nn.Param
}

// NewProjection takes the blocks of the input and of the output.
func NewProjection(source Source, in, out []int, extraRows int) *Projection {
	return &Projection{Linear: NewLinear(source, in, out), Extra: source(Spec{"extra", Bias, []int{extraRows}, out})}
}

// PackedProjection is a Projection ready for the kernels.
type PackedProjection struct {
	linear PackedLinear
	extra  kernel.Matrix
}

// Pack must be called again when from changes.
func (p *PackedProjection) Pack(from *Projection, a Arithmetic) {
	p.linear.Pack(from.Linear, a)
	p.extra = Values(from.Extra)
}

// Apply sets y to the projection of x.
func (p *PackedProjection) Apply(y *kernel.Matrix, x kernel.Matrix) {
	y.Resize(x.Rows+p.extra.Rows, p.extra.Cols)
	p.linear.Apply(y.RowRange(0, x.Rows), x)
	copy(y.Data[x.Rows*y.Cols:], p.extra.Data)
}

// ProjectionOp is the operator of a Projection.
type ProjectionOp struct {
	Params *Projection
	Packed *PackedProjection
	Work   *Workspace
	x      mat.Tensor
	y, dx  kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *ProjectionOp) Apply(x mat.Tensor) mat.Tensor {
	o.x = x
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *ProjectionOp) Operands() []mat.Tensor {
	return []mat.Tensor{o.x, o.Params.Linear.W, o.Params.Linear.B, o.Params.Extra}
}

// Forward implements ag.AutoGradFunction.
func (o *ProjectionOp) Forward() (mat.Tensor, error) {
	o.Packed.Apply(&o.y, Values(o.x))
	return newActivation(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *ProjectionOp) Backward(gy mat.Tensor) error {
	x, dy := Values(o.x), Values(gy)
	copy(Gradient(o.Params.Extra).Data, dy.RowRange(x.Rows, dy.Rows-x.Rows).Data)
	dy = dy.RowRange(0, x.Rows)
	o.Work.setGradients(o.Params.Linear, x, dy)
	if o.x.RequiresGrad() {
		o.dx.Resize(x.Rows, x.Cols)
		kernel.Mul(o.dx, kernel.Matrix{}, dy, &o.Packed.linear.backward)
		o.x.AccGrad(tensor(o.dx))
	}
	return nil
}
