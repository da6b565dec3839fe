package ops

import (
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// Linear is the map x·W + B.
type Linear struct {
	nn.Module
	W, B *nn.Param
}

// NewLinear takes the blocks of the input and of the output.
func NewLinear(source Source, in, out []int) *Linear {
	return &Linear{W: source(Spec{Weight, in, out}), B: source(Spec{Bias, []int{1}, out})}
}

// PackedLinear is a Linear ready for the kernels.
type PackedLinear struct {
	weights kernel.Packed
	Bias    []float32
}

// Pack must be called again when l changes.
func (p *PackedLinear) Pack(l *Linear, precision kernel.Precision) {
	p.weights.Pack(Values(l.W), precision)
	p.Bias = Values(l.B).Data
}

// Apply sets y = x·W + B.
func (p *PackedLinear) Apply(y, x kernel.Matrix) {
	kernel.Mul(y, kernel.Repeated(p.Bias, y.Rows), x, &p.weights)
}

// A Workspace holds what the operators of one graph share in the backward pass,
// which visits them one at a time.
type Workspace struct {
	Precision kernel.Precision
	packed    kernel.Packed
	gradient  kernel.Matrix
}

// weightGradient returns xᵀ·dy, valid until the next use of w.
func (w *Workspace) weightGradient(x, dy kernel.Matrix) kernel.Matrix {
	w.packed.Pack(dy, w.Precision)
	w.gradient.Resize(x.Cols, dy.Cols)
	kernel.MulTransposed(w.gradient, x, &w.packed)
	return w.gradient
}

// backLinear gives l its gradients and sets dx = init + dy·Wᵀ.
func (w *Workspace) backLinear(l *Linear, dx, init, x, dy kernel.Matrix) {
	l.W.AccGrad(tensor(w.weightGradient(x, dy)))
	w.gradient.Resize(1, dy.Cols)
	clear(w.gradient.Data)
	for i := range dy.Rows {
		kernel.Add(w.gradient.Data, dy.Row(i))
	}
	l.B.AccGrad(tensor(w.gradient))
	w.packed.PackTransposed(Values(l.W), w.Precision)
	kernel.Mul(dx, init, dy, &w.packed)
}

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
	return &Projection{Linear: NewLinear(source, in, out), Extra: source(Spec{Bias, []int{extraRows}, out})}
}

// PackedProjection is a Projection ready for the kernels.
type PackedProjection struct {
	linear PackedLinear
	extra  kernel.Matrix
}

// Pack must be called again when from changes.
func (p *PackedProjection) Pack(from *Projection, precision kernel.Precision) {
	p.linear.Pack(from.Linear, precision)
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
	Work   *Workspace
	packed PackedProjection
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
	o.packed.Pack(o.Params, o.Work.Precision)
	o.packed.Apply(&o.y, Values(o.x))
	return tensor(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *ProjectionOp) Backward(gy mat.Tensor) error {
	x, dy := Values(o.x), Values(gy)
	o.Params.Extra.AccGrad(tensor(dy.RowRange(x.Rows, dy.Rows-x.Rows)))
	o.dx.Resize(x.Rows, x.Cols)
	o.Work.backLinear(o.Params.Linear, o.dx, kernel.Matrix{}, x, dy.RowRange(0, x.Rows))
	if o.x.RequiresGrad() {
		o.x.AccGrad(tensor(o.dx))
	}
	return nil
}
