package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// An engine runs one network for one goroutine. A head is an index in its Heads.
type engine interface {
	// encode prepares the other methods for a batch.
	encode(*Batch)
	scoreMoves(head int, example ops.Example) transition.Scores
	// classify sets scores to a row for each example.
	classify(scores *kernel.Matrix, head int, examples []ops.Example)
	// entityScores has a row for each word. The engine must have been made to tag entities.
	entityScores() kernel.Matrix
}

// encoderScratch is shared by a parser's engines, which run in turn.
type encoderScratch struct {
	x, y kernel.Matrix
	lstm ops.LSTMState
}

// tunedEngine runs the operators' forward code without building a graph.
type tunedEngine struct {
	net        *Network
	packed     *Packed
	scratch    *encoderScratch
	projection kernel.Matrix

	tagsEntities bool
	entities     kernel.Matrix
}

func (e *tunedEngine) encode(b *Batch) {
	s := e.scratch
	e.packed.Embedding.Apply(&s.x, &s.y, &b.Inputs)
	for i := range e.packed.Layers {
		e.packed.Layers[i].Apply(&s.y, s.x, &b.Layout, &s.lstm)
		if e.net.AddsInput(i) {
			kernel.Add(s.y.Data, s.x.Data)
		}
		s.x, s.y = s.y, s.x
	}
	e.packed.Projection.Apply(&e.projection, s.x)
	if e.tagsEntities {
		e.packed.Entities.Apply(&e.entities, &s.y, s.x)
	}
}

func (e *tunedEngine) entityScores() kernel.Matrix { return e.entities }

func (e *tunedEngine) scoreMoves(head int, example ops.Example) transition.Scores {
	return e.packed.Moves[head].Score(&e.projection, example)
}

func (e *tunedEngine) classify(scores *kernel.Matrix, head int, examples []ops.Example) {
	e.packed.Heads[head].Apply(scores, &e.scratch.x, &e.projection, examples, nil)
}
