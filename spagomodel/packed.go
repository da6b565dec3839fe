package spagomodel

import (
	"sync"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// Packed is a network's weights in the kernels' layout.
type Packed struct {
	Embedding  ops.PackedEmbedding
	Layers     []ops.PackedBiLSTM
	Projection ops.PackedProjection // for training
	Heads      []ops.PackedHead
	Moves      []MoveClassifier // for each of the network's directions
	Entities   PackedClassifier // empty if the network has none
	// entityInputs is the width of its input, which the network forgets if only Packed is kept.
	entityInputs int

	// For parsing, the projection is cut up by what it serves.
	moveSlots  []packedSlots // all slots of each of Moves
	labelSlots []packedSlots // one slot each
	tagSlot    packedSlots
}

// NewPacked returns an empty Packed, and jobs that fill it from the network's
// weights as they are when the jobs run. The jobs may run at once.
func NewPacked(n *Network, a ops.Arithmetic) (*Packed, []func()) {
	p, jobs := newPackedWithoutProjection(n, a)
	return p, append([]func(){func() { p.Projection.Pack(n.Projection, a) }}, jobs...)
}

func newPackedWithoutProjection(n *Network, a ops.Arithmetic) (*Packed, []func()) {
	p := &Packed{
		Layers: make([]ops.PackedBiLSTM, len(n.Layers)), Heads: make([]ops.PackedHead, len(n.Heads)),
		Moves: make([]MoveClassifier, len(n.Directions)),
	}
	var jobs []func()
	for i, layer := range n.Layers {
		for d, lstm := range layer.Directions {
			jobs = append(jobs, func() { p.Layers[i][d].Pack(lstm, a) })
		}
	}
	return p, append(jobs, func() {
		p.Embedding.Pack(n.Embedding, a.Weights)
		for i, head := range n.Heads {
			p.Heads[i].Pack(head, a)
		}
		if n.Entities != nil {
			p.Entities.Pack(n.Entities, a)
			p.entityInputs = ops.Values(n.Entities.Projection.Linear.W).Rows
		}
		for i := range p.Moves {
			p.Moves[i].pack(n.Heads[i], &p.Heads[i])
		}
	})
}

func (m *Model) packForParsing(n *Network) *Packed {
	a := ops.Arithmetic{Weights: kernel.Parsing}
	if m.Card.Recipe.EightBit {
		a.Weights = kernel.Int8
	}
	p, jobs := newPackedWithoutProjection(n, a)
	var packing sync.WaitGroup // it is much of the wait for the first sentence
	for _, job := range jobs {
		packing.Go(job)
	}
	p.packSlots(n, a.Weights)
	packing.Wait()
	if n.Embedding.Forms != nil {
		p.Embedding.Forms = Fold(&p.Embedding, m.Lexicon, nil)
	}
	return p
}

func (p *Packed) packSlots(n *Network, precision kernel.Precision) {
	p.moveSlots = make([]packedSlots, len(p.Moves))
	for i := range p.moveSlots {
		slots := n.Heads[i].Slots
		p.moveSlots[i].pack(n.Projection, slots.First, slots.Count*slots.Width, precision)
	}
	labels, tags := n.Heads[n.LabelHead()].Slots, n.Heads[n.UPOSHead()].Slots
	p.labelSlots = make([]packedSlots, labels.Count)
	for i := range p.labelSlots {
		p.labelSlots[i].pack(n.Projection, labels.First+i*labels.Width, labels.Width, precision)
	}
	p.tagSlot.pack(n.Projection, tags.First, tags.Width, precision)
}

// packedSlots is some columns of a projection.
type packedSlots struct {
	weights kernel.Packed
	bias    []float32
	extra   kernel.Matrix
}

func (s *packedSlots) pack(from *ops.Projection, first, cols int, precision kernel.Precision) {
	s.weights.Pack(ops.Values(from.Linear.W).ColRange(first, cols), precision)
	s.bias = ops.Values(from.Linear.B).Data[first:][:cols]
	s.extra = ops.Values(from.Extra).ColRange(first, cols)
}

// apply sets y to the projection of x.
func (s *packedSlots) apply(y kernel.Matrix, x *kernel.Factor) {
	x.Mul(y, kernel.Repeated(s.bias, y.Rows), 0, &s.weights)
}

// A MoveClassifier scores one configuration at a time from a projection.
type MoveClassifier struct {
	head    *ops.PackedHead
	weights []float32 // one move's after another
	bias    transition.Scores
}

func (c *MoveClassifier) pack(head *ops.Head, packed *ops.PackedHead) {
	c.head, c.weights, c.bias = packed, c.weights[:0], transition.Scores(packed.Output.Bias)
	weights := ops.Values(head.Output.W)
	for move := range c.bias {
		for unit := range weights.Rows {
			c.weights = append(c.weights, weights.Row(unit)[move])
		}
	}
}

// Score rates the moves in the configuration that e describes.
func (c *MoveClassifier) Score(projection *kernel.Matrix, e ops.Example) transition.Scores {
	s1, s0, b0, last := c.head.Terms(projection, e)
	return c.biased(kernel.Score3(c.weights, s1, s0, b0, last))
}

func (c *MoveClassifier) biased(shift, left, right float32) transition.Scores {
	return transition.Scores{shift + c.bias[0], left + c.bias[1], right + c.bias[2]}
}

// KeepOnlyPacked packs the model's networks for parsing, and drops their matrices of
// float32 weights, which are half of a small model's memory. The model can then
// not be trained, saved or run by the stock engine, and nothing may be doing so.
func (m *Model) KeepOnlyPacked() {
	for _, n := range m.Networks {
		n.Packed()
		if n.onlyPacked.Swap(true) {
			continue
		}
		for _, p := range n.Params() {
			if p.Kind == ops.Weight {
				p.Matrix = nil
			}
		}
	}
}
