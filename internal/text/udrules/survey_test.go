package udrules

import (
	"fmt"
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

func TestSurveyKeepsARuleOnFeaturesIfTheTreebankHasThem(t *testing.T) {
	for r, c := range map[rule]struct{ sentence, feature string }{
		fixedExtPos:  {"3,case,ADP,%s 1,fixed,ADP 0,root,NOUN", "ExtPos=ADP"},
		goeswithTypo: {"0,root,NOUN,%s 1,goeswith,X", "Typo=Yes"},
		foreignTags:  {"0,root,X,Foreign=Yes 1,flat:foreign,X,%s", "Foreign=Yes"},
	} {
		for feats, want := range map[string]bool{c.feature: true, "": false} {
			var s Survey
			for range 100 {
				s.Add(named(sentence(fmt.Sprintf(c.sentence, feats), false)))
			}
			if got := slices.Contains(s.Rules(), definitions[r].name); got != want {
				t.Errorf("%s with FEATS %q: the rule is kept: %v", definitions[r].name, feats, got)
			}
		}
	}
}
