package spagomodel

import (
	"slices"

	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"
	"github.com/nlpodyssey/spago/nn/birnn"
	"github.com/nlpodyssey/spago/nn/linear"
	"github.com/nlpodyssey/spago/nn/recurrent/lstm"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// stockEngine runs a network through spago's own layers, a word at a time. It
// is the reference for the tuned engine.
type stockEngine struct {
	net        *Network
	pretrained *linear.Model
	layers     []*birnn.Model
	projector  *linear.Model
	outputs    []*linear.Model
	projection [][]float32 // by row

	entityHidden, entityOutput *linear.Model // nil unless entities are tagged
	entities                   kernel.Matrix
}

func newStockEngine(n *Network, tagsEntities bool) *stockEngine {
	e := &stockEngine{net: n}
	if n.Embedding.Pretrained != nil {
		e.pretrained = stockLinear(n.Embedding.Pretrained)
	}
	for _, layer := range n.Layers {
		e.layers = append(e.layers, birnn.New(stockLSTM(layer.Directions[0]), stockLSTM(layer.Directions[1]), birnn.Concat))
	}
	e.projector = stockLinear(n.Projection.Linear)
	for _, head := range n.Heads {
		e.outputs = append(e.outputs, stockLinear(head.Output))
	}
	if tagsEntities {
		e.entityHidden, e.entityOutput = stockLinear(n.Entities.Projection.Linear), stockLinear(n.Entities.Head.Output)
	}
	return e
}

// block returns the i-th of n blocks of columns, transposed: spago multiplies
// column vectors from the left.
func block(p *nn.Param, i, n int) *nn.Param {
	rows, width := p.Shape()[0], p.Shape()[1]/n
	return nn.NewParam(p.Slice(0, i*width, rows, (i+1)*width).T()).WithGrad(false)
}

func stockLinear(l *ops.Linear) *linear.Model {
	return &linear.Model{W: block(l.W, 0, 1), B: block(l.B, 0, 1)}
}

func stockLSTM(l *ops.LSTM) *lstm.Model {
	gate := func(i int) (w, recurrent, b *nn.Param) {
		return block(l.Input.W, i, 4), block(l.Recurrent, i, 4), block(l.Input.B, i, 4)
	}
	m := &lstm.Model{}
	m.WIn, m.WInRec, m.BIn = gate(0)
	m.WFor, m.WForRec, m.BFor = gate(1)
	m.WOut, m.WOutRec, m.BOut = gate(2)
	m.WCand, m.WCandRec, m.BCand = gate(3)
	return m
}

func column(values []float32) mat.Tensor { return mat.NewDense[float32](mat.WithBacking(values)) }

func valuesOf(t mat.Tensor) []float32 { return mat.Data[float32](t.Value()) }

func sumOfRows(width int, ids []int32, read func(dst []float32, row int)) mat.Tensor {
	sum := column(make([]float32, width))
	for _, id := range ids {
		row := make([]float32, width)
		read(row, int(id))
		sum = ag.Add(sum, column(row))
	}
	return sum
}

func (e *stockEngine) encode(b *Batch, _ *engineScratch) {
	e.projection = make([][]float32, b.Layout.Rows())
	for sentence, length := range b.Lengths {
		words := make([]mat.Tensor, length)
		for i := range words {
			words[i] = e.embed(&b.Inputs, int(b.inputOf[b.Layout.Row(sentence, i)]))
		}
		embedded := words
		for l, layer := range e.layers {
			outputs := layer.Forward(words...)
			if e.net.AddsInput(l) {
				outputs = ag.Map2(ag.Add, outputs, words)
			}
			words = outputs
		}
		if e.entityHidden != nil {
			e.tagEntities(b, sentence, embedded, words)
		}
		for i, y := range e.projector.Forward(words...) {
			e.projection[b.Layout.Row(sentence, i)] = valuesOf(y)
		}
	}
	extra := ops.Values(e.net.Projection.Extra)
	for i := range ExtraRows {
		e.projection = append(e.projection, extra.Row(i))
	}
}

func (e *stockEngine) tagEntities(b *Batch, sentence int, embedded, encoded []mat.Tensor) {
	if sentence == 0 {
		e.entities.Resize(b.Layout.Rows(), e.entityOutput.B.Size())
	}
	inputs := ag.Map2(func(a, b mat.Tensor) mat.Tensor { return ag.Concat(a, b) }, embedded, encoded)
	for i, y := range e.entityOutput.Forward(ag.Map(ag.ReLU, e.entityHidden.Forward(inputs...))...) {
		copy(e.entities.Row(b.Layout.Row(sentence, i)), valuesOf(y))
	}
}

func (e *stockEngine) entityScores() kernel.Matrix { return e.entities }

func (e *stockEngine) embed(in *ops.Inputs, row int) mat.Tensor {
	tags := ops.Values(e.net.Embedding.Tags)
	form := sumOfRows(e.net.Embedding.FormWidth(), in.Words[row].Forms, e.net.Embedding.FormRow)
	if i := slices.Index(in.VectorRows, row); i >= 0 {
		form = ag.Add(form, e.pretrained.Forward(column(in.Vectors.Row(i)))[0])
	}
	return ag.Concat(form, sumOfRows(tags.Cols, in.Words[row].Tags, func(dst []float32, row int) { copy(dst, tags.Row(row)) }))
}

func (e *stockEngine) scores(head int, example ops.Example) []float32 {
	slots := e.net.Heads[head].Slots
	sum := column(make([]float32, slots.Width))
	for slot, row := range example[:slots.Count] {
		sum = ag.Add(sum, column(e.projection[row][slots.First+slot*slots.Width:][:slots.Width]))
	}
	if offsets := e.net.Heads[head].Offsets; offsets != nil {
		rows := ops.Values(offsets)
		sum = ag.Add(sum, column(rows.Row(int(example[ops.OffsetSlot]))))
	}
	return valuesOf(e.outputs[head].Forward(ag.ReLU(sum))[0])
}

type stockScorer struct {
	engine   *stockEngine
	head     int
	features *FeatureExtractor
}

func (e *stockEngine) scorer(head int, features *FeatureExtractor) transition.Scorer {
	return stockScorer{e, head, features}
}

func (s stockScorer) Score(f transition.Focus) transition.Scores {
	return transition.Scores(s.engine.scores(s.head, s.features.Move(f)))
}

func (e *stockEngine) classify(scores *kernel.Matrix, head int, examples []ops.Example) {
	scores.Resize(len(examples), e.outputs[head].B.Size())
	for i, example := range examples {
		copy(scores.Row(i), e.scores(head, example))
	}
}
