package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows       = 6
	panelSignature = "func(c, init, a, b []float32, rows, cols, depth, cStride, initStride, aRow, aStep int)"
)

// An accumulate adds the products of a and b to sum.
type accumulate func(a, b, sum reg.Physical)

func fusedMultiplyAdd(a, b, sum reg.Physical) { VFMADD231PS(a, b, sum) }

// dotProductBF16 is VDPBF16PS (EVEX.512.F3.0F38.W0 52 /r), which Go's assembler
// does not know.
func dotProductBF16(a, b, sum reg.Physical) {
	dst, src, rm := uint32(sum.PhysicalIndex()), uint32(b.PhysicalIndex()), uint32(a.PhysicalIndex())
	p0 := (^dst>>3&1)<<7 | (^rm>>4&1)<<6 | (^rm>>3&1)<<5 | (^dst>>4&1)<<4 | 0b010
	p1 := (^src&15)<<3 | 0b110
	p2 := 0b10<<5 | (^src>>4&1)<<3
	modRM := 0b11<<6 | (dst&7)<<3 | rm&7
	Instruction(&ir.Instruction{Opcode: "LONG", Operands: []Op{U32(0x62 | p0<<8 | p1<<16 | p2<<24)}})
	Instruction(&ir.Instruction{Opcode: "WORD", Operands: []Op{U16(0x52 | modRM<<8)}})
}

// numbered returns a vector register by number. The panels allocate their own,
// because hand-encoded instructions are opaque to avo.
func (set isa) numbered(n int) reg.Physical {
	spec := reg.S256
	if set.lanes == avx512.lanes {
		spec = reg.S512
	}
	return reg.LookupPhysical(reg.KindVector, reg.Index(n), spec)
}

// registers returns count vector registers from the one numbered first.
func (set isa) registers(first, count int) []reg.Physical {
	list := make([]reg.Physical, count)
	for i := range list {
		list[i] = set.numbered(first + i)
	}
	return list
}

// panel writes a product kernel that keeps tileRows × vectors sums in registers.
func panel(name string, set isa, vectors int, multiplyAdd accumulate) {
	function(name, panelSignature)
	masks := []reg.Register{reg.K1, reg.K2, reg.K3, reg.K4}
	masked := set.lanes == avx512.lanes
	if masked {
		Comment("One mask bit for each of the panel's columns that counts.")
		MOVQ(U32(64), reg.RCX)
		SUBQ(Load(Param("cols"), GP64()), reg.RCX)
		live := GP64()
		MOVQ(I32(-1), live)
		SHRQ(reg.CL, live)
		for _, mask := range masks {
			KMOVW(live.As32(), mask)
			SHRQ(U8(16), live)
		}
	}
	c, init, a := base("c"), base("init"), base("a")
	cStride, initStride := byteStride("cStride"), byteStride("initStride")
	aRow, aStep := byteStride("aRow"), byteStride("aStep")
	left := Load(Param("rows"), GP64())
	sum := func(row, v int) reg.Physical { return set.numbered(row*vectors + v) }
	weight := func(v int) reg.Physical { return set.numbered(tileRows*vectors + v) }
	vectorAt := func(p reg.Register, v int) Mem { return Mem{Base: p, Disp: v * set.lanes * 4} }

	eachTile(left, func(rows int) {
		for row := range rows {
			for v := range vectors {
				if masked {
					VMOVUPS_Z(vectorAt(init, v), masks[v], sum(row, v))
				} else {
					VMOVUPS(vectorAt(init, v), sum(row, v))
				}
			}
			ADDQ(initStride, init)
		}
		b, depth := base("b"), Load(Param("depth"), GP64())
		tile := newTile(a, aRow, rows)
		Label(fmt.Sprint("depth", rows))
		for v := range vectors {
			VMOVUPS(vectorAt(b, v), weight(v))
		}
		for row := range rows {
			x := weight(vectors + row%2)
			VBROADCASTSS(tile.row(row), x)
			for v := range vectors {
				multiplyAdd(x, weight(v), sum(row, v))
			}
		}
		tile.advance(aStep)
		ADDQ(U32(vectors*set.lanes*4), b)
		DECQ(depth)
		JNZ(LabelRef(fmt.Sprint("depth", rows)))
		for row := range rows {
			for v := range vectors {
				if masked {
					VMOVUPS(sum(row, v), masks[v], vectorAt(c, v))
				} else {
					VMOVUPS(sum(row, v), vectorAt(c, v))
				}
			}
			ADDQ(cStride, c)
		}
	})
}

// eachTile ends a kernel with a copy of body for every height of tile, and runs
// the tallest that fits until no rows are left.
func eachTile(left reg.Register, body func(rows int)) {
	for rows := tileRows; rows > 0; rows-- {
		Label(fmt.Sprint("rows", rows))
		CMPQ(left, U8(rows))
		JLT(LabelRef(fmt.Sprint("rows", rows-1)))
		body(rows)
		SUBQ(U8(rows), left)
		JNZ(LabelRef(fmt.Sprint("rows", tileRows)))
	}
	Label("rows0")
	finish()
}

// A tile addresses a column of the left factor from its rows 0 and 3.
type tile struct {
	thirds []reg.Register
	aRow   reg.Register
}

// newTile moves a on to the next tile.
func newTile(a, aRow reg.Register, rows int) tile {
	t := tile{[]reg.Register{GP64(), GP64()}[:(rows+2)/3], aRow}
	for _, p := range t.thirds {
		MOVQ(a, p)
		LEAQ(Mem{Base: a, Index: aRow, Scale: 2}, a)
		ADDQ(aRow, a)
	}
	return t
}

// tileAt leaves a where it is.
func tileAt(a, aRow reg.Register, rows int) tile {
	t := tile{[]reg.Register{GP64()}, aRow}
	MOVQ(a, t.thirds[0])
	if rows > 3 {
		fourth := GP64()
		LEAQ(Mem{Base: a, Index: aRow, Scale: 2}, fourth)
		ADDQ(aRow, fourth)
		t.thirds = append(t.thirds, fourth)
	}
	return t
}

func (t tile) row(i int) Mem {
	m := Mem{Base: t.thirds[i/3]}
	if i%3 > 0 {
		m = m.Idx(t.aRow, uint8(i%3))
	}
	return m
}

func (t tile) advance(step Op) {
	for _, p := range t.thirds {
		ADDQ(step, p)
	}
}

// storeScaled ends a tile of 32-bit sums in the first registers. The tile has come
// to the scales of its rows. masks, if any, pick the columns that c and init have.
func (set isa) storeScaled(t tile, rows, vectors int, masks []reg.Register, columnScales, c, init reg.Register) {
	at := func(p reg.Register, v int) Mem { return Mem{Base: p, Disp: 4 * set.lanes * v} }
	scales, x := set.registers(tileRows*vectors, vectors), set.numbered((tileRows+1)*vectors)
	for v, scale := range scales {
		VMOVUPS(at(columnScales, v), scale)
	}
	cStride, initStride := byteStride("cStride"), byteStride("initStride")
	for row := range rows {
		VBROADCASTSS(t.row(row), x)
		for v, s := range set.registers(row*vectors, vectors) {
			VCVTDQ2PS(s, s)
			VMULPS(scales[v], s, s)
			if masks != nil {
				VFMADD213PS(at(init, v), x, masks[v], s)
				VMOVUPS(s, masks[v], at(c, v))
			} else {
				VFMADD213PS(at(init, v), x, s)
				VMOVUPS(s, at(c, v))
			}
		}
		ADDQ(initStride, init)
		ADDQ(cStride, c)
	}
}
