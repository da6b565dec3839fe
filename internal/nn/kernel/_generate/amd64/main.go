// Command amd64 writes the AVX2 and AVX-512 kernels with avo. Each kernel's
// contract is that of its plain Go form in package kernel.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is one vector width.
type isa struct {
	name   string
	lanes  int
	vector func() reg.VecVirtual
}

var (
	avx2   = isa{"AVX2", 8, YMM}
	avx512 = isa{"AVX512", 16, ZMM}
)

func main() {
	ConstraintExpr("!purego")
	panel("panelAVX2", avx2, 2, fusedMultiplyAdd)
	panel("panelAVX512", avx512, 4, fusedMultiplyAdd)
	panel("panelBF16", avx512, 4, dotProductBF16)
	narrow()
	pair()
	panelInt16()
	narrowInt16()
	addSquares()
	pairInt16()
	for _, product := range []byteProduct{halfSums, vnni("AVXVNNI", avx2, 2, dotBytesAVX), vnni("AVX512VNNI", avx512, 4, dotBytesAVX512)} {
		product.panel()
		product.spin()
	}
	narrowInt8("narrowLeftInt8", measureInt8, roundLeftInt8)
	narrowInt8("narrowLeftInt8AVX512", measureInt8AVX512, roundLeftInt8AVX512)
	narrowInt8("narrowRightInt8", measureInt8, roundRightInt8)
	addBytes()
	addNibbles()
	argmax()
	transpose()
	for _, set := range []isa{avx2, avx512} {
		cell(set)
		cellGradient(set)
		roughCells(set)
		spin(set)
	}
	add()
	multiply()
	sumReLU()
	maskInactive()
	score3()
	adam()
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

// finish clears the upper vector halves, without which later SSE code crawls.
func finish() {
	VZEROUPPER()
	RET()
}

// word loads an argument that is an int or a pointer.
func word(name string) reg.Register { return Load(Param(name), GP64()) }

func base(slice string) reg.Register { return Load(Param(slice).Base(), GP64()) }

func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

// argument returns the place of a scalar argument.
func argument(name string) Mem {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// byteStride loads an argument that counts float32 values, as bytes.
func byteStride(name string) reg.Register {
	r := Load(Param(name), GP64())
	SHLQ(U8(2), r)
	return r
}

// An element addresses the current vector of the slice that starts at base.
type element func(base reg.Register) Mem

// each runs body for every vector of n values; n must be positive.
func (set isa) each(n reg.Register, body func(at element)) {
	i := GP64()
	XORQ(i, i)
	Label("next")
	body(func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} })
	ADDQ(U8(set.lanes), i)
	CMPQ(i, n)
	JLT(LabelRef("next"))
}

// parts splits a slice into count runs of n values and returns their starts.
func parts(slice string, n reg.Register, count int) []reg.Register {
	return runs(base(slice), n, count)
}

// runs is parts for the values from start on.
func runs(start, n reg.Register, count int) []reg.Register {
	starts := []reg.Register{start}
	for len(starts) < count {
		next := GP64()
		LEAQ(Mem{Base: starts[len(starts)-1], Index: n, Scale: 4}, next)
		starts = append(starts, next)
	}
	return starts
}

func (set isa) load(from Op) reg.VecVirtual {
	v := set.vector()
	VMOVUPS(from, v)
	return v
}

func (set isa) zero() reg.VecVirtual {
	v := set.vector()
	VXORPS(v, v, v)
	return v
}

var constants = map[uint32]Mem{}

// bits returns a read-only value with the given bit pattern.
func bits(pattern uint32) Mem {
	if _, ok := constants[pattern]; !ok {
		constants[pattern] = ConstData(fmt.Sprintf("x%08x", pattern), U32(pattern))
	}
	return constants[pattern]
}

func (set isa) broadcast(from Mem) reg.VecVirtual {
	v := set.vector()
	VBROADCASTSS(from, v)
	return v
}

func (set isa) constant(value float32) reg.VecVirtual {
	return set.broadcast(bits(math.Float32bits(value)))
}
