package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const leftOffset = 128

// A byteProduct is one way to sum the products of bytes, exactly; see int8.go in
// package kernel.
type byteProduct struct {
	suffix string // of its functions' names
	isa
	vectors int // in a row of a panel
	// start turns a vector of the right factor's totals into the sums that undo the offset.
	start func(totals Mem, sum reg.Physical)
	// step adds the products of x and each weight to a row of sums. The second spare may be x.
	step func(x reg.Physical, weights, sums []reg.Physical, spares [2]reg.Physical)
	// widen, if needed, makes 32-bit sums of the finished ones.
	widen func(spare reg.Physical, sums []reg.Physical)
}

// halfSums adds in 16 bits, apart for the two halves of a sum.
var halfSums = byteProduct{
	suffix: "Int8", isa: avx2, vectors: 2,
	start: func(totals Mem, sum reg.Physical) {
		VMOVDQU(totals, sum)
		VPSLLW(U8(7), sum, sum)
	},
	step: func(x reg.Physical, weights, sums []reg.Physical, products [2]reg.Physical) {
		// Both products before both additions is 4% faster on Zen 3 than taking turns.
		for v, product := range products {
			VPMADDUBSW(weights[v], x, product)
		}
		for v, product := range products {
			VPADDW(product, sums[v], sums[v])
		}
	},
	widen: func(ones reg.Physical, sums []reg.Physical) {
		VPBROADCASTD(bits(0x00010001), ones)
		for _, sum := range sums {
			VPMADDWD(ones, sum, sum)
		}
	},
}

// vnni adds in 32 bits, with a form of VPDPBUSD.
func vnni(suffix string, set isa, vectors int, dot func(signed, unsigned, sum reg.Physical)) byteProduct {
	return byteProduct{
		suffix: suffix, isa: set, vectors: vectors,
		start: func(totals Mem, sum reg.Physical) {
			VPBROADCASTD(bits(leftOffset<<16|leftOffset), sum)
			VPMADDWD(totals, sum, sum)
		},
		step: func(x reg.Physical, weights, sums []reg.Physical, _ [2]reg.Physical) {
			for v, sum := range sums {
				dot(weights[v], x, sum)
			}
		},
	}
}

func dotBytesAVX512(signed, unsigned, sum reg.Physical) { VPDPBUSD(signed, unsigned, sum) }

// dotBytesAVX is VPDPBUSD as AVX-VNNI has it (VEX.256.66.0F38.W0 50 /r). Go's
// assembler knows only the form that needs AVX-512.
func dotBytesAVX(signed, unsigned, sum reg.Physical) {
	dst, src, rm := uint32(sum.PhysicalIndex()), uint32(unsigned.PhysicalIndex()), uint32(signed.PhysicalIndex())
	p0 := (^dst>>3&1)<<7 | 1<<6 | (^rm>>3&1)<<5 | 0b00010
	p1 := (^src&15)<<3 | 0b101
	Instruction(&ir.Instruction{Opcode: "LONG", Operands: []Op{U32(0xc4 | p0<<8 | p1<<16 | 0x50<<24)}})
	Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []Op{U8(0b11<<6 | (dst&7)<<3 | rm&7)}})
}

// row returns a row of a tile's sums. The rows past the tile are free for its factors.
func (p byteProduct) row(i int) []reg.Physical { return p.registers(i*p.vectors, p.vectors) }

// panel writes the product. A tile of rows passes over all panels before the next
// starts, so that results are written in the order of memory.
func (p byteProduct) panel() {
	function("panel"+p.suffix, panelSignature)
	const unrolled = 4 // the depth is a multiple of it, since rows are aligned
	width, size := p.vectors*p.lanes, 4*p.lanes
	stepBytes := p.vectors * size
	aRow, left, bytes := byteStride("aRow"), Load(Param("rows"), GP64()), Load(Param("depth"), GP64())
	IMUL3Q(I32(-stepBytes), bytes, bytes)
	a, c, init := base("a"), base("c"), base("init")
	weights, spares := p.row(tileRows), p.row(tileRows+1)
	x, spare := spares[0], spares[1]

	eachTile(left, func(rows int) {
		trailer, col := base("b"), GP64()
		SUBQ(bytes, trailer)
		XORQ(col, col)
		Label(fmt.Sprint("panel", rows))
		for v, sum := range p.row(0) {
			p.start(Mem{Base: trailer, Disp: stepBytes + v*size}, sum)
			for row := 1; row < rows; row++ {
				VMOVAPS(sum, p.row(row)[v])
			}
		}
		tile, at := tileAt(a, aRow, rows), GP64()
		MOVQ(bytes, at)
		Label(fmt.Sprint("depth", rows))
		for step := range unrolled {
			for v, weight := range weights {
				VMOVUPS(Mem{Base: trailer, Index: at, Scale: 1, Disp: step*stepBytes + v*size}, weight)
			}
			for row := range rows {
				VPBROADCASTD(tile.row(row).Offset(4*step), x)
				p.step(x, weights, p.row(row), [2]reg.Physical{spare, x})
			}
		}
		tile.advance(U8(4 * unrolled))
		ADDQ(U32(unrolled*stepBytes), at)
		JNZ(LabelRef(fmt.Sprint("depth", rows)))
		if p.widen != nil {
			p.widen(spare, p.registers(0, rows*p.vectors))
		}
		to, from := GP64(), GP64()
		LEAQ(Mem{Base: c, Index: col, Scale: 4}, to)
		LEAQ(Mem{Base: init, Index: col, Scale: 4}, from)
		p.storeScaled(tile, rows, p.vectors, p.columnMasks(col), trailer, to, from)

		// A panel is as high as a row of the left factor is long.
		IMUL3Q(U8(width), aRow, at)
		ADDQ(at, trailer)
		ADDQ(U8(width), col)
		CMPQ(col, argument("cols"))
		JLT(LabelRef(fmt.Sprint("panel", rows)))
		for _, m := range []struct {
			pointer reg.Register
			stride  string
		}{{a, "aRow"}, {c, "cStride"}, {init, "initStride"}} {
			IMUL3Q(U8(4*rows), Load(Param(m.stride), at), at)
			ADDQ(at, m.pointer)
		}
	})
}

// columnMasks returns, if a panel is wider than Align, a mask for each of its
// vectors from col on: empty for those past the last column, and otherwise full.
func (p byteProduct) columnMasks(col reg.Register) []reg.Register {
	if p.lanes != avx512.lanes {
		return nil
	}
	masks, live := []reg.Register{reg.K1, reg.K2, reg.K3, reg.K4}, GP64()
	for v, mask := range masks {
		LEAQ(Mem{Base: col, Disp: v * p.lanes}, live)
		SUBQ(argument("cols"), live)
		SARQ(U8(63), live)
		KMOVW(live.As32(), mask)
	}
	return masks
}
