package score

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
)

// addGoldArcs scores a gold word's DEPS. Like the official scorer, it counts every pair
// of a gold and a system arc that agree, and leaves out arcs from empty nodes.
func (r *Report) addGoldArcs(w *word) {
	for gold := range enhanced.Arcs(w.Deps) {
		r.Measures[ELAS].Gold++
		r.Measures[EULAS].Gold++
		if w.match == nil {
			continue
		}
		for system := range enhanced.Arcs(w.match.Deps) {
			if w.sameEnhancedHead(gold.Head, system.Head) {
				r.Measures[ELAS].Correct += oneIf(gold.Label == system.Label)
				r.Measures[EULAS].Correct += oneIf(sameUniversalPath(gold.Label, system.Label))
			}
		}
	}
}

func (r *Report) addSystemArcs(w *word) {
	for range enhanced.Arcs(w.Deps) {
		r.Measures[ELAS].System++
		r.Measures[EULAS].System++
	}
}

// sameEnhancedHead takes the numbers of a head of a gold word and of a head of its match.
func (w *word) sameEnhancedHead(gold, system int) bool {
	golds, systems := w.sentence.words, w.match.sentence.words
	if gold == 0 || system == 0 {
		return gold == system
	}
	return gold <= len(golds) && system <= len(systems) && golds[gold-1].match == &systems[system-1]
}

// sameUniversalPath compares labels without subtypes. Where empty nodes have been
// collapsed, a label is a path such as "conj:and>obl:to".
func sameUniversalPath(a, b string) bool {
	sameStep := func(x, y string) bool { return conllu.Universal(x) == conllu.Universal(y) }
	return a == b || slices.EqualFunc(strings.Split(a, ">"), strings.Split(b, ">"), sameStep)
}
