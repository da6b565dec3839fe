package all_test

import (
	"fmt"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
)

func english(t *testing.T) *conlluparse.Parser {
	t.Helper()
	parser, err := conlluparse.Load("en", conlluparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return parser
}

// analyses parses forms that are set apart by "|".
func analyses(parser *conlluparse.Parser, forms string) []string {
	var words []conlluparse.Word
	for form := range strings.SplitSeq(forms, "|") {
		words = append(words, conlluparse.Word{Form: form})
	}
	var result []string
	for _, w := range parser.Parse(words) {
		result = append(result, fmt.Sprint(w.UPOS, " ", w.Head, " ", w.Deprel))
	}
	return result
}

func TestOtherSpellingsGetTheSameTree(t *testing.T) {
	const plain = `The|office|did|n't|pay|$|40|for|"|fish|&|rice|"|(|twice|)|.`
	parser := english(t)
	want := strings.Join(analyses(parser, plain), ", ")
	for name, changes := range map[string][]string{
		"padding":             {"|", " | "},
		"invisible":           {"office", "of\u00adfice\u200b", "The", "\ufeffThe"},
		"references":          {"&", "&amp;", "'", "&#x27;", `"`, "&quot;"},
		"Penn brackets":       {"(", "-LRB-", ")", "-RRB-"},
		"quotation marks":     {`"|fish`, "„|fish", `rice|"`, "rice|»", "'", "ʼ"},
		"compatibility forms": {"ffi", "ﬃ", "40", "４０", "(", "（"},
		"pounds":              {"$", "£"},
		"euros":               {"$", "€"},
	} {
		if got := strings.Join(analyses(parser, strings.NewReplacer(changes...).Replace(plain)), ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestWhatTheTreebankLacks(t *testing.T) {
	parser := english(t)
	for _, c := range []struct {
		forms string
		word  int
		want  string
	}{
		{"They|fixed|the|roof|🎉", 5, "SYM 2 discourse"},
		{"The|pump|doesn't|work|.", 3, "AUX 4 aux"},
		{"Her|brother's|car|stalled|.", 2, "NOUN 3 nmod:poss"},
		{"THE|COUNCIL|CLOSED|THE|BRIDGE", 3, "VERB 0 root"},
		{"Council|Closes|Old|Bridge|After|Floods", 2, "VERB 0 root"},
	} {
		if got := analyses(parser, c.forms)[c.word-1]; got != c.want {
			t.Errorf("word %d of %s is %s, want %s", c.word, c.forms, got, c.want)
		}
	}
}

func TestLemmasOfFormsThatTheTreebankLacks(t *testing.T) {
	sentences, err := english(t).ParseText("She shouted while he was gazing at the potatoes.")
	if err != nil {
		t.Fatal(err)
	}
	var lemmas []string
	for _, w := range sentences[0].Words {
		lemmas = append(lemmas, w.Lemma)
	}
	if got := strings.Join(lemmas, " "); got != "she shout while he be gaze at the potato ." {
		t.Errorf("the lemmas are %s", got)
	}
}
