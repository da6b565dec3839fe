package main

import "fmt"

// See int8.go in package kernel.
const leastSquares = 1e-24

// A byteProduct is one way to sum the products of signed bytes, exactly.
type byteProduct struct {
	name string
	// tallest is the most rows of a tile, whose sums fill the same registers in every product.
	tallest int
	// steps takes some steps of the sums of a tile, moves the pointers on, and returns how many.
	steps func(aRows []register, b register) int
	// finished returns the register with the 32-bit sums of one vector of a row.
	finished func(row, v int) vector
}

// spare returns one of the registers that no tile uses for its sums.
func spare(i int) vector { return at(tileRows, i) }

// dotProduct takes four steps at once, from a vector of each row of the left factor.
var dotProduct = byteProduct{
	name: "panelDot", tallest: tileRows, finished: at,
	steps: func(aRows []register, b register) int {
		const steps = 4
		for row, a := range aRows {
			emit("VLD1.P 16(%s), [%s]", a, spare(row))
		}
		// Each vector of weights is loaded while the one before it is at work.
		weights := func(i int) vector { return spare(tileRows + i%2) }
		loadAt(weights(0), b, 0)
		for i := range steps * vectors {
			if i+1 < steps*vectors {
				loadAt(weights(i+1), b, i+1)
			}
			for row := range aRows {
				sdot(i/vectors)(at(row, i%vectors), weights(i), spare(row))
			}
		}
		emit("ADD $%s, %s", number(16*steps*vectors), b)
		return steps
	},
}

// wideningProduct serves CPUs without dot products. It adds in 16 bits, apart for
// each of the four bytes of a place, so a row of sums takes two rows of registers.
var wideningProduct = byteProduct{
	name: "panelWidening", tallest: tileRows / 2,
	steps: func(aRows []register, b register) int {
		emit("VLD1.P 64(%s), [%s, %s, %s, %s]", b, spare(0), spare(1), spare(2), spare(3))
		for row, a := range aRows {
			x := spare(vectors + row)
			emit("VLD1R.P 4(%s), [%s]", a, x)
			for v := range vectors {
				for half, multiplyAdd := range smlal {
					multiplyAdd(at(2*row+half, v), spare(v), x)
				}
			}
		}
		return 1
	},
	finished: func(row, v int) vector {
		first, second := at(2*row, v), at(2*row+1, v)
		return addp(first, saddlp(first, first), saddlp(second, second))
	},
}

func (p byteProduct) panel() {
	f := newFunction(p.name, panelSignature)
	c, init, a, left := f.base("c"), f.base("init"), f.base("a"), f.word("rows")
	cStride, initStride, aRow := f.byteStride("cStride"), f.byteStride("initStride"), f.byteStride("aRow")
	b, depth := f.register(), f.register()
	aRows := make([]register, p.tallest)
	for row := range aRows {
		aRows[row] = f.register()
	}

	eachTile(left, p.tallest, func(rows int) {
		for sum := range vector(rows * vectors * tileRows / p.tallest) {
			zero(sum)
		}
		for _, start := range aRows[:rows] {
			emit("MOVD %s, %s", a, start)
			emit("ADD %s, %s", aRow, a)
		}
		f.reload(b, "b", "_base", 0)
		f.reload(depth, "depth", "", 0)
		label(fmt.Sprint("depth", rows))
		steps := p.steps(aRows[:rows], b)
		emit("SUBS $%s, %s", number(steps), depth)
		emit("BNE depth%s", number(rows))

		// Both factors have come to their scales.
		for v := range vectors {
			loadAt(spare(v), b, v)
		}
		for row := range rows {
			rowScale := spare(vectors)
			emit("VLD1R (%s), [%s]", aRows[row], rowScale)
			for v := range vectors {
				sum := p.finished(row, v)
				fmul(sum, scvtf(sum, sum), spare(v))
				storeAt(fmla(loadAt(spare(vectors+1+v%2), init, v), sum, rowScale), c, v)
			}
			emit("ADD %s, %s", initStride, init)
			emit("ADD %s, %s", cStride, c)
		}
	})
}

// narrowInt8 serves both factors, since neither needs an offset or totals.
func narrowInt8() {
	f := newFunction("narrowInt8", "func(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32)")
	dst, dstStride, src, srcStride := f.base("dst"), f.byteStride("dstStride"), f.base("src"), f.byteStride("srcStride")
	rows, cols, perLength, perLimit := f.word("rows"), f.word("cols"), f.broadcast("perLength"), f.broadcast("perLimit")
	f.keep(1, leastSquares)
	from, to, n := f.register(), f.register(), f.register()
	four := func() [4]vector { return [4]vector{f.vector(), f.vector(), f.vector(), f.vector()} }
	values, squares, largest := four(), four(), four()
	eachSixteen := func(name string, body func()) {
		emit("MOVD %s, %s", src, from)
		emit("MOVD %s, %s", cols, n)
		label(name)
		emit("VLD1.P 64(%s), [%s, %s, %s, %s]", from, values[0], values[1], values[2], values[3])
		body()
		emit("SUBS $16, %s", n)
		emit("BNE " + name)
	}
	// join combines four vectors in the order of the reference.
	join := func(v [4]vector, op instruction) vector { return op(v[0], op(v[0], v[0], v[2]), op(v[1], v[1], v[3])) }

	label("row")
	for i := range values {
		zero(squares[i])
		zero(largest[i])
	}
	eachSixteen("measure", func() {
		for i, v := range values {
			fmax(largest[i], largest[i], fabs(v, v))
			fadd(squares[i], squares[i], fmul(v, v, v))
		}
	})
	unit, peak := foldLanes(join(squares, fadd), faddp, fmaxp), foldLanes(join(largest, fmax), fmaxp, fmaxp)
	fsqrt(unit, fadd(unit, unit, f.constants[leastSquares]))
	fmax(unit, fmul(unit, unit, perLength), fmul(peak, peak, perLimit))
	scale := fdiv(f.vector(), f.constants[1], unit)
	emit("MOVD %s, %s", dst, to)
	eachSixteen("round", func() {
		for _, v := range values {
			fcvtns(v, fmul(v, v, scale))
		}
		first, second := evenInt16(values[0], values[0], values[1]), evenInt16(values[2], values[2], values[3])
		emit("VST1.P [%s], 16(%s)", evenBytes(first, first, second), to)
	})
	emit("FMOVS F%s, (%s)", number(unit), to)
	emit("ADD %s, %s", dstStride, dst)
	emit("ADD %s, %s", srcStride, src)
	emit("SUBS $1, %s", rows)
	emit("BNE row")
}
