package main

import "fmt"

const (
	tileRows, vectors = 6, 4
	panelSignature    = "func(c, init, a, b []float32, rows, cols, depth, cStride, initStride, aRow, aStep int)"
)

// panel keeps six rows of sixteen sums in registers.
func panel() {
	f := newFunction("panelNEON", panelSignature)
	c, init, a, left := f.base("c"), f.base("init"), f.base("a"), f.word("rows")
	cStride, initStride, aRow, aStep := f.byteStride("cStride"), f.byteStride("initStride"), f.byteStride("aRow"), f.byteStride("aStep")
	b, depth := f.register(), f.register()
	var aRows [tileRows]register
	for row := range aRows {
		aRows[row] = f.register()
	}
	list := func(row int) string {
		return fmt.Sprintf("[%s, %s, %s, %s]", at(row, 0), at(row, 1), at(row, 2), at(row, 3))
	}
	const weights, factors = tileRows, tileRows + 1 // as rows of registers

	eachTile(left, tileRows, func(rows int) {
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
	})
}

// at returns a vector of a tile's sums. The rows past the tile are free for its factors.
func at(row, v int) vector { return vector(row*vectors + v) }

// eachTile ends a kernel with a copy of body for every height of tile, and runs
// the tallest that fits until no rows are left.
func eachTile(left register, tallest int, body func(rows int)) {
	for rows := tallest; rows > 0; rows-- {
		label(fmt.Sprint("rows", rows))
		emit("CMP $%s, %s", number(rows), left)
		emit("BLT rows%s", number(rows-1))
		body(rows)
		emit("SUBS $%s, %s", number(rows), left)
		emit("BNE rows%s", number(tallest))
	}
	label("rows0")
}

func spin(name string, multiplyAdd instruction) func() {
	return func() {
		const sums = tileRows * vectors
		rounds := newFunction(name, "func(rounds int)").word("rounds")
		for v := range vector(sums + 1) {
			zero(v)
		}
		label("next")
		for v := range vector(sums) {
			multiplyAdd(v, sums, sums)
		}
		emit("SUBS $1, %s", rounds)
		emit("BNE next")
	}
}
