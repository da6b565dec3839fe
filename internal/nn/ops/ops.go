// Package ops holds the coarse spago operators that the network is made of.
// Each works on a whole batch, on the kernels, and keeps its buffers from one
// step to the next, so one value serves one graph at a time.
//
// The graph is a chain with residual short cuts. No node gets more than two
// gradients, whose sum is the same in either order, so spago's concurrent
// backward pass repeats bit for bit.
//
// Each parameter belongs to one operator, which overwrites its gradient.
package ops

import (
	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// NewParam makes a parameter of m without copying it.
func NewParam(m kernel.Matrix) *nn.Param {
	return (&nn.Param{Matrix: tensor(m)}).WithGrad(true)
}

// Values returns a view of a tensor's values.
func Values(t mat.Tensor) kernel.Matrix {
	value := t.Value()
	return kernel.View(mat.Data[float32](value), value.Shape()[1])
}

// Gradient returns a view of a parameter's gradient, which starts as zeros.
func Gradient(p *nn.Param) kernel.Matrix {
	if !p.HasGrad() {
		p.AccGrad(p.ZerosLike())
	}
	return Values(p.Grad())
}

// Arithmetic chooses the precision of a network's products.
type Arithmetic struct {
	Weights   kernel.Precision // of those in which the weights are a factor
	Gradients kernel.Precision // of those that give the weights' gradients
	Backward  bool             // pack the weights for the backward pass too
}

// tensor wraps a dense matrix without copying it.
func tensor(m kernel.Matrix) *mat.Dense[float32] {
	return mat.NewDense[float32](mat.WithShape(m.Rows, m.Cols), mat.WithBacking(m.Data[:m.Rows*m.Cols]))
}

// Constant makes a graph input of m without copying it.
func Constant(m kernel.Matrix) mat.Tensor { return tensor(m) }

func run(f ag.AutoGradFunction) mat.Tensor { return ag.NewOperator(f).Run() }

// A Source makes the parameters of a network, from a file or at random. Rows and
// Cols list the true sizes of the parameter's blocks, each of which is padded
// for the kernels. Padding starts at zero, gets no gradient and stays zero.
type Source func(Spec) *nn.Param

// Within puts a prefix and a dot before the parameters' names.
func (s Source) Within(prefix string) Source {
	return func(spec Spec) *nn.Param {
		spec.Name = prefix + "." + spec.Name
		return s(spec)
	}
}

// A Spec describes one parameter.
type Spec struct {
	Name       string
	Kind       Kind
	Rows, Cols []int
}

// Kind says how a parameter is started and stored.
type Kind uint8

// The rows of a Weight are padded, and those of the other kinds are not.
const (
	Weight Kind = iota
	Bias
	GateBias // four blocks: input, forget, output, candidate
	Table    // of which a batch touches few rows
)

// Shape returns the padded size.
func (s Spec) Shape() (rows, cols int) {
	rows = s.Rows[0]
	if s.Kind == Weight {
		rows = PaddedSum(s.Rows)
	}
	return rows, PaddedSum(s.Cols)
}

// PaddedSum returns the width of blocks laid side by side.
func PaddedSum(blocks []int) int {
	sum := 0
	for _, n := range blocks {
		sum += kernel.Padded(n)
	}
	return sum
}
