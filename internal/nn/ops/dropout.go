package ops

import (
	"math/rand/v2"

	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// maskStarts is the number of different masks that a row can get.
const maskStarts = 1 << 13

// Dropout zeroes values at random and scales up the others. Each row's mask is
// a random window on one long mask, which costs one random number a row. The
// zero value drops nothing.
type Dropout struct {
	rate   float64
	rng    *rand.Rand
	mask   []float32
	starts []int
}

// NewDropout drops each value with probability rate.
func NewDropout(rate float64, rng *rand.Rand) Dropout { return Dropout{rate: rate, rng: rng} }

func (d *Dropout) draw(rows, cols int) {
	if d.rate == 0 {
		return
	}
	for len(d.mask) < maskStarts+cols {
		var factor float32
		if d.rng.Float64() >= d.rate {
			factor = float32(1 / (1 - d.rate))
		}
		d.mask = append(d.mask, factor)
	}
	d.starts = d.starts[:0]
	for range rows {
		d.starts = append(d.starts, d.rng.IntN(maskStarts))
	}
}

// apply sets dst to src under the masks last drawn.
func (d *Dropout) apply(dst, src kernel.Matrix) {
	if d.rate == 0 {
		copy(dst.Data, src.Data)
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
	o.x = x
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *DropoutOp) Operands() []mat.Tensor { return []mat.Tensor{o.x} }

// Forward implements ag.AutoGradFunction.
func (o *DropoutOp) Forward() (mat.Tensor, error) {
	x := Values(o.x)
	o.y.Resize(x.Rows, x.Cols)
	o.Dropout.draw(x.Rows, x.Cols)
	o.Dropout.apply(o.y, x)
	return tensor(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *DropoutOp) Backward(gy mat.Tensor) error {
	dy := Values(gy)
	o.Dropout.apply(dy, dy)
	o.x.AccGrad(gy)
	return nil
}
