package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// panelInt8 multiplies bytes and adds them in 16 bits; see int8.go in package kernel.
func panelInt8() {
	function("panelInt8", panelSignature)
	const vectors, unrolled, stepBytes = 2, 2, 2 * vectorBytes
	c, init, a, aRow := base("c"), base("init"), base("a"), byteStride("aRow")
	left, trailer, bytes := Load(Param("rows"), GP64()), base("b"), Load(Param("depth"), GP64())
	SHLQ(U8(6), bytes)
	ADDQ(bytes, trailer)
	NEGQ(bytes)
	sum := func(row, v int) reg.Physical { return avx2.numbered(row*vectors + v) }
	weight := func(v int) reg.Physical { return avx2.numbered(tileRows*vectors + v) }
	x, product := weight(vectors), weight(vectors+1)

	eachTile(left, func(rows int) {
		for v := range vectors {
			VMOVDQU(Mem{Base: trailer, Disp: stepBytes + v*vectorBytes}, sum(0, v))
			VPSLLW(U8(7), sum(0, v), sum(0, v))
			for row := 1; row < rows; row++ {
				VMOVDQA(sum(0, v), sum(row, v))
			}
		}
		tile, at := newTile(a, aRow, rows), GP64()
		MOVQ(bytes, at)
		Label(fmt.Sprint("depth", rows))
		for step := range unrolled {
			for v := range vectors {
				VMOVDQU(Mem{Base: trailer, Index: at, Scale: 1, Disp: step*stepBytes + v*vectorBytes}, weight(v))
			}
			for row := range rows {
				VPBROADCASTD(tile.row(row).Offset(4*step), x)
				for v := range vectors {
					VPMADDUBSW(weight(v), x, product)
					VPADDW(product, sum(row, v), sum(row, v))
				}
			}
		}
		tile.advance(U8(4 * unrolled))
		ADDQ(U32(unrolled*stepBytes), at)
		JNZ(LabelRef(fmt.Sprint("depth", rows)))

		VPBROADCASTD(bits(0x00010001), product)
		for i := range rows * vectors {
			VPMADDWD(product, sum(0, i), sum(0, i))
		}
		storeScaled(tile, rows, trailer, c, init)
	})
}

// narrowInt8 rounds a left factor, which is offset to be unsigned, or a right
// one, whose halves are totalled.
func narrowInt8(name string, left bool) {
	function(name, "func(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32)")
	dst, dstStride, src, srcStride := base("dst"), byteStride("dstStride"), base("src"), byteStride("srcStride")
	rows, cols := Load(Param("rows"), GP64()), Load(Param("cols"), GP64())
	perLength, perLimit := argument("perLength"), argument("perLimit")
	magnitude, one := avx2.broadcast(bits(0x7fffffff)), avx2.constant(1)
	offsets, ones := avx2.broadcast(bits(0x80808080)).AsX(), avx2.broadcast(bits(0x01010101)).AsX()
	Label("row")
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
	unit, peak := foldLanes(squares[0], VADDPS, VADDPS, VMAXPS), foldLanes(largest, VMAXPS, VMAXPS, VMAXPS)
	VADDSS(bits(math.Float32bits(leastSquares)), unit, unit)
	VSQRTSS(unit, unit, unit)
	VMULSS(perLength, unit, unit)
	VMULSS(perLimit, peak, peak)
	VMAXSS(peak, unit, unit)
	VMOVSS(unit, Mem{Base: dst, Index: cols, Scale: 1})
	VDIVSS(unit, one.AsX(), unit)
	scale, totals := YMM(), avx2.zero().AsX()
	VBROADCASTSS(unit, scale)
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
	ADDQ(dstStride, dst)
	ADDQ(srcStride, src)
	DECQ(rows)
	JNZ(LabelRef("row"))
	finish()
}
