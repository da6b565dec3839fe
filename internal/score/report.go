package score

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
)

// A Report is the result of Compare or CompareWords.
type Report struct {
	Measures [measures]Counts
	Perfect  int // the gold sentences in which every head is right
	// ExactFeats counts the words whose whole FEATS is right. UFeats ignores some features.
	ExactFeats int

	EntityTypes map[string]Counts

	Relations map[string]Tally // right means head and relation
	// Lengths has the dependent's position less the head's, and 0 for the root.
	// Here and in NonProjective, right means the head.
	Lengths       map[int]Tally
	NonProjective Tally

	GoldPunctuation int
	// The first few labels that each side gives to roots, sorted and without subtypes.
	GoldRoots, SystemRoots []string

	skipPunctuation bool
}

// LongestArc is the length at which all longer arcs are counted too.
const LongestArc = 10

func newReport(skipPunctuation bool) *Report {
	return &Report{EntityTypes: map[string]Counts{}, Relations: map[string]Tally{}, Lengths: map[int]Tally{}, skipPunctuation: skipPunctuation}
}

// F1 returns a measure in percent.
func (r *Report) F1(m Measure) float64 { return r.Measures[m].F1() }

// UEM is the share of gold sentences in which every head is right.
func (r *Report) UEM() float64 { return Percent(r.Perfect, r.Measures[Sentences].Gold) }

// SameWords reports whether both sides have the same words in the same sentences.
func (r *Report) SameWords() bool {
	all := func(c Counts) bool { return c.Correct == c.Gold && c.Correct == c.System }
	return all(r.Measures[Words]) && all(r.Measures[Sentences])
}

func (r *Report) countsGold(w *word) bool { return !r.skipPunctuation || w.UPOS != "PUNCT" }

// countsSystem goes by the word's own tag only if it has no match.
func (r *Report) countsSystem(w *word) bool {
	if w.match != nil {
		w = w.match
	}
	return r.countsGold(w)
}

func (r *Report) addGold(s *sentence) {
	perfect := true
	for i := range s.words {
		w := &s.words[i]
		r.GoldPunctuation += oneIf(w.UPOS == "PUNCT")
		if !r.countsGold(w) {
			continue
		}
		var right [measures]bool
		if w.match != nil {
			right = w.verdicts()
			r.ExactFeats += oneIf(w.Feats == w.match.Feats)
		}
		for m, last := Words, w.lastMeasure(); m <= last; m++ {
			c := &r.Measures[m]
			c.Gold++
			c.Aligned += oneIf(w.match != nil && m.JudgesWords())
			c.Correct += oneIf(right[m])
		}
		perfect = perfect && right[UAS]
		r.addGoldArcs(w)
	}
	r.Perfect += oneIf(perfect)
	r.addGoldEntities(s)
	r.tally(s, r.countsGold, Tally.withGold, &r.GoldRoots)
}

func (r *Report) addSystem(s *sentence) {
	for i := range s.words {
		if w := &s.words[i]; r.countsSystem(w) {
			for m, last := Words, w.lastMeasure(); m <= last; m++ {
				r.Measures[m].System++
			}
			r.addSystemArcs(w)
		}
	}
	r.addSystemEntities(s)
	r.tally(s, r.countsSystem, Tally.withSystem, &r.SystemRoots)
}

// tally counts the arcs of one side's sentence by relation, length and projectivity.
// The last three arguments are that side's: which words count, how an arc is added
// to a Tally, and its list of root labels.
func (r *Report) tally(s *sentence, counts func(*word) bool, with func(Tally, bool) Tally, roots *[]string) {
	const mostRoots = 4
	tree := make(transition.Tree, len(s.words)+1)
	for i := range s.words {
		w := &s.words[i]
		tree[i+1] = w.Head
		relation, length := strings.Clone(conllu.Universal(w.Deprel)), 0
		if w.head != nil {
			length = min(max(i+1-w.Head, -LongestArc), LongestArc)
		} else if at, found := slices.BinarySearch(*roots, relation); !found && len(*roots) < mostRoots {
			*roots = slices.Insert(*roots, at, relation)
		}
		if counts(w) {
			r.Relations[relation] = with(r.Relations[relation], w.sameArc())
			r.Lengths[length] = with(r.Lengths[length], w.sameHead())
		}
	}
	for _, d := range oracle.NonProjective(tree) {
		if w := &s.words[d-1]; counts(w) {
			r.NonProjective = with(r.NonProjective, w.sameHead())
		}
	}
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
	t.Recalled += oneIf(right)
	return t
}

func (t Tally) withSystem(right bool) Tally {
	t.System++
	t.Precise += oneIf(right)
	return t
}
