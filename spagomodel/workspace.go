package spagomodel

import (
	"slices"
	"sync"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A workspace is the scratch memory that grows with a batch, and a cache. A parser holds one only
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
	lemmas                               lemma.Cache
}

// idleWorkspaces has at most one for each parser that was ever at work at the same time. A
// sync.Pool would lose them, and their lemmas, whenever a goroutine moved to another core.
var idleWorkspaces struct {
	sync.Mutex
	stack []*workspace
}

func (p *Parser) borrowWorkspace() {
	idle := &idleWorkspaces
	idle.Lock()
	if last := len(idle.stack) - 1; last >= 0 {
		p.workspace = idle.stack[last]
		idle.stack = slices.Delete(idle.stack, last, last+1)
	} else {
		p.workspace = new(workspace)
	}
	idle.Unlock()
	p.batch.Reader.Lexicon = p.model.Lexicon
	p.useLemmaCache(&p.lemmas)
}

func (p *Parser) useLemmaCache(c *lemma.Cache) {
	if p.filler.lemmatiser != nil {
		p.filler.lemmatiser.UseCache(c)
	}
}

// returnWorkspace also lets go of the caller's text and the model's lexicon. A workspace
// that a very long sentence has swollen is left to the garbage collector.
func (p *Parser) returnWorkspace() {
	w := p.workspace
	p.workspace = nil
	p.useLemmaCache(nil)
	if w.longest > batchWords {
		return
	}
	clear(w.sentences[:cap(w.sentences)])
	w.distinct.reset(0)
	w.batch.Reader.UseKey("")
	w.batch.Reader.Lexicon = nil
	idleWorkspaces.Lock()
	defer idleWorkspaces.Unlock()
	idleWorkspaces.stack = append(idleWorkspaces.stack, w)
}
