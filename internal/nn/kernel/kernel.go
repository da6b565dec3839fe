// Package kernel holds the arithmetic of the network: matrix products, the
// LSTM cell and a few vector loops.
//
// Every routine has a plain Go form, which is the reference, and SIMD forms
// chosen when the program starts. Vector lengths and matrix widths must be
// multiples of Align. A row's result never depends on the other rows of its
// batch. Every set gives the same bits for all that an 8-bit model parses with, which
// is why the plain forms of those routines use portable.FMA. Cell and the products
// of other precisions agree only among sets with the same Rounding.
package kernel

import "runtime"

// Align divides every vector length and matrix width that the kernels accept.
const Align = 16

// Padded rounds n up to a multiple of Align.
func Padded(n int) int { return (n + Align - 1) / Align * Align }

// A set is the kernels for one instruction set.
type set struct {
	name string
	// rounding is the same for sets that give the same bits in Parsing precision.
	rounding string
	// formats has a product for each Precision; the same one may serve several.
	formats [precisions]*format

	transpose    func(dst []float32, dstStride int, src []float32, srcStride int)
	cell         func(cell, out, gates, previous []float32)
	roughCells   func(cells, out, gates []float32, rows, units, outStride int)
	cellGradient func(dGates, dCell, dOut, cell, previous []float32)
	add          func(dst, src []float32)
	addBytes     func(dst []float32, levels []byte, scale float32)
	addNibbles   func(dst []float32, levels []byte, scale float32)
	argmax       func(scores []float32) int
	multiply     func(dst, a, b []float32)
	sumReLU      func(dst, a, b, c, d []float32)
	maskInactive func(grad, activation []float32)
	score3       func(weights, a, b, c, d *float32, n int) (x, y, z float32)
	adam         func(weights, grad, mean, square []float32, step *[5]float32)

	spin, spinInt8 spinner
}

var plainFloat32 = float32Format(Align, panelGo)

var plain = set{
	name:     "go",
	rounding: runtime.GOARCH + " without SIMD",
	formats: [precisions]*format{
		Float32: plainFloat32, Parsing: plainFloat32, Training: plainFloat32, Int8: plainInt8,
		Portable: float32Format(Align, panelFusedGo),
	},
	transpose:    transposeGo,
	cell:         cellGo,
	roughCells:   roughCellsGo,
	cellGradient: cellGradientGo,
	addBytes:     addBytesGo,
	addNibbles:   addNibblesGo,
	argmax:       argmaxGo,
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

// Rounding names the arithmetic of models that are not 8-bit. Machines that agree
// on it give the same bits for those too.
func Rounding() string { return active.rounding }
