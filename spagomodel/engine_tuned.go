package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// An engine runs one network for one goroutine. A head is an index in its Heads.
type engine interface {
	// encode prepares the other methods for a batch. They may use the scratch memory too.
	encode(*Batch, *engineScratch)
	// scorer returns a head's scorer of the sentence to which features have turned. It is
	// valid until the next call for that head.
	scorer(head int, features *FeatureExtractor) transition.Scorer
	// classify sets scores to a row for each example. The head must not be one of moves.
	classify(scores *kernel.Matrix, head int, examples []ops.Example)
	// entityScores has a row for each word. The engine must have been made to tag entities.
	entityScores() kernel.Matrix
}

// engineScratch is what the tuned engine keeps of a batch.
type engineScratch struct {
	x, y kernel.Matrix
	lstm ops.LSTMState
	// encoded is the trunk's output, and sentence is one sentence's rows of it.
	encoded, sentence    kernel.Factor
	projection, entities kernel.Matrix
	scorers              [Directions]moveScorer // by head
}

// tunedEngine runs the operators' forward code without building a graph.
type tunedEngine struct {
	net          *Network
	packed       *Packed
	tagsEntities bool
	scratch      *engineScratch
}

func (e *tunedEngine) encode(b *Batch, s *engineScratch) {
	e.scratch = s
	e.packed.Embedding.Apply(&s.x, &s.y, &b.Inputs)
	inputOf := b.inputOf
	for i := range e.packed.Layers {
		e.packed.Layers[i].Apply(&s.y, s.x, inputOf, &b.Layout, &s.lstm)
		inputOf = nil
		if e.net.AddsInput(i) {
			kernel.Add(s.y.Data, s.x.Data)
		}
		s.x, s.y = s.y, s.x
	}
	rows, slots := s.x.Rows, &e.packed.classSlots
	s.encoded.Set(s.x, &slots.weights)
	s.projection.Resize(rows+ExtraRows, len(slots.bias))
	slots.apply(s.projection.RowRange(0, rows), s.projection.RowRange(rows, ExtraRows), &s.encoded)
	if e.tagsEntities {
		e.packed.Entities.Apply(&s.entities, &s.y, s.x)
	}
}

func (e *tunedEngine) entityScores() kernel.Matrix { return e.scratch.entities }

// scorer projects one sentence at a time. Decoding reads the result in no steady order,
// so it is much quicker while that is still in the first cache.
func (e *tunedEngine) scorer(head int, features *FeatureExtractor) transition.Scorer {
	s, rows := e.scratch, features.wordRows()
	scorer, slots := &s.scorers[head], &e.packed.moveSlots[head]
	scorer.classifier = &e.packed.Moves[head]
	scorer.projection.Resize(ExtraRows+len(rows), len(slots.bias))
	s.sentence.Gather(&s.encoded, rows)
	slots.apply(scorer.projection.RowRange(ExtraRows, len(rows)), scorer.projection.RowRange(0, ExtraRows), &s.sentence)
	return scorer
}

func (e *tunedEngine) classify(scores *kernel.Matrix, head int, examples []ops.Example) {
	e.packed.Heads[head].Apply(scores, &e.scratch.y, &e.scratch.projection, examples, nil)
}

// A moveScorer is one direction's parser looking at one sentence.
type moveScorer struct {
	classifier *MoveClassifier
	// projection has that parser's slots, in a row for each position from transition.None on.
	projection kernel.Matrix
}

// Score is MoveClassifier.Score of FeatureExtractor.Move, without the steps between them.
func (s *moveScorer) Score(f transition.Focus) transition.Scores {
	head := s.classifier.head
	data, stride, width := s.projection.Data, s.projection.Stride, head.Slots.Width
	term := func(position, slot int) []float32 {
		return data[(position-transition.None)*stride+slot*width:][:width]
	}
	var last []float32
	switch {
	case head.Offsets.Data != nil:
		last = head.Offsets.Row(int(distancesOf(f)))
	case head.Slots.Count > ops.OffsetSlot:
		last = term(f.S2, ops.OffsetSlot)
	default:
		last = noTerm[:width]
	}
	shift, left, right := kernel.Score3(s.classifier.weights, term(f.S1, 0), term(f.S0, 1), term(f.B0, 2), last)
	return s.classifier.biased(shift, left, right)
}

var noTerm [ops.MaxWidth]float32
