package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel/generate/lambert"
)

// activations emits tanh and sigmoid. AVX-512 keeps the constants in
// registers; AVX2 has too few and loads them at each use.
type activations struct {
	isa
	kept map[float32]reg.VecVirtual
}

func newActivations(set isa) activations {
	a := activations{set, map[float32]reg.VecVirtual{}}
	if set.lanes == avx512.lanes {
		for _, value := range lambert.Constants() {
			a.kept[value] = set.constant(value)
		}
	}
	return a
}

func (a activations) value(v float32) reg.VecVirtual {
	if r, ok := a.kept[v]; ok {
		return r
	}
	return a.constant(v)
}

func (a activations) polynomial(x reg.VecVirtual, coefficients []float32) reg.VecVirtual {
	sum := a.load(a.value(coefficients[0]))
	for _, c := range coefficients[1:] {
		VFMADD213PS(a.value(c), x, sum)
	}
	return sum
}

// tanh works in place. It divides exactly, so all vector widths agree.
func (a activations) tanh(x reg.VecVirtual) {
	VMINPS(a.value(lambert.Limit), x, x)
	VMAXPS(a.value(-lambert.Limit), x, x)
	square := a.vector()
	VMULPS(x, x, square)
	VMULPS(a.polynomial(square, lambert.Numerator), x, x)
	VDIVPS(a.polynomial(square, lambert.Denominator), x, x)
}

func (a activations) sigmoid(x reg.VecVirtual) {
	half := a.value(0.5)
	VMULPS(half, x, x)
	a.tanh(x)
	VFMADD213PS(half, half, x)
}

func cell(set isa) {
	function("cell"+set.name, "func(cell, out, gates, previous []float32)")
	n, act := length("cell"), newActivations(set)
	state, out, previous, gates := base("cell"), base("out"), base("previous"), parts("gates", n, 4)
	set.each(n, func(at element) {
		var values [4]reg.VecVirtual
		for g, activate := range []func(reg.VecVirtual){act.sigmoid, act.sigmoid, act.sigmoid, act.tanh} {
			values[g] = set.load(at(gates[g]))
			activate(values[g])
			VMOVUPS(values[g], at(gates[g]))
		}
		in, forget, output, c := values[0], values[1], values[2], values[3]
		VMULPS(in, c, c)
		VFMADD231PS(at(previous), forget, c)
		VMOVUPS(c, at(state))
		act.tanh(c)
		VMULPS(output, c, c)
		VMOVUPS(c, at(out))
	})
	finish()
}

func cellGradient(set isa) {
	function("cellGradient"+set.name, "func(gates, dCell, dOut, cell, previous []float32)")
	n, act := length("cell"), newActivations(set)
	gates, dCell, dOut := parts("gates", n, 4), base("dCell"), base("dOut")
	state, previous := base("cell"), base("previous")
	// slope returns offset − y², the derivative of tanh for 1 and of sigmoid for y.
	slope := func(y, offset reg.VecVirtual) reg.VecVirtual {
		s := set.load(offset)
		VFNMADD231PS(y, y, s)
		return s
	}
	set.each(n, func(at element) {
		squashed := set.load(at(state))
		act.tanh(squashed)
		in, forget := set.load(at(gates[0])), set.load(at(gates[1]))
		output, candidate := set.load(at(gates[2])), set.load(at(gates[3]))
		dh, d := set.load(at(dOut)), slope(squashed, act.value(1))
		VMULPS(output, d, d)
		VFMADD213PS(at(dCell), dh, d)
		store := func(gate int, s, x, y reg.VecVirtual) {
			VMULPS(x, s, s)
			VMULPS(y, s, s)
			VMOVUPS(s, at(gates[gate]))
		}
		store(0, slope(in, in), d, candidate)
		store(1, slope(forget, forget), d, set.load(at(previous)))
		store(2, slope(output, output), dh, squashed)
		store(3, slope(candidate, act.value(1)), d, in)
		VMULPS(forget, d, d)
		VMOVUPS(d, at(dCell))
	})
	finish()
}
