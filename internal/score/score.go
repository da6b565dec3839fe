// Package score compares parsed sentences with gold ones.
package score

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// Totals are the counts behind the main measures, where both sides have the same
// words. Compare needs no such promise.
type Totals struct {
	// SkipPunctuation leaves out the words whose gold UPOS is PUNCT.
	SkipPunctuation bool

	Sentences, Words               int
	Heads, Labelled, Tags, Perfect int
}

// Percent returns part as a percentage of whole, and 0 of nothing.
func Percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * (float64(part) / float64(whole))
}

// UAS is the share of words with the right head.
func (t *Totals) UAS() float64 { return Percent(t.Heads, t.Words) }

// LAS is the share of words with the right head and relation. Like the official
// scorer, it ignores subtypes.
func (t *Totals) LAS() float64 { return Percent(t.Labelled, t.Words) }

// UPOS is the share of words with the right tag.
func (t *Totals) UPOS() float64 { return Percent(t.Tags, t.Words) }

// UEM is the share of sentences in which every head is right.
func (t *Totals) UEM() float64 { return Percent(t.Perfect, t.Sentences) }

func (t *Totals) counts(gold *conllu.Word) bool { return !t.SkipPunctuation || gold.UPOS != "PUNCT" }

// Add scores one sentence. Both versions must have the same words.
func (t *Totals) Add(gold, system []conllu.Word) {
	perfect := true
	for i := range gold {
		g, s := &gold[i], &system[i]
		if !t.counts(g) {
			continue
		}
		t.Words++
		t.Heads += one(g.Head == s.Head)
		t.Labelled += one(labelled(g, s))
		t.Tags += one(g.UPOS == s.UPOS)
		perfect = perfect && g.Head == s.Head
	}
	t.Sentences++
	t.Perfect += one(perfect)
}

func labelled(gold, system *conllu.Word) bool {
	return gold.Head == system.Head && universal(gold.Deprel) == universal(system.Deprel)
}

func universal(deprel string) string {
	base, _, _ := strings.Cut(deprel, ":")
	return base
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
