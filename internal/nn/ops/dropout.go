package ops

import (
	"math/rand/v2"

	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

const (
	// maskStarts is the number of different masks that a row can get.
	maskStarts = 1 << 13
	widestRow  = 4 * MaxWidth
)

// Dropout zeroes values at random and scales up the others. Each row's mask is
// a random window on one long mask, which costs one random number a row. The
// zero value drops nothing.
type Dropout struct {
	rng    *rand.Rand
	mask   []float32
	starts []int
}

// NewDropout drops each value with probability rate. What it drops depends on
// the state of rng alone.
func NewDropout(rate float64, rng *rand.Rand) Dropout {
	if rate == 0 {
		return Dropout{}
	}
	mask, fixed := make([]float32, maskStarts+widestRow), rand.New(rand.NewPCG(1, 1))
	for i := range mask {
		if fixed.Float64() >= rate {
			mask[i] = float32(1 / (1 - rate))
		}
	}
	return Dropout{rng: rng, mask: mask}
}

// Draw chooses new masks for so many rows.
func (d *Dropout) Draw(rows int) {
	d.starts = d.starts[:0]
	for d.mask != nil && len(d.starts) < rows {
		d.starts = append(d.starts, d.rng.IntN(maskStarts))
	}
}

// apply sets dst to src under the masks last drawn.
func (d *Dropout) apply(dst, src kernel.Matrix) {
	if d.mask == nil {
		copy(dst.Data, src.Data) // which does nothing where they are one
		return
	}
	for i, start := range d.starts {
		kernel.Multiply(dst.Row(i), src.Row(i), d.mask[start:])
	}
}

// DropoutOp is the operator of a Dropout.
type DropoutOp struct {
	Dropout Dropout
	x       mat.Tensor
	y       kernel.Matrix
}

// Apply adds the operator to the graph.
func (o *DropoutOp) Apply(x mat.Tensor) mat.Tensor {
	if o.Dropout.mask == nil {
		return x
	}
	o.x = x
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *DropoutOp) Operands() []mat.Tensor { return []mat.Tensor{o.x} }

// Forward implements ag.AutoGradFunction.
func (o *DropoutOp) Forward() (mat.Tensor, error) {
	x := Values(o.x)
	o.y.Resize(x.Rows, x.Cols)
	o.Dropout.Draw(x.Rows)
	o.Dropout.apply(o.y, x)
	return newActivation(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *DropoutOp) Backward(gy mat.Tensor) error {
	dy := Values(gy)
	o.Dropout.apply(dy, dy)
	o.x.AccGrad(gy)
	return nil
}
