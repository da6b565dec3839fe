// Package kernel holds the arithmetic of the network: matrix products, the
// LSTM cell and a few vector loops.
//
// Every routine has a plain Go form, which is the reference, and SIMD forms
// chosen when the program starts. Vector lengths and matrix widths must be
// multiples of Align. In Float32 precision, a row's result never depends on the
// other rows of its batch, nor on which SIMD set computed it.
package kernel

// Align divides every vector length and matrix width that the kernels accept.
const Align = 16

// Padded rounds n up to a multiple of Align.
func Padded(n int) int { return (n + Align - 1) / Align * Align }

// A set is the kernels for one instruction set.
type set struct {
	name       string
	panelWidth int
	panel      panelFunc
	// The three bfloat16 routines are nil where the CPU has no such product.
	panelBF16 panelFunc
	// narrow joins each two adjacent values of a row.
	narrow func(dst, src []float32, rows, cols, dstStride, srcStride int)
	// pair joins each value with the one that is gap further on.
	pair func(dst, src []float32, rows, cols, dstStride, srcStride, gap int)

	transpose    func(dst []float32, dstStride int, src []float32, srcStride int)
	cell         func(cell, out, gates, previous []float32)
	cellGradient func(dGates, dCell, dOut, cell, previous []float32)
	add          func(dst, src []float32)
	multiply     func(dst, a, b []float32)
	sumReLU      func(dst, a, b, c, d []float32)
	maskInactive func(grad, activation []float32)
	score3       func(weights, a, b, c, d []float32) (x, y, z float32)
	adam         func(weights, grad, mean, square []float32, step *[5]float32)
	// spin runs independent register-only multiply-adds, spinFLOPs a round.
	spin      func(rounds int)
	spinFLOPs int
}

var plain = set{
	name:         "go",
	panelWidth:   Align,
	panel:        panelGo,
	transpose:    transposeGo,
	cell:         cellGo,
	cellGradient: cellGradientGo,
	add:          addGo,
	multiply:     multiplyGo,
	sumReLU:      sumReLUGo,
	maskInactive: maskInactiveGo,
	score3:       score3Go,
	adam:         adamGo,
}

// available lists the sets that this CPU runs, fastest first.
var available = append(simdSets(), plain)

var active = available[0]

// Name returns the instruction set in use.
func Name() string { return active.name }

// Spin keeps the multiply-add units as busy as they can be, for measuring the
// machine's peak, and returns the floating-point operations done: none in
// plain Go.
func Spin(rounds int) int {
	if active.spin == nil || rounds < 1 {
		return 0
	}
	active.spin(rounds)
	return rounds * active.spinFLOPs
}
