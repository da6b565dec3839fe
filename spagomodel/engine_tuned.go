package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/transition"
)

// An engine runs one direction's network for one goroutine.
type engine interface {
	// encode prepares the other two methods for a batch.
	encode(*batch)
	scoreMoves(ops.Example) transition.Scores
	// classify sets scores to a row for each example.
	classify(scores *kernel.Matrix, kind headKind, examples []ops.Example)
}

// A packedNetwork is a network's weights in the kernels' layout.
type packedNetwork struct {
	*network
	embedding  ops.PackedEmbedding
	layers     []ops.PackedBiLSTM
	projection ops.PackedProjection
	moves      moveClassifier
	outputs    [headKinds]ops.PackedLinear
}

func pack(n *network, words *lexicon.Lexicon) *packedNetwork {
	p := &packedNetwork{network: n, layers: make([]ops.PackedBiLSTM, len(n.Layers))}
	p.embedding.Pack(n.Embedding, kernel.Parsing)
	p.foldKnownWords(words)
	for i, layer := range n.Layers {
		p.layers[i].Pack(layer)
	}
	p.projection.Pack(n.Projection, kernel.Parsing)
	p.moves.pack(n.Heads[moveHead])
	for kind, head := range n.Heads {
		p.outputs[kind].Pack(head.Output, kernel.Parsing)
	}
	return p
}

// foldKnownWords adds to each vocabulary word's row its affixes and pretrained
// vector, so that such a word costs one look-up and not nine.
func (p *packedNetwork) foldKnownWords(words *lexicon.Lexicon) {
	const wordsAtOnce = 256
	folded := p.embedding.Forms
	folded.Data = slices.Clone(folded.Data)
	b := batch{reader: lexicon.Reader{Lexicon: words}}
	var sums, scratch kernel.Matrix
	first := 0
	for keys := range slices.Chunk(words.Words.Keys, wordsAtOnce) {
		b.inputs.Reset(len(keys), vectorWidth(words))
		for i, key := range keys {
			input := &b.inputs.Words[i]
			b.reader.UseKey(key)
			input.Forms = b.reader.AppendAffixes(append(input.Forms[:0], int32(first+i)))
			b.setVector(i, b.reader.Vector())
		}
		p.embedding.Apply(&sums, &scratch, &b.inputs)
		for i := range keys {
			copy(folded.Row(first+i), sums.Row(i))
		}
		first += len(keys)
	}
	p.embedding.Forms = folded
}

// encoderScratch is shared by a parser's two engines, which run in turn.
type encoderScratch struct {
	x, y kernel.Matrix
	lstm ops.LSTMState
}

// tunedEngine runs the operators' forward code without building a graph.
type tunedEngine struct {
	net        *packedNetwork
	scratch    *encoderScratch
	projection kernel.Matrix
}

func (e *tunedEngine) encode(b *batch) {
	s := e.scratch
	e.net.embedding.Apply(&s.x, &s.y, &b.inputs)
	for i := range e.net.layers {
		e.net.layers[i].Apply(&s.y, s.x, &b.layout, &s.lstm)
		if e.net.addsInput(i) {
			kernel.Add(s.y.Data, s.x.Data)
		}
		s.x, s.y = s.y, s.x
	}
	e.net.projection.Apply(&e.projection, s.x)
}

func (e *tunedEngine) scoreMoves(example ops.Example) transition.Scores {
	return e.net.moves.score(&e.projection, example)
}

func (e *tunedEngine) classify(scores *kernel.Matrix, kind headKind, examples []ops.Example) {
	hidden, output := &e.scratch.x, &e.net.outputs[kind]
	e.net.Heads[kind].Slots.Hidden(hidden, &e.projection, examples)
	scores.Resize(len(examples), len(output.Bias))
	output.Apply(*scores, *hidden)
}
