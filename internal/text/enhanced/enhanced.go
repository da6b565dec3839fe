// Package enhanced turns a basic dependency tree into the enhanced graph of Universal
// Dependencies, which CoNLL-U keeps in the column DEPS. It makes no empty nodes.
//
// The graph starts as a copy of the tree, with case markers added to the labels
// (labels.go). The words are then visited from the root down, so that an arc added
// at one word is passed on to the words below it:
//
//   - A relative clause gets its antecedent as an argument (relative.go).
//   - A controlled predicate gets its subject (control.go).
//   - A conjunct gets dependents and heads of the first conjunct (coordination.go).
//
// Where the tree leaves an arc in doubt, a rule of thumb guesses. A Model may have
// weights that correct the guess (questions.go), which a Trainer learns from a treebank.
package enhanced

import "github.com/conllu-parse/conllu-parse/conllu"

// An Enhancer holds one goroutine's scratch memory for a Model.
type Enhancer struct {
	graph
	labeller
	asker
	hasPassiveSubject bool    // the parser writes nsubj:pass, so the language permits it
	inherited         []int32 // the arcs that the current head may pass on
}

// NewEnhancer prepares for the trees of a parser that writes these relations. With
// a nil Model it follows the rules alone, and adds no case markers to labels.
func NewEnhancer(m *Model, relations []string) *Enhancer {
	if m == nil {
		m = &Model{}
	}
	e := &Enhancer{labeller: newLabeller(m), asker: asker{weights: m.weightsByQuestion()}}
	for _, name := range relations {
		e.hasPassiveSubject = e.hasPassiveSubject || name == passiveSubject
	}
	return e
}

// Enhance sets each word's Deps. The words must be a labelled tree. The graph is
// better if they have UPOS, FEATS and lemmas too.
func (e *Enhancer) Enhance(words []conllu.Word) {
	e.build(words)
	e.writeDeps()
	e.words = nil
}

func (e *Enhancer) build(words []conllu.Word) {
	e.reset(words)
	for w := int32(1); w <= int32(len(words)); w++ {
		e.addBasicArc(w, e.labelFor(&e.graph, w, e.word(w).Deprel))
	}
	for _, head := range e.topDown {
		if e.nodes[head].below.hasAny(relativeClause, xcomp, conj) {
			e.passDown(head)
		}
	}
	for _, w := range e.topDown {
		if e.nodes[w].relation == conj {
			e.shareHeads(w)
		}
	}
}

// mostInherited bounds the dependents that a head may pass on, so that the time is
// linear in the sentence's length. No real word has as many.
const mostInherited = 24

// passDown gives a word's clauses and conjuncts the arguments that they lack.
func (e *Enhancer) passDown(head int32) {
	e.inherited = e.inherited[:0]
	for a := e.nodes[head].firstOut; a != none && len(e.inherited) < mostInherited; a = e.arcs[a].nextOut {
		if mayBeShared.has(e.arcs[a].relation) {
			e.inherited = append(e.inherited, a)
		}
	}
	for w := e.nodes[head].firstChild; w != none; w = e.nodes[w].nextSibling {
		switch e.nodes[w].relation {
		case relativeClause:
			e.linkRelativeClause(head, w)
		case xcomp:
			e.addControlledSubject(head, w)
		case conj:
			e.linkCoordinatedRelativeClause(head, w)
			e.shareDependents(head, w)
		}
	}
}
