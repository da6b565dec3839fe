//go:build !purego

package kernel

import "math"

var bfloat16Format = format{width: 64, span: 64, group: 2, panel: panelBF16, lay: layBFloat16, narrow: narrowAVX512, narrowRight: narrowAVX512}

func layBFloat16(dst panels, m Matrix) {
	dst.eachPiece(m, func(row, col int, piece Matrix) {
		to := dst.at(row/2, col)
		if piece.Rows > 1 {
			pairAVX512(to, piece.Data, piece.Rows/2, piece.Cols, dst.rowStride, 2*piece.Stride, piece.Stride)
		}
		if piece.Rows%2 == 1 {
			const half = 0x8000
			for j, v := range piece.Row(piece.Rows - 1) {
				to[piece.Rows/2*dst.rowStride+j] = math.Float32frombits((math.Float32bits(v) + half) >> 16)
			}
		}
	})
}

// x86Int8Format has the same factors for every product, so that results are the same.
func x86Int8Format(width int, panel panelFunc, narrowLeft int8Narrower) *format {
	// At usual depths, this many columns stay in the first cache while the rows pass over them.
	const span = len(zeros)
	return int8Format(width, span, panel, narrowLeft, narrowRightInt8)
}

// int16Format scales the values of each sum to a Euclidean length of
// int16Length. Then each fits 16 bits and, by Cauchy–Schwarz, no sum overflows 32.
var int16Format = format{width: Align, span: Align, group: 2, trailer: 1, panel: panelInt16, lay: layInt16, narrow: narrowInt16, narrowRight: narrowInt16}

// The generator has this constant too, and leastSquares.
const int16Length = 32000

func layInt16(dst panels, m Matrix) {
	scratch := borrow()
	defer scratches.Put(scratch)
	scratch.Resize(3, m.Cols)
	clear(scratch.Data)
	scales := scratch.Row(2)
	addSquares(scales, m.Data, m.Rows, m.Cols, m.Stride)
	for col := 0; col < m.Cols; col += Align {
		units := dst.at((m.Rows+1)/2, col)[:Align]
		for j := range units {
			units[j] = float32(math.Sqrt(float64(scales[col+j]+leastSquares))) * (1.0 / int16Length)
			scales[col+j] = 1 / units[j]
		}
	}
	if m.Rows > 1 {
		pairInt16(dst.data, m.Data, scales, m.Rows/2, m.Cols, dst.rowStride, dst.panelStride, m.Stride)
	}
	if m.Rows%2 == 1 {
		copy(scratch.Data, m.Row(m.Rows-1))
		pairInt16(dst.at(m.Rows/2, 0), scratch.Data, scales, 1, m.Cols, dst.rowStride, dst.panelStride, scratch.Stride)
	}
}
