package main

import "fmt"

func add() {
	f := newFunction("addNEON", "func(dst, src []float32)")
	dst, src := f.base("dst"), f.base("src")
	each(f.length("dst"), []register{dst, src}, func() { store(fadd(f.vector(), f.load(dst), f.load(src)), dst) })
}

func multiply() {
	f := newFunction("multiplyNEON", "func(dst, a, b []float32)")
	dst, a, b := f.base("dst"), f.base("a"), f.base("b")
	each(f.length("dst"), []register{dst, a, b}, func() { store(fmul(f.vector(), f.load(a), f.load(b)), dst) })
}

// rectifiedSum prepares max(0, a+b+c+d) over the arguments of those names.
func rectifiedSum(f *function, start func(name string) register) (terms []register, hidden func() vector) {
	terms, floor := []register{start("a"), start("b"), start("c"), start("d")}, zero(f.vector())
	return terms, func() vector {
		v := f.load(terms[0])
		for _, term := range terms[1:] {
			fadd(v, v, f.load(term))
		}
		return fmax(v, v, floor)
	}
}

func sumReLU() {
	f := newFunction("sumReLUNEON", "func(dst, a, b, c, d []float32)")
	dst := f.base("dst")
	terms, hidden := rectifiedSum(f, f.base)
	each(f.length("dst"), append(terms, dst), func() { store(hidden(), dst) })
}

func maskInactive() {
	f := newFunction("maskInactiveNEON", "func(grad, activation []float32)")
	grad, activation, floor := f.base("grad"), f.base("activation"), zero(f.vector())
	each(f.length("grad"), []register{grad, activation}, func() {
		active := fcmgt(f.vector(), f.load(activation), floor)
		store(and(active, active, f.load(grad)), grad)
	})
}

// score3 keeps two vectors for each sum, to add in the order of AVX2's eight lanes.
func score3() {
	f := newFunction("score3NEON", "func(weights, a, b, c, d *float32, n int) (x, y, z float32)")
	n := f.word("n")
	weights := f.runs(f.word("weights"), n, 3)
	three := func() []vector { return []vector{zero(f.vector()), zero(f.vector()), zero(f.vector())} }
	lower, upper := three(), three()
	terms, hidden := rectifiedSum(f, f.word)
	pointers := append(terms, weights...)
	accumulate := func(sums []vector) {
		h := hidden()
		for i, sum := range sums {
			fmla(sum, h, f.load(weights[i]))
		}
	}
	each(n, pointers, func() {
		accumulate(lower)
		advance(n, pointers)
		accumulate(upper)
	})
	for i, result := range []string{"x", "y", "z"} {
		total := foldLanes(fadd(lower[i], lower[i], upper[i]), faddp, faddp)
		emit(fmt.Sprintf("FMOVS F%d, %s+%d(FP)", int(total), result, f.offsets[result]))
	}
}

func adam() {
	const flush = 1e-20
	f := newFunction("adamNEON", "func(weights, grad, mean, square []float32, step *[5]float32)")
	weights, grad, mean, square, step := f.base("weights"), f.base("grad"), f.base("mean"), f.base("square"), f.word("step")
	field := func() vector {
		v := f.vector()
		emit("VLD1R.P 4(%s), [%s]", step, v)
		return v
	}
	beta1, beta2, epsilon, alpha, decay := field(), field(), field(), field(), field()
	f.keep(flush)
	average := func(moment register, beta, sample vector) vector {
		old := f.load(moment)
		m := fmla(move(f.vector(), sample), fsub(old, old, sample), beta)
		store(fsub(m, fadd(m, m, f.constants[flush]), f.constants[flush]), moment)
		return m
	}
	each(f.length("weights"), []register{weights, grad, mean, square}, func() {
		g, w := f.load(grad), f.load(weights)
		m := average(mean, beta1, g)
		v := average(square, beta2, fmul(g, g, g))
		fmla(fdiv(m, m, fadd(v, fsqrt(v, v), epsilon)), decay, w)
		store(fmls(w, alpha, m), weights)
	})
}

// addLevels adds scaled levels to dst, sixteen at a time, which next reads into
// the bytes of a vector.
func addLevels(name string, next func(f *function, levels register) vector) {
	f := newFunction(name, "func(dst []float32, levels []byte, scale float32)")
	dst, n, levels, scale := f.base("dst"), f.length("dst"), f.base("levels"), f.broadcast("scale")
	label("next")
	bytes := next(f, levels)
	for half := range 2 {
		eight := widenBytes[half](f.vector(), bytes)
		for quarter := range 2 {
			v, i := widenInt16[quarter](f.vector(), eight), 2*half+quarter
			storeAt(fmla(loadAt(f.vector(), dst, i), scvtf(v, v), scale), dst, i)
		}
	}
	emit("ADD $64, %s", dst)
	emit("SUBS $16, %s", n)
	emit("BNE next")
}

func addBytes() {
	addLevels("addBytesNEON", func(f *function, levels register) vector {
		v := f.vector()
		emit("VLD1.P 16(%s), [%s]", levels, v)
		return v
	})
}

func addNibbles() {
	addLevels("addNibblesNEON", func(f *function, levels register) vector {
		pairs := f.vector()
		emit("FMOVD.P 8(%s), F%s", levels, number(pairs))
		return nibblesDown(pairs, firstHalves(pairs, nibblesUp(f.vector(), pairs), pairs))
	})
}

// argmax finds the highest score and then the least place that has it, without a
// branch on the data. Both passes start from the last four scores, which may
// overlap the vector before them.
func argmax() {
	f := newFunction("argmaxNEON", "func(scores []float32) (place int)")
	scores, last, p, n := f.base("scores"), f.length("scores"), f.register(), f.register()
	emit("SUB $4, %s", last)
	emit("ADD %s<<2, %s, %s", last, scores, p)
	tail := f.load(p)
	pass := func(name string, body func(v vector)) {
		emit("MOVD %s, %s", scores, p)
		emit("MOVD %s, %s", last, n)
		eachAt(name, n, []register{p}, func() { body(f.load(p)) })
	}
	highest := move(f.vector(), tail)
	pass("highest", func(v vector) { fmaxnm(highest, highest, v) })
	foldLanes(highest, fmaxnmp, fmaxnmp)

	places, step, best := f.vector(), f.vector(), f.vector()
	emit("VMOVQ $0x100000000, $0x300000002, V%s", number(places))
	emit("MOVD $4, %s", n)
	emit("VDUP %s, %s", n, step)
	emit("VDUP %s, %s", last, best)
	// hits keeps the places where v is highest, and sets all bits of the others.
	hits := func(v, places vector) vector { return orn(v, places, fcmeq(v, v, highest)) }
	move(best, hits(tail, iadd(best, best, places)))
	pass("place", func(v vector) {
		umin(best, best, hits(v, places))
		iadd(places, places, step)
	})
	emit("VMOV V%s.S[0], %s", number(foldLanes(best, uminp, uminp)), n)
	emit("CMNW $1, %s // no hit, if every score is NaN", n)
	emit("CSEL EQ, ZR, %s, %s", n, n)
	emit("MOVD %s, place+%s(FP)", n, number(f.offsets["place"]))
}
