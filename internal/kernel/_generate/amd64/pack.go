package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// halfBF16 is half of the last place that bfloat16 keeps: adding it rounds.
const halfBF16 = 0x8000

func narrow() {
	function("narrowAVX512", "func(dst, src []float32)")
	dst, src, half := base("dst"), base("src"), avx512.broadcast(bits(halfBF16))
	avx512.each(length("src"), func(at element) {
		v, to := ZMM(), at(dst)
		to.Scale = 2
		VPADDD(at(src), half, v)
		VPSRLD(U8(16), v, v)
		VPMOVDW(v, to)
	})
	finish()
}

func pair() {
	function("pairAVX512", "func(dst, low, high []float32)")
	dst, low, high := base("dst"), base("low"), base("high")
	half, upper := avx512.broadcast(bits(halfBF16)), avx512.broadcast(bits(0xffff0000))
	avx512.each(length("dst"), func(at element) {
		l, h := ZMM(), ZMM()
		VPADDD(at(low), half, l)
		VPADDD(at(high), half, h)
		VPSRLD(U8(16), l, l)
		VPANDD(upper, h, h)
		VPORD(l, h, h)
		VMOVUPS(h, at(dst))
	})
	finish()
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
