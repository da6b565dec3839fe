package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// See int16Format in package kernel.
const (
	int16Length  = 32000
	leastSquares = 1e-24
)

const vectorBytes = 32

// panelInt16 multiplies pairs of 16-bit integers, twice as many to an
// instruction as in float32. Each factor's scales lie one step past its values.
func panelInt16() {
	function("panelInt16", panelSignature)
	const vectors = 2
	c, init, a := base("c"), base("init"), base("a")
	aRow, aStep := byteStride("aRow"), byteStride("aStep")
	left, scales, bytes := Load(Param("rows"), GP64()), base("b"), Load(Param("depth"), GP64())
	SHLQ(U8(6), bytes)
	ADDQ(bytes, scales)
	NEGQ(bytes)
	sum := func(row, v int) reg.Physical { return avx2.numbered(row*vectors + v) }
	weight := func(v int) reg.Physical { return avx2.numbered(tileRows*vectors + v) }
	x, product := weight(vectors), weight(vectors+1)

	eachTile(left, func(rows int) {
		for i := range rows * vectors {
			VPXOR(sum(0, i), sum(0, i), sum(0, i))
		}
		tile, at := newTile(a, aRow, rows), GP64()
		MOVQ(bytes, at)
		Label(fmt.Sprint("depth", rows))
		for v := range vectors {
			VMOVUPS(Mem{Base: scales, Index: at, Scale: 1, Disp: v * vectorBytes}, weight(v))
		}
		for row := range rows {
			VPBROADCASTD(tile.row(row), x)
			for v := range vectors {
				VPMADDWD(x, weight(v), product)
				VPADDD(product, sum(row, v), sum(row, v))
			}
		}
		tile.advance(aStep)
		ADDQ(U8(vectors*vectorBytes), at)
		JNZ(LabelRef(fmt.Sprint("depth", rows)))

		avx2.storeScaled(tile, rows, vectors, nil, scales, c, init)
	})
}

// eachSixteen runs body with every multiple of 16 below cols.
func eachSixteen(label string, cols reg.Register, body func(i reg.Register)) {
	i := GP64()
	XORQ(i, i)
	Label(label)
	body(i)
	ADDQ(U8(16), i)
	CMPQ(i, cols)
	JLT(LabelRef(label))
}

func half(row, i reg.Register, which int) Mem {
	return Mem{Base: row, Index: i, Scale: 4, Disp: which * vectorBytes}
}

func rounded(values Mem, scale Op) reg.VecVirtual {
	v := avx2.load(values)
	VMULPS(scale, v, v)
	VCVTPS2DQ(v, v)
	return v
}

func narrowInt16() {
	function("narrowInt16", "func(dst, src []float32, rows, cols, dstStride, srcStride int)")
	dst, dstStride, src, srcStride := base("dst"), byteStride("dstStride"), base("src"), byteStride("srcStride")
	rows, cols := Load(Param("rows"), GP64()), Load(Param("cols"), GP64())
	Label("row")
	squares := []reg.VecVirtual{avx2.zero(), avx2.zero()}
	eachSixteen("measure", cols, func(i reg.Register) {
		for which, sum := range squares {
			v := avx2.load(half(src, i, which))
			VFMADD231PS(v, v, sum)
		}
	})
	VADDPS(squares[1], squares[0], squares[0])
	unit, scale := sumOfLanes(squares[0]), avx2.constant(1)
	VADDSS(bits(math.Float32bits(leastSquares)), unit, unit)
	VSQRTSS(unit, unit, unit)
	VMULSS(bits(math.Float32bits(1.0/int16Length)), unit, unit)
	VMOVSS(unit, Mem{Base: dst, Index: cols, Scale: 2})
	VDIVSS(unit, scale.AsX(), unit)
	VBROADCASTSS(unit, scale)
	eachSixteen("round", cols, func(i reg.Register) {
		v := rounded(half(src, i, 0), scale)
		VPACKSSDW(rounded(half(src, i, 1), scale), v, v)
		VPERMQ(U8(0b11_01_10_00), v, v)
		VMOVUPS(v, Mem{Base: dst, Index: i, Scale: 2})
	})
	ADDQ(dstStride, dst)
	ADDQ(srcStride, src)
	DECQ(rows)
	JNZ(LabelRef("row"))
	finish()
}

func addSquares() {
	function("addSquares", "func(sums, src []float32, rows, cols, stride int)")
	sums, src, stride := base("sums"), base("src"), byteStride("stride")
	rows, cols := Load(Param("rows"), GP64()), Load(Param("cols"), GP64())
	Label("row")
	eachSixteen("add", cols, func(i reg.Register) {
		for which := range 2 {
			v := avx2.load(half(src, i, which))
			VFMADD213PS(half(sums, i, which), v, v)
			VMOVUPS(v, half(sums, i, which))
		}
	})
	ADDQ(stride, src)
	DECQ(rows)
	JNZ(LabelRef("row"))
	finish()
}

// pairInt16 joins each two rows of src, scaled by column, into panels of 16.
func pairInt16() {
	function("pairInt16", "func(dst, src, scales []float32, pairs, cols, rowStride, panelStride, srcStride int)")
	dst, rowStride, panelStride := base("dst"), byteStride("rowStride"), byteStride("panelStride")
	even, srcStride, scales := base("src"), byteStride("srcStride"), base("scales")
	pairs, cols := Load(Param("pairs"), GP64()), Load(Param("cols"), GP64())
	Label("pair")
	odd, panel := GP64(), GP64()
	LEAQ(Mem{Base: even, Index: srcStride, Scale: 1}, odd)
	MOVQ(dst, panel)
	eachSixteen("round", cols, func(i reg.Register) {
		for which := range 2 {
			scale := avx2.load(half(scales, i, which))
			low, high := rounded(half(even, i, which), scale), rounded(half(odd, i, which), scale)
			VPSLLD(U8(16), high, high)
			VPBLENDW(U8(0b10101010), high, low, low)
			VMOVUPS(low, Mem{Base: panel, Disp: which * vectorBytes})
		}
		ADDQ(panelStride, panel)
	})
	LEAQ(Mem{Base: odd, Index: srcStride, Scale: 1}, even)
	ADDQ(rowStride, dst)
	DECQ(pairs)
	JNZ(LabelRef("pair"))
	finish()
}
