package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A rowPass emits the work on one row.
type rowPass func(dst, src, cols reg.Register)

// narrowInt8 rounds a factor. It finds all scales first, so that no row waits for its
// square root. Each pass is prepared just before its loop, to spare registers.
func narrowInt8(name string, measure, round func() rowPass) {
	function(name, "func(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32)")
	cols, dstStride, srcStride := Load(Param("cols"), GP64()), byteStride("dstStride"), byteStride("srcStride")
	eachRow := func(label string, body rowPass) {
		dst, src, rows := base("dst"), base("src"), Load(Param("rows"), GP64())
		Label(label)
		body(dst, src, cols)
		ADDQ(dstStride, dst)
		ADDQ(srcStride, src)
		DECQ(rows)
		JNZ(LabelRef(label))
	}
	eachRow("measureRow", measure())
	eachRow("roundRow", round())
	finish()
}

// measureInt8 prepares to store a row's scale after the place of its bytes.
func measureInt8() rowPass {
	magnitude := avx2.broadcast(bits(0x7fffffff))
	return func(dst, src, cols reg.Register) {
		squares, largest := []reg.VecVirtual{avx2.zero(), avx2.zero()}, avx2.zero()
		eachSixteen("measure", cols, func(i reg.Register) {
			for which, sum := range squares {
				v := YMM()
				VANDPS(half(src, i, which), magnitude, v)
				VMAXPS(v, largest, largest)
				VMULPS(v, v, v)
				VADDPS(v, sum, sum)
			}
		})
		VADDPS(squares[1], squares[0], squares[0])
		storeScale(dst, cols, squares[0], largest)
	}
}

// measureInt8AVX512 is measureInt8, with the same bits.
func measureInt8AVX512() rowPass {
	return func(dst, src, cols reg.Register) {
		const largerMagnitude = U8(0b10_11)
		squares, largest := avx512.zero(), avx512.zero()
		eachSixteen("measure", cols, func(i reg.Register) {
			v := avx512.load(half(src, i, 0))
			VRANGEPS(largerMagnitude, v, largest, largest)
			VMULPS(v, v, v)
			VADDPS(v, squares, squares)
		})
		foldHalves := func(v reg.VecVirtual, combine func(...Op)) reg.VecVirtual {
			folded := YMM()
			VEXTRACTF32X8(U8(1), v, folded)
			combine(folded, v.AsY(), folded)
			return folded
		}
		storeScale(dst, cols, foldHalves(squares, VADDPS), foldHalves(largest, VMAXPS))
	}
}

// storeScale finishes the measuring from eight lanes of each kind.
func storeScale(dst, cols reg.Register, squares, largest reg.VecVirtual) {
	unit, peak := foldLanes(squares, VADDPS, VADDPS, VMAXPS), foldLanes(largest, VMAXPS, VMAXPS, VMAXPS)
	VADDSS(bits(math.Float32bits(leastSquares)), unit, unit)
	VSQRTSS(unit, unit, unit)
	VMULSS(argument("perLength"), unit, unit)
	VMULSS(argument("perLimit"), peak, peak)
	VMAXSS(peak, unit, unit)
	VMOVSS(unit, Mem{Base: dst, Index: cols, Scale: 1})
}

func roundLeftInt8() rowPass  { return roundInt8(true) }
func roundRightInt8() rowPass { return roundInt8(false) }

// roundLeftInt8AVX512 is roundLeftInt8, with the same bits.
func roundLeftInt8AVX512() rowPass {
	one, offsets := avx2.constant(1).AsX(), avx2.broadcast(bits(0x80808080)).AsX()
	return func(dst, src, cols reg.Register) {
		scale, v, bytes := ZMM(), ZMM(), XMM()
		VDIVSS(Mem{Base: dst, Index: cols, Scale: 1}, one, bytes)
		VBROADCASTSS(bytes, scale)
		eachSixteen("round", cols, func(i reg.Register) {
			VMULPS(half(src, i, 0), scale, v)
			VCVTPS2DQ(v, v)
			VPMOVSDB(v, bytes)
			VPXOR(offsets, bytes, bytes)
			VMOVDQU(bytes, Mem{Base: dst, Index: i, Scale: 1})
		})
	}
}

// roundInt8 prepares to store a row's bytes: those of a left factor, which are offset to
// be unsigned, or those of a right one, whose halves are totalled.
func roundInt8(left bool) rowPass {
	one, offsets, ones := avx2.constant(1), avx2.broadcast(bits(0x80808080)).AsX(), avx2.broadcast(bits(0x01010101)).AsX()
	return func(dst, src, cols reg.Register) {
		scale, totals := avx2.broadcast(Mem{Base: dst, Index: cols, Scale: 1}), avx2.zero().AsX()
		VDIVPS(scale, one, scale)
		eachSixteen("round", cols, func(i reg.Register) {
			v, upper := rounded(half(src, i, 0), scale), XMM()
			VPACKSSDW(rounded(half(src, i, 1), scale), v, v)
			VEXTRACTI128(U8(1), v, upper)
			VPACKSSWB(upper, v.AsX(), upper)
			VPSHUFD(U8(0b11_01_10_00), upper, upper)
			if left {
				VPXOR(offsets, upper, upper)
			}
			VMOVDQU(upper, Mem{Base: dst, Index: i, Scale: 1})
			if !left {
				VPMADDUBSW(upper, ones, upper)
				VPSUBW(upper, totals, totals)
			}
		})
		if !left {
			for _, swap := range []U8{0b01_00_11_10, 0b10_11_00_01} {
				other := XMM()
				VPSHUFD(swap, totals, other)
				VPADDW(other, totals, totals)
			}
			VMOVD(totals, Mem{Base: dst, Index: cols, Scale: 1, Disp: 4})
		}
	}
}
