package spagomodel

import (
	"math"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// The entity tagger uses the BIOES scheme. Class 0 is for words outside any entity, and
// each type of entity then has a class for each of the four places that a word can have in it.
const (
	OutsideEntities = 0

	beginPlace, insidePlace, endPlace, singlePlace = 0, 1, 2, 3
	entityPlaces                                   = 4
)

// EntityClasses returns the number of the entity tagger's classes, for so many types.
func EntityClasses(types int) int { return 1 + entityPlaces*types }

// EntityClass returns the class of a word that is the first of its entity, the last, both or neither.
func EntityClass(entityType int, first, last bool) int {
	place := insidePlace
	switch {
	case first && last:
		place = singlePlace
	case first:
		place = beginPlace
	case last:
		place = endPlace
	}
	return EntityClasses(entityType) + place
}

// The prefixes of Word.Entity.
const (
	beginMark  = "B-"
	insideMark = "I-"
)

// An entityTagger finds the best well-formed sequence of classes by Viterbi's algorithm.
// Between two words, the state is either 0, outside any entity, or 1 plus the type of
// the entity that is still open.
type entityTagger struct {
	marks  []string // by class
	sum    kernel.Matrix
	totals []float32 // of the best path to each state
	// lastClasses has, for each word and state, the word's class on the best path to that state.
	lastClasses []int32
}

func newEntityTagger(types []string) *entityTagger {
	t := &entityTagger{marks: []string{OutsideEntities: ""}, totals: make([]float32, 1+len(types))}
	for _, name := range types {
		begin, inside := beginMark+name, insideMark+name
		t.marks = append(t.marks, []string{beginPlace: begin, insidePlace: inside, endPlace: inside, singlePlace: begin}...)
	}
	return t
}

// markEntities sets the Entity of each word of the batch.
func (p *Parser) markEntities() {
	t, scores := p.entities, p.trunks[0].engine.entityScores()
	for _, other := range p.trunks[1:] {
		t.sum.Resize(scores.Rows, scores.Cols)
		copy(t.sum.Data, scores.Data)
		kernel.Add(t.sum.Data, other.engine.entityScores().Data)
		scores = t.sum
	}
	for s := range p.sentences {
		t.mark(p.sentences[s].words, func(word int) []float32 { return scores.Row(p.batch.Layout.Row(s, word)) })
	}
}

// mark sets the Entity of each of a sentence's words.
func (t *entityTagger) mark(words []conllu.Word, scoresOf func(word int) []float32) {
	states := len(t.totals)
	t.lastClasses = resized(t.lastClasses, len(words)*states)
	for state := range t.totals {
		t.totals[state] = float32(math.Inf(-1))
	}
	t.totals[0] = 0
	for i := range words {
		t.advance(scoresOf(i), t.lastClasses[i*states:][:states])
	}
	state := 0
	for i := len(words) - 1; i >= 0; i-- {
		class := int(t.lastClasses[i*states+state])
		words[i].Entity = t.marks[class]
		state = stateBefore(class)
	}
}

// advance extends the best path to each state by one word.
func (t *entityTagger) advance(scores []float32, lastClasses []int32) {
	closed := t.totals[0]
	t.totals[0], lastClasses[0] = closed+scores[OutsideEntities], OutsideEntities
	for state := 1; state < len(t.totals); state++ {
		open, first := t.totals[state], EntityClasses(state-1)
		t.totals[state], lastClasses[state] = closed+scores[first+beginPlace], int32(first+beginPlace)
		if total := open + scores[first+insidePlace]; total > t.totals[state] {
			t.totals[state], lastClasses[state] = total, int32(first+insidePlace)
		}
		if total := open + scores[first+endPlace]; total > t.totals[0] {
			t.totals[0], lastClasses[0] = total, int32(first+endPlace)
		}
		if total := closed + scores[first+singlePlace]; total > t.totals[0] {
			t.totals[0], lastClasses[0] = total, int32(first+singlePlace)
		}
	}
}

// stateBefore returns the only state in which a word of a class can come.
func stateBefore(class int) int {
	entityType, place := (class-1)/entityPlaces, (class-1)%entityPlaces
	if place == insidePlace || place == endPlace {
		return 1 + entityType
	}
	return 0
}

// copyEntities gives the original words of a sentence the marks of the words that were
// parsed in their place; sources has the index of each parsed word's original. A word that
// was split takes its first mark, and one that was left out joins the entity around it.
func copyEntities(original, parsed []conllu.Word, sources []int) {
	for i := range original {
		original[i].Entity = ""
	}
	for i, source := range sources {
		mark := parsed[i].Entity
		if mark == "" || original[source].Entity != "" {
			continue
		}
		original[source].Entity = mark
		entityType := mark[len(insideMark):]
		if mark[:len(insideMark)] != insideMark {
			continue
		}
		before := sources[i-1]
		if original[before].Entity[len(insideMark):] != entityType {
			original[source].Entity = beginMark + entityType
			continue
		}
		for skipped := before + 1; skipped < source; skipped++ {
			original[skipped].Entity = mark
		}
	}
}
