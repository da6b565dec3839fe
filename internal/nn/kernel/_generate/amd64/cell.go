package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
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

// roughCells makes two passes, because one long chain of dependent instructions
// would leave most of the CPU waiting.
func roughCells(set isa) {
	function("roughCells"+set.name, "func(cells, out, gates []float32, rows, units, outStride int)")
	n, outStride := Load(Param("units"), GP64()), byteStride("outStride")
	limit, least, half := set.constant(lambert.RoughLimit), set.constant(-lambert.RoughLimit), set.constant(0.5)
	p1, last, q2, q1 := set.constant(105), set.constant(945), set.constant(15), set.constant(420)
	tanh := func(from Op) reg.VecVirtual {
		x, square, p := set.vector(), set.vector(), set.vector()
		VMINPS(from, limit, x)
		VMAXPS(least, x, x)
		VMULPS(x, x, square)
		VADDPS(p1, square, p)
		VFMADD213PS(last, square, p)
		VMULPS(p, x, x)
		q := set.load(q2)
		VFMADD213PS(q1, square, q)
		VFMADD213PS(last, square, q)
		VDIVPS(q, x, x)
		return x
	}
	sigmoid := func(from Mem) reg.VecVirtual {
		x := set.vector()
		VMULPS(from, half, x)
		x = tanh(x)
		VFMADD213PS(half, half, x)
		return x
	}
	pass := func(name string, body func(cell, out Mem, gate func(int) Mem)) {
		cells, out, gates := base("cells"), base("out"), parts("gates", n, 4)
		rows, i := Load(Param("rows"), GP64()), GP64()
		at := func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} }
		Label(name + "Row")
		XORQ(i, i)
		Label(name)
		body(at(cells), at(out), func(g int) Mem { return at(gates[g]) })
		ADDQ(U8(set.lanes), i)
		CMPQ(i, n)
		JLT(LabelRef(name))
		LEAQ(at(cells), cells)
		ADDQ(outStride, out)
		SHLQ(U8(4), i)
		for _, gate := range gates {
			ADDQ(i, gate)
		}
		DECQ(rows)
		JNZ(LabelRef(name + "Row"))
	}
	pass("state", func(cell, _ Mem, gate func(int) Mem) {
		c := tanh(gate(3))
		VMULPS(sigmoid(gate(0)), c, c)
		VFMADD231PS(cell, sigmoid(gate(1)), c)
		VMOVUPS(c, cell)
	})
	pass("output", func(cell, out Mem, gate func(int) Mem) {
		h := tanh(cell)
		VMULPS(sigmoid(gate(2)), h, h)
		VMOVUPS(h, out)
	})
	finish()
}
