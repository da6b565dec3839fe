package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel/generate/lambert"
)

// A fraction is x·(s² + p1·s + p0) / (q2·s² + q1·s + q0) + offset, where s is the square of
// x, clamped to ±limit.
type fraction struct{ limit, p1, p0, q2, q1, q0, offset float32 }

var (
	roughTanh = fraction{lambert.RoughLimit, 105, 945, 15, 420, 945, 0}
	// roughSigmoid is ½ + ½·tanh(½·x). Its halves have gone into the constants, and
	// powers of two change no rounding.
	roughSigmoid = fraction{2 * lambert.RoughLimit, 4 * 105, 16 * 945, 4 * 15, 16 * 420, 64 * 945, 0.5}
)

var filledVectors = map[float32]Mem{}

// filled returns a read-only vector of any width that is full of one value.
func filled(value float32) Mem {
	if _, ok := filledVectors[value]; !ok {
		filledVectors[value] = GLOBL(fmt.Sprintf("filled%08x", math.Float32bits(value)), RODATA|NOPTR)
		for i := range avx512.lanes / 2 {
			DATA(8*i, U64(uint64(math.Float32bits(value))*(1<<32+1)))
		}
	}
	return filledVectors[value]
}

// An activation is a fraction at work on one vector.
type activation struct {
	fraction
	from Mem

	x, square, sum reg.VecVirtual
}

// keptConstants are in registers, since reading every constant from memory takes longer than the arithmetic.
type keptConstants map[float32]reg.VecVirtual

// keep takes as many of values as a pass with so many activations has registers for.
func (set isa) keep(activations int, values ...float32) keptConstants {
	const registersOfActivation = 3
	kept, free := keptConstants{}, 2*set.lanes-registersOfActivation*activations
	for _, value := range values[:min(free, len(values))] {
		kept[value] = set.constant(value)
	}
	return kept
}

// activate takes each step for all activations before the next. In turn, their long
// chains of dependent instructions would fill the CPU's queues with waiting work.
func (set isa) activate(kept keptConstants, all ...*activation) {
	constant := func(value float32) Op {
		if r, ok := kept[value]; ok {
			return r
		}
		return filled(value)
	}
	for _, step := range []func(a *activation){
		func(a *activation) {
			a.x, a.square, a.sum = set.load(a.from), set.vector(), set.vector()
			VMINPS(constant(a.limit), a.x, a.x)
		},
		func(a *activation) { VMAXPS(constant(-a.limit), a.x, a.x) },
		func(a *activation) { VMULPS(a.x, a.x, a.square) },
		func(a *activation) { VADDPS(constant(a.p1), a.square, a.sum) },
		func(a *activation) { VFMADD213PS(constant(a.p0), a.square, a.sum) },
		func(a *activation) {
			VMULPS(a.sum, a.x, a.x)
			VMOVUPS(constant(a.q2), a.sum)
			VFMADD213PS(constant(a.q1), a.square, a.sum)
		},
		func(a *activation) { VFMADD213PS(constant(a.q0), a.square, a.sum) },
		func(a *activation) { VDIVPS(a.sum, a.x, a.x) },
		func(a *activation) {
			if a.offset != 0 {
				VADDPS(constant(a.offset), a.x, a.x)
			}
		},
	} {
		for _, a := range all {
			step(a)
		}
	}
}

// roughCells makes one pass for the cells and one for the output, which must wait for them.
func roughCells(set isa) {
	function("roughCells"+set.name, "func(cells, out, gates []float32, rows, units, outStride int)")
	n, outStride := word("units"), byteStride("outStride")
	pass := func(name string, step int, body func(cell, out Mem, gate func(int) Mem)) {
		cells, out, gates := base("cells"), base("out"), parts("gates", n, 4)
		rows, i := word("rows"), GP64()
		at := func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} }
		Label(name + "Row")
		XORQ(i, i)
		Label(name)
		body(at(cells), at(out), func(g int) Mem { return at(gates[g]) })
		ADDQ(U8(step), i)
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
	tanh := func(from Mem) *activation { return &activation{fraction: roughTanh, from: from} }
	sigmoid := func(from Mem) *activation { return &activation{fraction: roughSigmoid, from: from} }
	t, s := roughTanh, roughSigmoid
	constants := []float32{t.p0, s.limit, -s.limit, s.p1, s.p0, s.q1, s.q0, s.offset, t.limit, -t.limit, t.p1}
	kept := set.keep(3, constants...)
	pass("state", set.lanes, func(cell, _ Mem, gate func(int) Mem) {
		candidate, in, forget := tanh(gate(3)), sigmoid(gate(0)), sigmoid(gate(1))
		set.activate(kept, candidate, in, forget)
		VMULPS(in.x, candidate.x, candidate.x)
		VFMADD231PS(cell, forget.x, candidate.x)
		VMOVUPS(candidate.x, cell)
	})
	kept = set.keep(2*avx512.lanes/set.lanes, constants...)
	pass("output", avx512.lanes, func(cell, out Mem, gate func(int) Mem) {
		var pairs []*activation
		for offset := 0; offset < 4*avx512.lanes; offset += 4 * set.lanes {
			pairs = append(pairs, tanh(cell.Offset(offset)), sigmoid(gate(2).Offset(offset)))
		}
		set.activate(kept, pairs...)
		for v := range len(pairs) / 2 {
			squashed, output := pairs[2*v].x, pairs[2*v+1].x
			VMULPS(output, squashed, squashed)
			VMOVUPS(squashed, out.Offset(4*set.lanes*v))
		}
	})
	finish()
}
