package kernel

// Cell advances an LSTM by one step. gates holds the sums of the input, forget,
// output and candidate gates, one after another, and is left holding their
// activations. previous is the old cell state and may be cell itself.
func Cell(cell, out, gates, previous []float32) {
	n := aligned(cell)
	active.cell(cell, out[:n], gates[:4*n], previous[:n])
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
