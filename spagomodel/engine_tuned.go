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
	x, spare              kernel.Matrix
	lstm                  ops.LSTMState
	heads                 headScratch
	entityInput, entities kernel.Matrix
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
	e.packed.Embedding.Apply(&s.x, &s.spare, &b.Inputs)
	if e.tagsEntities {
		e.startEntityInput(b)
	}
	inputOf := b.inputOf
	for i := range e.packed.Layers {
		e.packed.Layers[i].Apply(&s.x, inputOf, e.net.AddsInput(i), &b.Layout, &s.lstm)
		inputOf = nil
	}
	s.heads.start(s.x, e.packed)
	if e.tagsEntities {
		for row := range s.x.Rows {
			copy(s.entityInput.Row(row)[s.entityInput.Cols-s.x.Cols:], s.x.Row(row))
		}
		e.packed.Entities.Apply(&s.entities, &s.spare, s.entityInput)
	}
}

// startEntityInput keeps each word's embedding, and leaves room beside it for the trunk's output.
func (e *tunedEngine) startEntityInput(b *Batch) {
	s := e.scratch
	s.entityInput.Resize(len(b.inputOf), e.packed.entityInputs)
	for row, input := range b.inputOf {
		copy(s.entityInput.Row(row), s.x.Row(int(input)))
	}
}

func (e *tunedEngine) entityScores() kernel.Matrix { return e.scratch.entities }
