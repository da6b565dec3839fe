package main

import "fmt"

// panel keeps six rows of sixteen sums in registers.
func panel() {
	const tileRows, vectors = 6, 4
	f := newFunction("panel", "c init a b", "rows cols depth cStride initStride aRow aStep", "int", "")
	c, init, a, left := f.base("c"), f.base("init"), f.base("a"), f.word("rows")
	cStride, initStride, aRow, aStep := f.byteStride("cStride"), f.byteStride("initStride"), f.byteStride("aRow"), f.byteStride("aStep")
	b, depth := f.register(), f.register()
	var aRows [tileRows]register
	for row := range aRows {
		aRows[row] = f.register()
	}
	at := func(row, v int) vector { return vector(row*vectors + v) }
	list := func(row int) string {
		return fmt.Sprintf("[%s, %s, %s, %s]", at(row, 0), at(row, 1), at(row, 2), at(row, 3))
	}
	const weights, factors = tileRows, tileRows + 1 // as rows of registers

	for rows := tileRows; rows > 0; rows-- {
		label(fmt.Sprint("rows", rows))
		emit("CMP $%s, %s", number(rows), left)
		emit("BLT rows%s", number(rows-1))
		for row := range rows {
			emit("VLD1.P (%s)(%s), "+list(row), init, initStride)
			emit("MOVD %s, %s", a, aRows[row])
			emit("ADD %s, %s", aRow, a)
		}
		f.reload(b, "b", "_base", 0)
		f.reload(depth, "depth", "", 0)
		label(fmt.Sprint("depth", rows))
		emit("VLD1.P 64(%s), "+list(weights), b)
		for row := range rows {
			x := at(factors, row%vectors)
			emit("VLD1R.P (%s)(%s), [%s]", aRows[row], aStep, x)
			for v := range vectors {
				fmla(at(row, v), x, at(weights, v))
			}
		}
		emit("SUBS $1, %s", depth)
		emit("BNE depth%s", number(rows))
		for row := range rows {
			emit("VST1.P "+list(row)+", (%s)(%s)", c, cStride)
		}
		emit("SUBS $%s, %s", number(rows), left)
		emit("BNE rows%s", number(tileRows))
	}
	label("rows0")
}

func spin() {
	const sums = 24
	f := newFunction("spin", "", "rounds", "int", "")
	rounds := f.word("rounds")
	for v := range vector(sums + 1) {
		zero(v)
	}
	label("next")
	for v := range vector(sums) {
		fmla(v, sums, sums)
	}
	emit("SUBS $1, %s", rounds)
	emit("BNE next")
}
