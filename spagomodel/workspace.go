package spagomodel

import (
	"sync"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A workspace is the scratch memory that grows with a batch. A parser holds one only
// while it works, so a goroutine that has parsers for many models pays for one.
type workspace struct {
	order     []int
	longest   int        // of the sentences that it has held, in words
	sentences []sentence // of the batch
	batch     Batch
	distinct  distinctWords
	engines   [Directions]engineScratch // by trunk
	decoder   bidirectional.Decoder
	trees     []transition.Tree // projective
	mirrored  transition.Tree

	labelScores, tagScores, bundleScores ensemble
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (p *Parser) borrowWorkspace() {
	p.workspace = workspaces.Get().(*workspace)
	p.batch.Reader.Lexicon = p.model.Lexicon
}

// returnWorkspace also lets go of the caller's text. A workspace that a very long
// sentence has swollen is left to the garbage collector.
func (p *Parser) returnWorkspace() {
	if p.longest > batchWords {
		p.workspace = nil
		return
	}
	clear(p.sentences[:cap(p.sentences)])
	p.distinct.reset(0)
	p.batch.Reader.UseKey("")
	workspaces.Put(p.workspace)
	p.workspace = nil
}
