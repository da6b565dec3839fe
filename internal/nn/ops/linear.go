package ops

import (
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
	return &Linear{W: source(Spec{"weights", Weight, in, out}), B: source(Spec{"bias", Bias, []int{1}, out})}
}

// packedWeights serve x·W, and in training dy·Wᵀ.
type packedWeights struct{ forward, backward kernel.Packed }

func (p *packedWeights) pack(w kernel.Matrix, a Arithmetic) {
	p.forward.Pack(w, a.Weights)
	if a.Backward {
		p.backward.PackTransposed(w, a.Weights)
	}
}

// PackedLinear is a Linear ready for the kernels. Like the other packed forms,
// it is only read between one Pack and the next, so goroutines may share it.
type PackedLinear struct {
	packedWeights
	Bias []float32
}

// Pack must be called again when l changes.
func (p *PackedLinear) Pack(l *Linear, a Arithmetic) {
	p.pack(Values(l.W), a)
	p.Bias = Values(l.B).Data
}

// Apply sets y = x·W + B.
func (p *PackedLinear) Apply(y, x kernel.Matrix) {
	kernel.Mul(y, kernel.Repeated(p.Bias, y.Rows), x, &p.forward)
}

// Round sets f to x, for ApplyRounded of this Linear or of one that is packed like it.
func (p *PackedLinear) Round(f *kernel.Factor, x kernel.Matrix) { f.Set(x, &p.forward) }

// ApplyRounded is Apply for an x that is rounded already.
func (p *PackedLinear) ApplyRounded(y kernel.Matrix, x *kernel.Factor) {
	x.Mul(y, kernel.Repeated(p.Bias, y.Rows), 0, &p.forward)
}

// A Workspace holds what the operators of one graph share in the backward pass,
// which visits them one at a time.
type Workspace struct {
	Precision kernel.Precision // of the weights' gradients
	dy        kernel.Packed
}

// setGradients gives l its gradients, and leaves dy packed.
func (w *Workspace) setGradients(l *Linear, x, dy kernel.Matrix) {
	dWeights, dBias := Gradient(l.W), Gradient(l.B).Data
	clear(dBias)
	if dy.Rows == 0 {
		clear(dWeights.Data)
		return
	}
	w.dy.Pack(dy, w.Precision)
	kernel.MulTransposed(dWeights, x, &w.dy)
	for i := range dy.Rows {
		kernel.Add(dBias, dy.Row(i))
	}
}
