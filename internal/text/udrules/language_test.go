package udrules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// validatorFolder has a made-up language in the layout of the validator's files.
var validatorFolder = fstest.MapFS{
	"deprels.json":  {Data: []byte(`{"deprels": {"xx": {"obl": {"permitted": 1}, "obl:arg": {"permitted": 1}, "obl:old": {"permitted": 0}, "nmod": {"permitted": 1}}}}`)},
	"edeprels.json": {Data: []byte(`{"edeprels": {"xx": {"in:loc": {"extends": ["obl"]}}}}`)},
	"feats.json": {Data: []byte(`{"features": {"xx": {
		"Gender": {"permitted": 1, "byupos": {"NOUN": {"Fem": 9, "Masc": 1, "Neut": 0}}},
		"Style": {"permitted": 0, "byupos": {"NOUN": {"Arch": 1}}},
		"Case": {"permitted": 1, "byupos": {"ADP": {"Loc": 1}}},
		"Typo": {"permitted": 1, "byupos": {"ADP": {"Yes": 1}}},
		"ExtPos": {"permitted": 1, "byupos": {"ADP": {"ADV": 1, "ADP": 1}}}}}}`)},
	"data.json": {Data: []byte(`{"auxiliaries": {"xx": {
		"be": {"functions": [{"function": "cop.AUX"}]}, "can": {"functions": [{"function": "Mood=Pot"}]}, "he": {"functions": [{"function": "cop.PRON"}]}}}}`)},
}

func testLanguage(t *testing.T) *Language {
	l, err := ReadLanguage(validatorFolder, "xx")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestReadLanguage(t *testing.T) {
	l := testLanguage(t)
	if got := fmt.Sprint(l.Auxiliaries, l.Copulas); got != "[be can] [be he]" {
		t.Errorf("auxiliaries and copulas are %s", got)
	}
	for label, want := range map[string]bool{"obl": true, "obl:in:loc": true, "obl:arg:in:loc": true, "obl:in": false, "nmod:in:loc": false, "obl:old:in:loc": false} {
		if l.PermitsEnhanced(label) != want {
			t.Errorf("%s is permitted: want %v", label, want)
		}
	}
	if _, err := ReadLanguage(validatorFolder, "yy"); err == nil {
		t.Error("an unknown language was read")
	}
}

func TestConform(t *testing.T) {
	words := []conllu.Word{
		{UPOS: "NOUN", Feats: "Gender=Fem,Masc|Style=Arch", Deprel: "obl:old"},
		{UPOS: "NOUN", Feats: "Gender=Fem,Neut", Deprel: "obl:arg"},
		{UPOS: "AUX", Feats: "Gender=Fem", Lemma: "go", Deprel: "aux"},
		{UPOS: "AUX", Lemma: "can", Deprel: "aux"},
		{UPOS: "ADP", Feats: "Case=Loc|Typo=Yes", Deprel: "advmod"},
		{UPOS: "ADP", Head: 5, Deprel: "fixed"},
		{UPOS: "ADP", Deprel: "case"},
		{UPOS: "ADP", Head: 7, Deprel: "fixed"},
		{UPOS: "ADP", Deprel: "fixed"},
	}
	testLanguage(t).Conform(words)
	var got []string
	for _, w := range words {
		got = append(got, w.Lemma+"/"+w.Feats+"/"+w.Deprel)
	}
	want := strings.Fields("/Gender=Fem,Masc/obl //obl:arg //aux can//aux /Case=Loc|ExtPos=ADV|Typo=Yes/advmod //fixed //case //fixed //fixed")
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValidatorRules(t *testing.T) {
	c := NewRepairer(ValidatorRules(nil), testRelations, testTags, testBundles)
	used := c.CheckLemmas(func(w *conllu.Word, _ string) LemmaUse {
		return LemmaUse{Auxiliary: w.Form != "go", Copula: w.Form == "be"}
	})
	if !used || newRepairer().CheckLemmas(c.lemmaUse) {
		t.Error("lemmas must be checked if and only if their rules are enforced")
	}
	for _, test := range []struct{ form, sentence, want string }{
		{"be", "2,cop,AUX 0,root,NOUN", "cop AUX"},
		{"can", "2,cop>aux1,AUX 0,root,NOUN", "aux AUX"},
		{"go", "2,aux>ccomp1,AUX>VERB1 0,root,VERB", "ccomp VERB"},
		{"go", "0,root,AUX>VERB1", "root VERB"},
		{"at", "3,advmod,ADP>ADV1 1,fixed,NOUN 0,root,VERB", "advmod ADP"},
		{"by", "3,advmod,NOUN>ADV1 1,fixed,NOUN 0,root,VERB", "advmod ADV"},
		{"only a warning", "3,orphan>dep1,NOUN 0,root,VERB 2,obj,NOUN", "orphan NOUN"},
	} {
		words, choices := sentence(test.sentence, true)
		words[0].Form = test.form
		c.Repair(words, choices)
		if w := named(words, choices)[0]; w.Deprel+" "+w.UPOS != test.want {
			t.Errorf("%s: got %s %s, want %s", test.form, w.Deprel, w.UPOS, test.want)
		}
		if need := c.Need(0); test.form == "at" && (need.Allows(TraitsOf("")) || !need.Allows(TraitsOf("ExtPos=ADV"))) {
			t.Error("an ADP that is an advmod does not need ExtPos=ADV")
		}
	}
}
