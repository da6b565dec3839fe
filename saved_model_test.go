package conlluparse_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/conllu"
)

// Each model and its output were made when its format was introduced. Neither may be
// made again: if this fails, a change has spoilt the models that users saved.
func TestSavedModelsStillReadRawText(t *testing.T) {
	for name, options := range map[string]conlluparse.Options{
		"v2-text": {},
		"v3-text": {Deps: conllu.DepsEnhanced, Entities: true},
	} {
		t.Run(name, func(t *testing.T) {
			path := "spagomodel/testdata/" + name
			parser, err := conlluparse.Load(path+".model", options)
			if err != nil {
				t.Fatal(err)
			}
			sentences, err := parser.ParseText(contentsOf(t, path+".txt"))
			if err != nil {
				t.Fatal(err)
			}
			got, want := analyses(sentences), savedAnalyses(contentsOf(t, path+".conllu"))
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func contentsOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// savedAnalyses returns each word's columns up to DEPS, and then its entity mark.
func savedAnalyses(file string) (lines []string) {
	for _, word := range regexp.MustCompile(`(?m)^\d+\t.*`).FindAllString(file, -1) {
		cells := strings.Split(word, "\t")
		cells[9], _ = conllu.MiscValue(cells[9], "NER")
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}

func analyses(sentences []conlluparse.Sentence) (lines []string) {
	for _, s := range sentences {
		for i, w := range s.Words {
			lines = append(lines, fmt.Sprintf("%d %s %s %s %s %s %d %s %s %s",
				i+1, w.Form, w.Lemma, w.UPOS, w.XPOS, cmp.Or(w.Feats, "_"), w.Head, w.Deprel, cmp.Or(w.Deps, "_"), w.Entity))
		}
	}
	return lines
}
