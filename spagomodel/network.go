package spagomodel

import (
	"slices"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A headKind names one of a network's classifiers.
type headKind int

const (
	moveHead  headKind = iota
	labelHead          // the relations, then "not lifted", then the lifts
	tagHead            // the UPOS tags, then the XPOS tags
	headKinds
)

// extraRows follow the words in a projection: one for transition.None, then one
// for transition.Root.
const extraRows = 2

// A network is one direction's parser. A BiLSTM has no preferred direction, so
// both networks encode the words in sentence order.
type network struct {
	nn.Module
	Embedding  *ops.Embedding
	Layers     []*ops.BiLSTM
	Residual   bool
	Projection *ops.Projection
	Heads      []*ops.Head
}

// newNetwork asks source for the parameters in the order of nn.ForEachParam,
// which is their order in the model file.
func newNetwork(source ops.Source, c *card.Card, words *lexicon.Lexicon) *network {
	r := &c.Recipe
	n := &network{Residual: r.Residual, Embedding: &ops.Embedding{
		Forms: source(ops.Spec{Kind: ops.Table, Rows: []int{words.FormRows()}, Cols: []int{r.WordSize}}),
		Tags:  source(ops.Spec{Kind: ops.Table, Rows: []int{words.TagRows()}, Cols: []int{r.TagSize}}),
	}}
	if words.Vectors != nil {
		n.Embedding.Pretrained = ops.NewLinear(source, []int{words.Vectors.Rows.Cols}, []int{r.WordSize})
	}
	in := []int{r.WordSize, r.TagSize}
	for range r.Layers {
		n.Layers = append(n.Layers, ops.NewBiLSTM(source, in, r.Units))
		in = []int{r.Units, r.Units}
	}

	heads := [headKinds]struct{ slots, hidden, classes int }{
		moveHead:  {r.MoveSlots, r.MoveHidden, len(transition.Scores{})},
		labelHead: {r.LabelSlots, r.LabelHidden, len(c.Classes.Deprels) + 1 + len(c.Classes.Lifts)},
		tagHead:   {1, r.TagHidden, max(len(c.Classes.UPOS)+len(c.Classes.XPOS), 1)},
	}
	var blocks []int
	for _, h := range heads {
		slots := ops.Slots{First: ops.PaddedSum(blocks), Count: h.slots, Width: kernel.Padded(h.hidden)}
		n.Heads = append(n.Heads, &ops.Head{Slots: slots})
		blocks = append(blocks, slices.Repeat([]int{h.hidden}, h.slots)...)
	}
	n.Projection = ops.NewProjection(source, in, blocks, extraRows)
	for i, h := range heads {
		n.Heads[i].Output = ops.NewLinear(source, []int{h.hidden}, []int{h.classes})
	}
	return n
}

// addsInput reports whether a layer's input is added to its output.
func (n *network) addsInput(layer int) bool { return n.Residual && layer > 0 }

// A moveClassifier scores one configuration at a time from a projection.
type moveClassifier struct {
	slots   ops.Slots
	weights []float32 // one move's after another
	bias    []float32
}

func (c *moveClassifier) pack(head *ops.Head) {
	c.slots, c.weights, c.bias = head.Slots, c.weights[:0], ops.Values(head.Output.B).Data
	weights := ops.Values(head.Output.W)
	for move := range len(transition.Scores{}) {
		for unit := range weights.Rows {
			c.weights = append(c.weights, weights.Row(unit)[move])
		}
	}
}

func (c *moveClassifier) score(projection *kernel.Matrix, e ops.Example) transition.Scores {
	s1, s0, b0, s2 := c.slots.Terms(projection, e)
	shift, left, right := kernel.Score3(c.weights, s1, s0, b0, s2)
	return transition.Scores{shift + c.bias[0], left + c.bias[1], right + c.bias[2]}
}
