package kernel

import "github.com/conllu-parse/conllu-parse/internal/portable"

// Cell advances an LSTM by one step. gates holds the sums of the input, forget,
// output and candidate gates, one after another, and is left holding their
// activations. previous is the old cell state and may be cell itself.
func Cell(cell, out, gates, previous []float32) {
	n := aligned(cell)
	active.cell(cell, out[:n], gates[:4*n], previous[:n])
}

// RoughCells is Cell for a row of each matrix at once, with cells updated in
// place and gates left as they are. Its activations err by up to 0.002, which is
// less than Int8 products do. cells and gates must be dense.
func RoughCells(cells, out, gates Matrix) {
	units := aligned(cells.Row(0))
	out.mustHold(cells.Rows, units)
	active.roughCells(cells.Data[:cells.Rows*units], out.Data, gates.Data[:4*cells.Rows*units], cells.Rows, units, out.Stride)
}

func roughCellsGo(cells, out, gates []float32, rows, n, outStride int) {
	gate := func(x float32) float32 { return 0.5 + float32(0.5*roughTanh(0.5*x)) }
	for i := range rows {
		cell, sums := cells[i*n:][:n], gates[4*i*n:]
		for j := range cell {
			cell[j] = portable.FMA(gate(sums[n+j]), cell[j], gate(sums[j])*roughTanh(sums[3*n+j]))
			out[i*outStride+j] = gate(sums[2*n+j]) * roughTanh(cell[j])
		}
	}
}

// roughTanh is Lambert's fraction cut at degree 5 over 4.
func roughTanh(x float32) float32 {
	x = min(max(x, -3.64), 3.64)
	s := float32(x * x)
	return x * portable.FMA(s+105, s, 945) / portable.FMA(portable.FMA(15, s, 420), s, 945)
}

// CellGradient undoes one Cell step. gates comes holding the activations and is
// left holding the gradients of the gates' sums. dCell comes holding the
// gradient of cell through later steps and is left holding that of previous.
func CellGradient(gates, dCell, dOut, cell, previous []float32) {
	n := aligned(cell)
	active.cellGradient(gates[:4*n], dCell[:n], dOut[:n], cell, previous[:n])
}

func cellGo(cell, out, gates, previous []float32) {
	n := len(cell)
	for j := range n {
		in, forget := sigmoid(gates[j]), sigmoid(gates[n+j])
		output, candidate := sigmoid(gates[2*n+j]), tanh(gates[3*n+j])
		gates[j], gates[n+j], gates[2*n+j], gates[3*n+j] = in, forget, output, candidate
		cell[j] = in*candidate + forget*previous[j]
		out[j] = output * tanh(cell[j])
	}
}

func cellGradientGo(gates, dCell, dOut, cell, previous []float32) {
	n := len(cell)
	for j := range n {
		in, forget, output, candidate := gates[j], gates[n+j], gates[2*n+j], gates[3*n+j]
		squashed := tanh(cell[j])
		d := dCell[j] + dOut[j]*output*(1-squashed*squashed)
		gates[j] = d * candidate * in * (1 - in)
		gates[n+j] = d * previous[j] * forget * (1 - forget)
		gates[2*n+j] = dOut[j] * squashed * output * (1 - output)
		gates[3*n+j] = d * in * (1 - candidate*candidate)
		dCell[j] = d * forget
	}
}

// tanh is Lambert's continued fraction cut at degree 9 over 8, clamped where it
// reaches 1. It is within 1e-5 of the true function.
func tanh(x float32) float32 {
	x = min(max(x, -6.29), 6.29)
	s := x * x
	return x * ((((s+990)*s+135135)*s+4729725)*s + 34459425) /
		((((45*s+13860)*s+945945)*s+16216200)*s + 34459425)
}

func sigmoid(x float32) float32 { return 0.5 + 0.5*tanh(0.5*x) }
