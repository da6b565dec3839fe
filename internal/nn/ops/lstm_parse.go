package ops

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// LSTMState is the scratch memory of a pass over a batch while parsing.
type LSTMState struct {
	input, previous kernel.Factor
	// gates has the rows of a chunk, and the other two a row for each sentence.
	gates, cells, outputs kernel.Matrix
	sharing               sharing
}

// Apply replaces x with the layer's output for it, plus x itself if residual is set.
// inputOf gives the row of x for each row of the layout, and is nil where they are the
// same, as they must be for a residual layer.
func (p *PackedBiLSTM) Apply(x *kernel.Matrix, inputOf []int32, residual bool, layout *Layout, s *LSTMState) {
	units := p[0].units()
	s.input.SetCopy(*x, &p[0].input.forward)
	s.sharing.reset(inputOf, x.Rows)
	if !residual {
		x.Resize(layout.Rows(), 2*units)
	}
	for d := range p {
		s.sharing.start(&p[d].input, &s.input)
		p[d].run(x.ColRange(d*units, units), residual, layout, d == 1, s)
	}
}

// chunkRows is how many words' inputs are multiplied at once: enough to pay for
// reading the weights, and few enough that their gates are still in cache when
// the recurrence comes to them.
const chunkRows = 48

// run sets y to the outputs, or adds them to it if residual is set.
func (p *PackedLSTM) run(y kernel.Matrix, residual bool, layout *Layout, backwards bool, s *LSTMState) {
	units := p.units()
	s.outputs.Resize(layout.sentences(), units)
	s.cells.Resize(layout.sentences(), units)
	clear(s.cells.Data)
	for step := 0; step < layout.steps(); {
		end, chunk := step+1, layout.span(step, backwards)
		for ; end < layout.steps() && chunk.n < chunkRows; end++ {
			next := layout.span(end, backwards)
			chunk = span{min(chunk.first, next.first), chunk.n + next.n}
		}
		s.gates.Resize(chunk.n, 4*units)
		if s.sharing.inputOf == nil {
			s.input.Mul(s.gates, kernel.Repeated(p.input.Bias, chunk.n), chunk.first, &p.input.forward)
		} else {
			s.sharing.multiply(s.gates, chunk, &p.input, &s.input)
		}

		for ; step < end; step++ {
			now := layout.span(step, backwards)
			gates, outputs := s.gates.RowRange(now.first-chunk.first, now.n), s.outputs.RowRange(0, now.n)
			p.recur(gates, s.outputs, span{0, layout.span(step-1, backwards).n}, &s.previous)
			p.advance(s.cells.RowRange(0, now.n), outputs, gates)
			for i := range now.n {
				if residual {
					kernel.Add(y.Row(now.first+i), outputs.Row(i))
				} else {
					copy(y.Row(now.first+i), outputs.Row(i))
				}
			}
		}
	}
}

// advance takes one step for each row of cells.
func (p *PackedLSTM) advance(cells, outputs, gates kernel.Matrix) {
	if p.rough {
		kernel.RoughCells(cells, outputs, gates)
		return
	}
	for i := range cells.Rows {
		kernel.Cell(cells.Row(i), outputs.Row(i), gates.Row(i), cells.Row(i))
	}
}

// sharing multiplies an input only once, though several rows of the layout have it. It
// keeps the products of those inputs alone, which are few enough to stay in cache.
type sharing struct {
	inputOf []int32 // by row of the layout; nil if nothing is shared
	shared  []int32 // the inputs that several rows have
	places  []int32 // by input: its place among those, or unshared or unseen

	singles                        []int32 // the other inputs of a chunk
	gathered                       kernel.Factor
	sharedProducts, singleProducts kernel.Matrix
}

const unshared, unseen = -1, -2

func (s *sharing) reset(inputOf []int32, inputs int) {
	s.inputOf, s.shared = inputOf, s.shared[:0]
	if inputOf == nil {
		return
	}
	s.places = slices.Grow(s.places[:0], inputs)[:inputs]
	for i := range s.places {
		s.places[i] = unseen
	}
	for _, input := range inputOf {
		switch s.places[input] {
		case unseen:
			s.places[input] = unshared
		case unshared:
			s.places[input] = int32(len(s.shared))
			s.shared = append(s.shared, input)
		}
	}
}

// start turns to one LSTM's input weights.
func (s *sharing) start(weights *PackedLinear, x *kernel.Factor) {
	s.multiplyInputs(&s.sharedProducts, s.shared, weights, x)
}

func (s *sharing) multiplyInputs(products *kernel.Matrix, inputs []int32, weights *PackedLinear, x *kernel.Factor) {
	products.Resize(len(inputs), len(weights.Bias))
	s.gathered.Gather(x, inputs)
	weights.ApplyRounded(*products, &s.gathered)
}

// multiply sets gates to the products for some rows of the layout.
func (s *sharing) multiply(gates kernel.Matrix, rows span, weights *PackedLinear, x *kernel.Factor) {
	inputs := s.inputOf[rows.first:][:rows.n]
	s.singles = s.singles[:0]
	for _, input := range inputs {
		if s.places[input] == unshared {
			s.singles = append(s.singles, input)
		}
	}
	s.multiplyInputs(&s.singleProducts, s.singles, weights, x)
	single := 0
	for i, input := range inputs {
		if place := s.places[input]; place != unshared {
			copy(gates.Row(i), s.sharedProducts.Row(int(place)))
			continue
		}
		copy(gates.Row(i), s.singleProducts.Row(single))
		single++
	}
}
