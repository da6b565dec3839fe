// Package prose makes raw text of the toy grammar for tests, and a treebank and a
// tokeniser to go with it.
//
// "of the" is written "du", "of a" is written "ofa", and a harbour is a "sea port",
// which is one word.
package prose

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/toy"
)

var contractions = map[string]string{"the": "du", "a": "ofa"}

// sentence returns the text and the token lines of a toy sentence.
func sentence(words []conllu.Word) (text, lines string) {
	for i, w := range words {
		w.Form = strings.Replace(w.Form, "harbour", "sea port", 1)
		lemma, feats, misc, token := w.Form, "_", "_", w.Form
		switch {
		case i == 0:
			w.Form = strings.ToUpper(w.Form[:1]) + w.Form[1:]
			token = w.Form
		case w.Form == "of":
			token = contractions[words[i+1].Form]
			lines += fmt.Sprintf("%d-%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", i+1, i+2, token)
		case words[i-1].Form == "of":
			token = ""
		case w.UPOS == "VERB":
			lemma, feats = strings.TrimSuffix(lemma, "s"), "Tense=Pres"
		}
		if i == len(words)-2 {
			misc = "SpaceAfter=No"
		} else if token != "" {
			token += " "
		}
		text += token
		lines += fmt.Sprintf("%d\t%s\t%s\t%s\t%s\t%s\t%d\t%s\t_\t%s\n", i+1, w.Form, lemma, w.UPOS, w.XPOS, feats, w.Head, w.Deprel, misc)
	}
	return strings.TrimSpace(text), lines
}

// Treebank returns n sentences with their text and every column.
func Treebank(seed uint64, n int) string {
	var treebank strings.Builder
	for i, words := range toy.Sentences(seed, n) {
		text, lines := sentence(words)
		fmt.Fprintf(&treebank, "# sent_id = %d\n# text = %s\n%s\n", i+1, text, lines)
	}
	return treebank.String()
}

// Sentences returns the texts of the Treebank of that seed and size.
func Sentences(seed uint64, n int) []string {
	texts := make([]string, n)
	for i, words := range toy.Sentences(seed, n) {
		texts[i], _ = sentence(words)
	}
	return texts
}

// Tokeniser returns one that has learned the toy text.
var Tokeniser = sync.OnceValue(func() *segment.Model {
	var corpus segment.Corpus
	for s, err := range treebank.NewReader(strings.NewReader(Treebank(1, 200)), "toy", treebank.Limits{}).All() {
		if err != nil {
			panic(err)
		}
		corpus.Add(s)
	}
	model, err := segment.Train(context.Background(), &corpus, 1)
	if err != nil {
		panic(err)
	}
	return model
})
