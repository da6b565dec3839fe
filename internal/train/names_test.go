package train

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

func TestALeadingNameIsJoinedOnlyIfItsTreeIsBroken(t *testing.T) {
	const joined = "PROPN,4,nsubj PROPN,1,flat ADV,1,advmod VERB,0,root"
	for tree, want := range map[string]string{
		"PROPN,2,dep PROPN,4,nsubj ADV,2,advmod VERB,0,root":       joined,
		"PROPN,4,nsubj PROPN,4,nsubj ADV,2,advmod VERB,0,root":     joined,
		"PROPN,4,nsubj PROPN,4,dep ADV,1,advmod VERB,0,root":       joined,
		"PROPN,2,nmod PROPN,3,nsubj VERB,0,root":                   "",
		"PROPN,3,obj PROPN,3,nsubj VERB,0,root":                    "",
		"PROPN,2,dep PROPN,0,root PUNCT,2,punct":                   "",
		"PROPN,3,dep PROPN,4,nsubj NOUN,2,nmod VERB,0,root":        "",
		"DET,2,dep PROPN,3,nsubj VERB,0,root":                      "",
		"PROPN,3,nsubj PROPN,4,nsubj VERB,4,advcl VERB,0,root":     "",
		"PROPN,2,dep PROPN,3,nsubj:pass VERB,0,root PUNCT,3,punct": "PROPN,3,nsubj:pass PROPN,1,flat VERB,0,root PUNCT,3,punct",
	} {
		var words []conllu.Word
		for item := range strings.FieldsSeq(tree) {
			cells := strings.Split(item, ",")
			head, _ := strconv.Atoi(cells[1])
			words = append(words, conllu.Word{UPOS: cells[0], Head: head, Deprel: cells[2]})
		}
		joinLeadingName(words)
		var got []string
		for _, w := range words {
			got = append(got, fmt.Sprintf("%s,%d,%s", w.UPOS, w.Head, w.Deprel))
		}
		if want == "" {
			want = tree
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s became %s", tree, got)
		}
	}
}
