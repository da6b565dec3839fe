package conlluparse_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
)

// The model and its output were made by the release that introduced format 2. Neither
// may be made again: if this fails, a change has spoilt the models that users saved.
func TestAFormat2ModelStillReadsRawText(t *testing.T) {
	const name = "spagomodel/testdata/v2-text"
	read := func(extension string) string {
		data, err := os.ReadFile(name + extension)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	var want, got []string
	for _, word := range regexp.MustCompile(`(?m)^\d+\t.*`).FindAllString(read(".conllu"), -1) {
		want = append(want, strings.Join(strings.Split(word, "\t")[:8], " "))
	}
	parser, err := conlluparse.Load(name+".model", conlluparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sentences, err := parser.ParseText(read(".txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sentences {
		for i, w := range s.Words {
			if w.Feats == "" {
				w.Feats = "_"
			}
			got = append(got, fmt.Sprintf("%d %s %s %s %s %s %d %s", i+1, w.Form, w.Lemma, w.UPOS, w.XPOS, w.Feats, w.Head, w.Deprel))
		}
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
