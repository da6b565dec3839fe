package score

import (
	"fmt"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

// file reads sentences between "/". A word is "form", or with more of
// ",head,deprel,upos,feats,lemma,deps,misc"; "du=2" is a token of the next two words. A head
// is by default the first word, and "·" is a space.
func file(name, text string) *treebank.Reader {
	var out strings.Builder
	for sentence := range strings.SplitSeq(text, "/") {
		id := 1
		for item := range strings.FieldsSeq(sentence) {
			f := strings.Split(strings.ReplaceAll(item, "·", " "), ",")
			if form, n, ok := strings.Cut(item, "="); ok && len(f) == 1 {
				fmt.Fprintf(&out, "%d-%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", id, id+int(n[0]-'1'), form)
				continue
			}
			f = append(f, []string{"", fmt.Sprint(min(id-1, 1)), "dep", "X", "_", "_", "_", "_"}[len(f):]...)
			fmt.Fprintf(&out, "%d\t%s\t%s\t%s\t_\t%s\t%s\t%s\t%s\t%s\n", id, f[0], f[5], f[3], f[4], f[1], f[2], f[6], f[7])
			id++
		}
		out.WriteString("\n")
	}
	return treebank.NewReader(strings.NewReader(out.String()), name, treebank.Limits{})
}

func TestCompare(t *testing.T) {
	const bare = "by,2,case,ADP sea,0,root,NOUN,Number=Sing|Case=Acc|Typo=Yes,sea"
	type want map[Measure]Counts
	for name, c := range map[string]struct {
		gold, system string
		want         want
	}{
		"split token":       {"a bc d", "a b c d", want{Tokens: {2, 3, 4, 0}, Sentences: {1, 1, 1, 0}, UAS: {2, 3, 4, 2}}},
		"unaligned head":    {"ab c", "a b c", want{Words: {1, 2, 3, 0}, UAS: {0, 2, 3, 1}}},
		"shifted sentences": {"a b / c d / e / f", "a / b c / d e / f", want{Sentences: {1, 4, 4, 0}, UAS: {2, 6, 6, 6}}},
		"expansion":         {"x Du=2 de le y", "x Du=2 De la y", want{Tokens: {3, 3, 3, 0}, Words: {3, 4, 4, 0}}},
		"overlapping":       {"abc=3 a b c de=2 d e", "a bcd=3 b c d e", want{Tokens: {0, 2, 3, 0}, Words: {5, 5, 5, 0}}},
		"tied subsequences": {"x ab=2 a b,1,obj", "x ab=2 b,1,obj a,1,nmod", want{LAS: {2, 3, 3, 2}}},
		"no range lines":    {"x du=2 de le / y", "x de le / y", want{Tokens: {2, 3, 4, 0}, LAS: {4, 4, 4, 4}}},
		"spaces and NFD":    {"12·500 café", "12500 cafe\u0301", want{Tokens: {2, 2, 2, 0}}},
		"blank form":        {"a b", "a · b", want{Words: {2, 2, 3, 0}}},
		"features":          {bare, "by,2,case,ADP,_,b sea,0,root,NOUN,Case=Acc|Number=Sing,see", want{UFeats: {2, 2, 2, 2}, Lemmas: {1, 2, 2, 2}, MLAS: {1, 1, 1, 1}, BLEX: {0, 1, 1, 1}}},
		"function word":     {bare, "by,2,case,ADV sea,0,root,NOUN,Case=Acc|Number=Sing,sea", want{AllTags: {1, 2, 2, 2}, CLAS: {1, 1, 1, 1}, MLAS: {0, 1, 1, 1}, BLEX: {1, 1, 1, 1}}},
		"content word":      {bare, "by,2,advmod sea,0,root", want{CLAS: {1, 1, 2, 1}}},
	} {
		r, err := Compare(file("gold", c.gold), file("system", c.system), false)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for m, want := range c.want {
			if got := r.Measures[m]; got != want {
				t.Errorf("%s: %v is %+v, want %+v", name, m, got, want)
			}
		}
	}
}

func TestEnhancedArcs(t *testing.T) {
	withDeps := func(cells string) string {
		var words []string
		for i, item := range strings.Fields(cells) {
			form, deps, _ := strings.Cut(item, "@")
			words = append(words, fmt.Sprintf("%s,%d,dep,X,_,_,%s", form, min(i, 1), deps))
		}
		return strings.Join(words, " ")
	}
	gold := withDeps("a@0:root bc@1:obl:in d@1:conj:and>obj|2:nsubj|2.1:obj e@3:obl:to")
	system := withDeps("a@0:root b@1:obl:in c@9:dep d@1:conj>obj|2:nsubj e@1:obl:to|4:obl:to")
	r, err := Compare(file("gold", gold), file("system", system), false)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := [2]Counts(r.Measures[ELAS:]), [...]Counts{{2, 5, 7, 0}, {3, 5, 7, 0}}; got != want {
		t.Errorf("ELAS and EULAS are %v, want %v", got, want)
	}
}

func TestEntities(t *testing.T) {
	marked := func(marks string) [][]conllu.Word {
		var words []conllu.Word
		for mark := range strings.FieldsSeq(marks) {
			words = append(words, conllu.Word{Entity: strings.TrimPrefix(mark, "O")})
		}
		return [][]conllu.Word{words}
	}
	// Two are right, one of them without its B. The others are too short, too long, split and of the wrong type.
	r := CompareWords(
		marked("B-PER I-PER B-LOC O B-ORG I-ORG O B-ORG O     B-PER I-PER B-PER"),
		marked("B-PER I-PER I-LOC O B-ORG O     O B-ORG I-ORG B-PER B-PER B-LOC"))
	if got, want := fmt.Sprint(r.Measures[Entities], r.EntityTypes), "{2 6 7 0} map[LOC:{1 1 2 0} ORG:{0 2 2 0} PER:{1 3 3 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCompareNamesWhereTextsPart(t *testing.T) {
	for _, c := range [][3]string{
		{"a b / cd e", "ab c / x e", `system:4: the words differ: "x" here, but "cd" at gold:4`},
		{"a / b", "a", "gold:3: system ends before this sentence"},
		{"a", "a b", `system:2: gold ends before "b"`},
		{"", "", "gold has no sentences to score"},
		{strings.Repeat("ab=2 a b / ", longestStretch), "a / " + strings.Repeat("ba=2 b a / ", longestStretch-1) + "b", "too many to align"},
	} {
		if _, err := Compare(file("gold", c[0]), file("system", c[1]), false); err == nil || !strings.HasSuffix(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestCompareWordsAndPunctuation(t *testing.T) {
	const gold, system = "a,2,nsubj b,0,root,X,Typo=Yes !,2,punct,PUNCT c,2,obj", "a,2,obj b,0,root !,1,punct c,2,obj:x,PUNCT"
	read := func(text string) [][]conllu.Word {
		var s conllu.Sentence
		if err := file("", text).Next(&s); err != nil {
			t.Fatal(err)
		}
		return [][]conllu.Word{s.Words}
	}
	noPunctuation, err := Compare(file("gold", gold), file("system", system), true)
	if err != nil {
		t.Fatal(err)
	}
	for r, want := range map[*Report][7]int{
		CompareWords(read(gold), read(system)): {4, 3, 2, 2, 4, 3, 0},
		noPunctuation:                          {3, 3, 2, 2, 3, 2, 100},
	} {
		m := &r.Measures
		got := [...]int{m[Words].Gold, m[UAS].Correct, m[LAS].Correct, m[UPOS].Correct, m[UFeats].Correct, r.ExactFeats, int(r.UEM())}
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
