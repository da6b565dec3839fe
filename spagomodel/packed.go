package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// Packed is a network's weights in the kernels' layout.
type Packed struct {
	Embedding  ops.PackedEmbedding
	Layers     []ops.PackedBiLSTM
	Projection ops.PackedProjection
	Heads      []ops.PackedHead
	Moves      []MoveClassifier // for each of the network's directions
	Entities   PackedClassifier // empty if the network has none
}

// NewPacked returns an empty Packed, and jobs that fill it from the network's
// weights as they are when the jobs run. The jobs may run at once.
func NewPacked(n *Network, a ops.Arithmetic) (*Packed, []func()) {
	p := &Packed{
		Layers: make([]ops.PackedBiLSTM, len(n.Layers)), Heads: make([]ops.PackedHead, len(n.Heads)),
		Moves: make([]MoveClassifier, len(n.Directions)),
	}
	jobs := []func(){func() { p.Projection.Pack(n.Projection, a) }}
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
	p, jobs := NewPacked(n, a)
	for _, job := range jobs {
		job()
	}
	if n.Embedding.Forms != nil {
		p.Embedding.Forms = Fold(&p.Embedding, m.Lexicon, nil)
	}
	return p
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
	shift, left, right := kernel.Score3(c.weights, s1, s0, b0, last)
	return transition.Scores{shift + c.bias[0], left + c.bias[1], right + c.bias[2]}
}
