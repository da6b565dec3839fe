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
	f := newFunction("cellNEON", "func(cell, out, gates, previous []float32)")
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
	f := newFunction("cellGradientNEON", "func(gates, dCell, dOut, cell, previous []float32)")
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

// roughCells rounds as the x86 kernel does, and makes two passes for the same
// reason: one long chain of dependent instructions would leave the CPU waiting.
func roughCells() {
	f := newFunction("roughCellsNEON", "func(cells, out, gates []float32, rows, units, outStride int)")
	const limit, p1, last, q2, q1 = lambert.RoughLimit, 105, 945, 15, 420
	f.keep(limit, -limit, 0.5, p1, last, q2, q1)
	k, square, inner, outer := f.constants, f.vector(), f.vector(), f.vector()
	tanh := func(x vector) vector {
		fmax(x, fmin(x, x, k[limit]), k[-limit])
		fmul(square, x, x)
		fmul(x, x, fmla(move(outer, k[last]), fadd(inner, square, k[p1]), square))
		fmla(move(inner, k[q1]), k[q2], square)
		return fdiv(x, x, fmla(move(outer, k[last]), inner, square))
	}
	sigmoid := func(x vector) vector { return fmla(move(f.vector(), k[0.5]), tanh(fmul(x, x, k[0.5])), k[0.5]) }

	units, outStride, gateStride := f.word("units"), f.byteStride("outStride"), f.register()
	emit("LSL $4, %s, %s", units, gateStride)
	cells, out, gates, rows, n := f.register(), f.base("out"), f.parts("gates", units, 4), f.register(), f.register()
	// pass moves cells, which are dense, and the strided pointers through all rows.
	type strided struct{ pointer, stride register }
	pass := func(name string, others []strided, body func()) {
		pointers := []register{f.reload(cells, "cells", "_base", 0)}
		for _, other := range others {
			pointers = append(pointers, other.pointer)
		}
		f.reload(rows, "rows", "", 0)
		label(name + "Row")
		emit("MOVD %s, %s", units, n)
		eachAt(name, n, pointers, body)
		for _, other := range others {
			emit("SUB %s<<2, %s", units, other.pointer)
			emit("ADD %s, %s", other.stride, other.pointer)
		}
		emit("SUBS $1, %s", rows)
		emit("BNE " + name + "Row")
	}
	pass("state", []strided{{gates[0], gateStride}, {gates[1], gateStride}, {gates[3], gateStride}}, func() {
		c := tanh(f.load(gates[3]))
		fmul(c, c, sigmoid(f.load(gates[0])))
		store(fmla(c, sigmoid(f.load(gates[1])), f.load(cells)), cells)
	})
	pass("output", []strided{{gates[2], gateStride}, {out, outStride}}, func() {
		h := tanh(f.load(cells))
		store(fmul(h, h, sigmoid(f.load(gates[2]))), out)
	})
}
