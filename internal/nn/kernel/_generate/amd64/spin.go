package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// spinning writes a loop over round. It clears the registers first, since denormal
// numbers are slow.
func spinning(name string, round func()) {
	function(name, "func(rounds int)")
	rounds := Load(Param("rounds"), GP64())
	VZEROALL()
	Label("next")
	round()
	DECQ(rounds)
	JNZ(LabelRef("next"))
	finish()
}

func spin(set isa) {
	const sums = 12
	spinning("spin"+set.name, func() {
		for _, sum := range set.registers(0, sums) {
			VFMADD231PS(set.numbered(sums), set.numbered(sums+1), sum)
		}
	})
}

// spin is one step of a full tile, without its loads.
func (p byteProduct) spin() {
	spinning("spin"+p.suffix, func() {
		weights, spares := p.row(tileRows), p.row(tileRows+1)
		for row := range tileRows {
			p.step(spares[0], weights, p.row(row), [2]reg.Physical{spares[1], spares[1]})
		}
	})
}
