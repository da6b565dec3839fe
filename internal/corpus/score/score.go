// Package score compares parsed sentences with gold ones.
package score

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/transition"
)

// Totals are the counts behind the main measures.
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

// A Tally counts one kind of arc.
type Tally struct {
	Gold   int
	System int
	// Recalled and Precise count the right arcs among the gold and the system's.
	// They differ only where an arc's kind depends on the rest of its tree.
	Recalled int
	Precise  int
}

// Recall is the share of the gold arcs that the system has.
func (t Tally) Recall() float64 { return Percent(t.Recalled, t.Gold) }

// Precision is the share of the system's arcs that are right.
func (t Tally) Precision() float64 { return Percent(t.Precise, t.System) }

func (t Tally) withGold(right bool) Tally {
	t.Gold++
	t.Recalled += one(right)
	return t
}

func (t Tally) withSystem(right bool) Tally {
	t.System++
	t.Precise += one(right)
	return t
}

// LongestArc is the length at which all longer arcs are counted too.
const LongestArc = 10

// A Breakdown adds tallies by kind of arc to the totals.
type Breakdown struct {
	Totals
	Relations map[string]Tally // right means head and relation
	// Lengths has the dependent's position less the head's, and 0 for the root.
	// Here and in NonProjective, right means the head.
	Lengths       map[int]Tally
	NonProjective Tally
}

// Add scores one sentence. Both versions must be trees over the same words.
func (b *Breakdown) Add(gold, system []conllu.Word) {
	if b.Relations == nil {
		b.Relations, b.Lengths = map[string]Tally{}, map[int]Tally{}
	}
	b.Totals.Add(gold, system)
	b.tally(gold, system, gold, Tally.withGold)
	b.tally(gold, system, system, Tally.withSystem)
}

// tally counts the arcs of side, which is gold or system.
func (b *Breakdown) tally(gold, system, side []conllu.Word, with func(Tally, bool) Tally) {
	tree := make(transition.Tree, len(side)+1)
	for i, w := range side {
		tree[i+1] = w.Head
		if !b.counts(&gold[i]) {
			continue
		}
		relation, length := strings.Clone(universal(w.Deprel)), 0
		if w.Head != transition.Root {
			length = min(max(i+1-w.Head, -LongestArc), LongestArc)
		}
		b.Relations[relation] = with(b.Relations[relation], labelled(&gold[i], &system[i]))
		b.Lengths[length] = with(b.Lengths[length], gold[i].Head == system[i].Head)
	}
	for _, d := range oracle.NonProjective(tree) {
		if b.counts(&gold[d-1]) {
			b.NonProjective = with(b.NonProjective, gold[d-1].Head == system[d-1].Head)
		}
	}
}
