package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// halfBF16 is half of the last place that bfloat16 keeps: adding it rounds.
const halfBF16 = 0x8000

// eachRow runs body along every row of the arguments dst and src.
func eachRow(body func(dst, src Mem)) {
	dst, dstStride, src, srcStride := base("dst"), byteStride("dstStride"), base("src"), byteStride("srcStride")
	rows, cols := Load(Param("rows"), GP64()), Load(Param("cols"), GP64())
	Label("row")
	avx512.each(cols, func(at element) { body(at(dst), at(src)) })
	ADDQ(dstStride, dst)
	ADDQ(srcStride, src)
	DECQ(rows)
	JNZ(LabelRef("row"))
	finish()
}

func narrow() {
	function("narrowAVX512", "func(dst, src []float32, rows, cols, dstStride, srcStride int)")
	half := avx512.broadcast(bits(halfBF16))
	eachRow(func(dst, src Mem) {
		v := ZMM()
		dst.Scale = 2
		VPADDD(src, half, v)
		VPSRLD(U8(16), v, v)
		VPMOVDW(v, dst)
	})
}

func pair() {
	function("pairAVX512", "func(dst, src []float32, rows, cols, dstStride, srcStride, gap int)")
	half, upper, gap := avx512.broadcast(bits(halfBF16)), avx512.broadcast(bits(0xffff0000)), byteStride("gap")
	eachRow(func(dst, src Mem) {
		low, high, address := ZMM(), ZMM(), GP64()
		LEAQ(src, address)
		VPADDD(src, half, low)
		VPADDD(Mem{Base: address, Index: gap, Scale: 1}, half, high)
		VPSRLD(U8(16), low, low)
		VPANDD(upper, high, high)
		VPORD(low, high, high)
		VMOVUPS(high, dst)
	})
}

// transpose turns an 8×8 block by interleaving single values, then pairs, then
// halves.
func transpose() {
	function("transposeAVX2", "func(dst []float32, dstStride int, src []float32, srcStride int)")
	dst, dstStride, src, srcStride := base("dst"), byteStride("dstStride"), base("src"), byteStride("srcStride")
	var singles, pairs [8]reg.VecVirtual
	for i := 0; i < 8; i += 2 {
		even := avx2.load(Mem{Base: src})
		odd := avx2.load(Mem{Base: src, Index: srcStride, Scale: 1})
		LEAQ(Mem{Base: src, Index: srcStride, Scale: 2}, src)
		singles[i], singles[i+1] = YMM(), YMM()
		VUNPCKLPS(odd, even, singles[i])
		VUNPCKHPS(odd, even, singles[i+1])
	}
	for i := range pairs {
		first := i/4*4 + i%4/2
		pairs[i] = YMM()
		VSHUFPS([]U8{0x44, 0xee}[i%2], singles[first+2], singles[first], pairs[i])
	}
	for i := range pairs {
		column := YMM()
		VPERM2F128([]U8{0x20, 0x31}[i/4], pairs[i%4+4], pairs[i%4], column)
		VMOVUPS(column, Mem{Base: dst})
		ADDQ(dstStride, dst)
	}
	finish()
}
