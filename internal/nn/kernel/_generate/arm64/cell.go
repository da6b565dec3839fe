package main

import "github.com/conllu-parse/conllu-parse/internal/nn/kernel/generate/lambert"

// activations emits tanh and sigmoid, which work in place.
type activations struct {
	*function
	square, sum, spare vector
}

func newActivations(f *function) activations {
	f.keep(lambert.Constants()...)
	return activations{f, f.vector(), f.vector(), f.vector()}
}

// polynomial uses Horner's rule on a.square.
func (a activations) polynomial(coefficients []float32) vector {
	sum, next, spare := a.constants[coefficients[0]], a.sum, a.spare
	for _, c := range coefficients[1:] {
		sum = fmla(move(next, a.constants[c]), sum, a.square)
		next, spare = spare, next
	}
	return sum
}

func (a activations) tanh(x vector) vector {
	fmax(x, fmin(x, x, a.constants[lambert.Limit]), a.constants[-lambert.Limit])
	fmul(a.square, x, x)
	fmul(x, x, a.polynomial(lambert.Numerator))
	return fdiv(x, x, a.polynomial(lambert.Denominator))
}

func (a activations) sigmoid(x vector) vector {
	half := a.constants[0.5]
	return fadd(x, fmul(x, a.tanh(fmul(x, x, half)), half), half)
}

func cell() {
	f := newFunction("cell", "cell out gates previous", "", "", "")
	n, act := f.length("cell"), newActivations(f)
	state, out, previous, gates := f.base("cell"), f.base("out"), f.base("previous"), f.parts("gates", n, 4)
	each(n, append([]register{state, out, previous}, gates...), func() {
		var values [4]vector
		for g, activate := range []func(vector) vector{act.sigmoid, act.sigmoid, act.sigmoid, act.tanh} {
			values[g] = activate(f.load(gates[g]))
			store(values[g], gates[g])
		}
		in, forget, output, c := values[0], values[1], values[2], values[3]
		store(fmla(fmul(c, c, in), forget, f.load(previous)), state)
		store(fmul(c, act.tanh(c), output), out)
	})
}

func cellGradient() {
	f := newFunction("cellGradient", "gates dCell dOut cell previous", "", "", "")
	n, act := f.length("cell"), newActivations(f)
	gates, dCell, dOut, state, previous := f.parts("gates", n, 4), f.base("dCell"), f.base("dOut"), f.base("cell"), f.base("previous")
	s, one := f.vector(), f.constants[1]
	// slope returns offset − y², the derivative of tanh for 1 and of sigmoid for y.
	slope := func(y, offset vector) vector { return fmls(move(s, offset), y, y) }
	each(n, append([]register{dCell, dOut, state, previous}, gates...), func() {
		squashed := act.tanh(f.load(state))
		in, forget, output, candidate := f.load(gates[0]), f.load(gates[1]), f.load(gates[2]), f.load(gates[3])
		dh, old := f.load(dOut), f.load(previous)
		d := fmla(f.load(dCell), fmul(s, slope(squashed, one), output), dh)
		product := func(slope, x, y vector) vector { return fmul(slope, fmul(slope, slope, x), y) }
		store(product(slope(in, in), d, candidate), gates[0])
		store(product(slope(forget, forget), d, old), gates[1])
		store(product(slope(output, output), dh, squashed), gates[2])
		store(product(slope(candidate, one), d, in), gates[3])
		store(fmul(d, d, forget), dCell)
	})
}
