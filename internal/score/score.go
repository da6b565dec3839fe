// Package score compares parsed sentences with gold ones, as the official scorer of
// Universal Dependencies does. Compare first aligns the words of two files, and
// CompareWords takes words that already correspond. Both then count in the same way.
package score

import (
	"github.com/conllu-parse/conllu-parse/conllu"
)

// CompareWords scores sentences that have the same words on both sides.
func CompareWords(gold, system [][]conllu.Word) *Report {
	r := newReport(false)
	for i := range gold {
		var g, s sentence
		g.link(gold[i])
		s.link(system[i])
		for j := range g.words {
			match(&g.words[j], &s.words[j])
		}
		r.addGold(&g)
		r.addSystem(&s)
	}
	r.Measures[Sentences] = Counts{Correct: len(gold), Gold: len(gold), System: len(gold)}
	return r
}

// Percent returns part as a percentage of whole, and 0 of nothing.
func Percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * (float64(part) / float64(whole))
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
