package main

import "fmt"

func add() {
	f := newFunction("add", "dst src", "", "", "")
	dst, src := f.base("dst"), f.base("src")
	each(f.length("dst"), []register{dst, src}, func() { store(fadd(f.vector(), f.load(dst), f.load(src)), dst) })
}

func multiply() {
	f := newFunction("multiply", "dst a b", "", "", "")
	dst, a, b := f.base("dst"), f.base("a"), f.base("b")
	each(f.length("dst"), []register{dst, a, b}, func() { store(fmul(f.vector(), f.load(a), f.load(b)), dst) })
}

// rectifiedSum prepares max(0, a+b+c+d) over the arguments of those names.
func rectifiedSum(f *function) (terms []register, hidden func() vector) {
	terms, floor := []register{f.base("a"), f.base("b"), f.base("c"), f.base("d")}, zero(f.vector())
	return terms, func() vector {
		v := f.load(terms[0])
		for _, term := range terms[1:] {
			fadd(v, v, f.load(term))
		}
		return fmax(v, v, floor)
	}
}

func sumReLU() {
	f := newFunction("sumReLU", "dst a b c d", "", "", "")
	dst := f.base("dst")
	terms, hidden := rectifiedSum(f)
	each(f.length("dst"), append(terms, dst), func() { store(hidden(), dst) })
}

func maskInactive() {
	f := newFunction("maskInactive", "grad activation", "", "", "")
	grad, activation, floor := f.base("grad"), f.base("activation"), zero(f.vector())
	each(f.length("grad"), []register{grad, activation}, func() {
		active := fcmgt(f.vector(), f.load(activation), floor)
		store(and(active, active, f.load(grad)), grad)
	})
}

func score3() {
	f := newFunction("score3", "weights a b c d", "", "", "x y z")
	n := f.length("a")
	weights, sums := f.parts("weights", n, 3), []vector{zero(f.vector()), zero(f.vector()), zero(f.vector())}
	terms, hidden := rectifiedSum(f)
	each(n, append(terms, weights...), func() {
		h := hidden()
		for i, sum := range sums {
			fmla(sum, h, f.load(weights[i]))
		}
	})
	for i, result := range []string{"x", "y", "z"} {
		pairs := faddp(sums[i], sums[i], sums[i])
		emit(fmt.Sprintf("FMOVS F%d, %s+%d(FP)", int(faddp(pairs, pairs, pairs)), result, f.offsets[result]))
	}
}

func adam() {
	const flush = 1e-20
	f := newFunction("adam", "weights grad mean square", "step", "*[5]float32", "")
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
		root := fsqrt(average(square, beta2, fmul(g, g, g)))
		fmla(fdiv(m, m, fadd(root, root, epsilon)), decay, w)
		store(fmls(w, alpha, m), weights)
	})
}
