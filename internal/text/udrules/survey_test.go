package udrules

import (
	"slices"
	"testing"
)

func TestSurveyToleratesOnlyRareViolations(t *testing.T) {
	const (
		violates   = "2,aux,VERB 0,root,VERB"
		obeys      = "2,aux,AUX 0,root,VERB"
		irrelevant = "0,root,VERB"
	)
	for _, c := range []struct {
		violates, obeys, irrelevant int
		want                        bool
	}{
		{1, 199, 0, true}, // 0.5% of the sentences
		{1, 198, 0, false},
		{1, 49, 1000, true}, // 2% of the auxiliaries
		{1, 48, 1000, false},
		{0, 0, 1000, false},
	} {
		var s Survey
		for text, times := range map[string]int{violates: c.violates, obeys: c.obeys, irrelevant: c.irrelevant} {
			for range times {
				s.Add(named(sentence(text, false)))
			}
		}
		if got := slices.Contains(s.Rules(), "rel-upos-aux"); got != c.want {
			t.Errorf("%+v: the rule is kept: %v", c, got)
		}
	}
}
