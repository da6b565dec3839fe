package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func add() {
	function("addAVX2", "func(dst, src []float32)")
	dst, src := base("dst"), base("src")
	avx2.each(length("dst"), func(at element) {
		v := avx2.load(at(dst))
		VADDPS(at(src), v, v)
		VMOVUPS(v, at(dst))
	})
	finish()
}

func multiply() {
	function("multiplyAVX2", "func(dst, a, b []float32)")
	dst, a, b := base("dst"), base("a"), base("b")
	avx2.each(length("dst"), func(at element) {
		v := avx2.load(at(a))
		VMULPS(at(b), v, v)
		VMOVUPS(v, at(dst))
	})
	finish()
}

// rectifiedSum prepares max(0, a+b+c+d) over the arguments of those names.
func rectifiedSum(start func(name string) reg.Register) func(at element) reg.VecVirtual {
	first, others, zero := start("a"), []reg.Register{start("b"), start("c"), start("d")}, avx2.zero()
	return func(at element) reg.VecVirtual {
		v := avx2.load(at(first))
		for _, term := range others {
			VADDPS(at(term), v, v)
		}
		VMAXPS(zero, v, v)
		return v
	}
}

func sumReLU() {
	function("sumReLUAVX2", "func(dst, a, b, c, d []float32)")
	dst, hidden := base("dst"), rectifiedSum(base)
	avx2.each(length("dst"), func(at element) { VMOVUPS(hidden(at), at(dst)) })
	finish()
}

func maskInactive() {
	function("maskInactiveAVX2", "func(grad, activation []float32)")
	const lessThan = 1
	grad, activation, zero := base("grad"), base("activation"), avx2.zero()
	avx2.each(length("grad"), func(at element) {
		v := YMM()
		VCMPPS(U8(lessThan), at(activation), zero, v)
		VANDPS(at(grad), v, v)
		VMOVUPS(v, at(grad))
	})
	finish()
}

// foldLanes leaves v's eight values combined in the first lane: first its two
// halves, then neighbours, then the two pairs.
func foldLanes(v reg.VecVirtual, halves, neighbours, pairs func(...Op)) reg.VecVirtual {
	upper, total := XMM(), XMM()
	VEXTRACTF128(U8(1), v, upper)
	halves(upper, v.AsX(), total)
	VMOVSHDUP(total, upper)
	neighbours(upper, total, total)
	VMOVHLPS(total, total, upper)
	pairs(upper, total, total)
	return total
}

func sumOfLanes(v reg.VecVirtual) reg.VecVirtual { return foldLanes(v, VADDPS, VADDPS, VADDSS) }

func score3() {
	function("score3AVX2", "func(weights, a, b, c, d *float32, n int) (x, y, z float32)")
	n, hidden := word("n"), rectifiedSum(word)
	weights := runs(word("weights"), n, 3)
	sums := []reg.VecVirtual{avx2.zero(), avx2.zero(), avx2.zero()}
	avx2.each(n, func(at element) {
		h := hidden(at)
		for i, sum := range sums {
			VFMADD231PS(at(weights[i]), h, sum)
		}
	})
	for i, sum := range sums {
		total := sumOfLanes(sum)
		result, err := ReturnIndex(i).Resolve()
		if err != nil {
			panic(err)
		}
		VMOVSS(total, result.Addr)
	}
	finish()
}

func adam() {
	function("adamAVX2", "func(weights, grad, mean, square []float32, step *[5]float32)")
	weights, grad, mean, square := base("weights"), base("grad"), base("mean"), base("square")
	step := Load(Param("step"), GP64())
	field := func(i int) reg.VecVirtual { return avx2.broadcast(Mem{Base: step, Disp: 4 * i}) }
	beta1, beta2, epsilon, alpha, decay := field(0), field(1), field(2), field(3), field(4)
	flush := avx2.constant(1e-20)
	avx2.each(length("weights"), func(at element) {
		average := func(moment reg.Register, beta, sample reg.VecVirtual) reg.VecVirtual {
			m := avx2.load(at(moment))
			VSUBPS(sample, m, m)
			VFMADD213PS(sample, beta, m)
			VADDPS(flush, m, m)
			VSUBPS(flush, m, m)
			VMOVUPS(m, at(moment))
			return m
		}
		g := avx2.load(at(grad))
		m := average(mean, beta1, g)
		VMULPS(g, g, g)
		v := average(square, beta2, g)
		VSQRTPS(v, v)
		VADDPS(epsilon, v, v)
		VDIVPS(v, m, m)
		w := avx2.load(at(weights))
		VFMADD231PS(decay, w, m)
		VFNMADD231PS(alpha, m, w)
		VMOVUPS(w, at(weights))
	})
	finish()
}

func addBytes() {
	function("addBytesAVX2", "func(dst []float32, levels []byte, scale float32)")
	dst, levels, scale := base("dst"), base("levels"), avx2.broadcast(argument("scale"))
	avx2.each(length("dst"), func(at element) {
		v, from := YMM(), at(levels)
		from.Scale = 1
		VPMOVSXBD(from, v)
		VCVTDQ2PS(v, v)
		VFMADD213PS(at(dst), scale, v)
		VMOVUPS(v, at(dst))
	})
	finish()
}

func addNibbles() {
	function("addNibblesAVX2", "func(dst []float32, levels []byte, scale float32)")
	dst, levels, scale := base("dst"), base("levels"), avx2.broadcast(argument("scale"))
	eachSixteen("next", length("dst"), func(i reg.Register) {
		pairs := YMM()
		VPMOVZXBD(Mem{Base: levels}, pairs)
		ADDQ(U8(8), levels)
		for which, shift := range []U8{28, 24} {
			v := YMM()
			VPSLLD(shift, pairs, v)
			VPSRAD(U8(28), v, v)
			VCVTDQ2PS(v, v)
			VFMADD213PS(half(dst, i, which), scale, v)
			VMOVUPS(v, half(dst, i, which))
		}
	})
	finish()
}

// argmax finds the highest score and then its place, backwards and without a
// branch on the data. The last vector overlaps the one before it.
func argmax() {
	function("argmaxAVX2", "func(scores []float32) int")
	scores, last := base("scores"), length("scores")
	SUBQ(U8(avx2.lanes), last)
	highest := avx2.load(Mem{Base: scores, Index: last, Scale: 4})
	avx2.each(last, func(at element) { VMAXPS(at(scores), highest, highest) })
	VBROADCASTSS(foldLanes(highest, VMAXPS, VMAXPS, VMAXPS), highest)

	const equal = 0
	best, hits, place, v := GP64(), GP64(), GP64(), YMM()
	XORQ(best, best)
	Label("back")
	VCMPPS(U8(equal), Mem{Base: scores, Index: last, Scale: 4}, highest, v)
	VMOVMSKPS(v, hits.As32())
	BSFQ(hits, hits)
	LEAQ(Mem{Base: last, Index: hits, Scale: 1}, place)
	CMOVQNE(place, best)
	DECQ(last)
	JS(LabelRef("done"))
	ANDQ(I8(-8), last)
	JMP(LabelRef("back"))
	Label("done")
	Store(best, ReturnIndex(0))
	finish()
}
