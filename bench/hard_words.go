package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// enoughWords is the fewest words on which an accuracy is worth printing.
const enoughWords = 50

// hardWords measures what the averages hide: the words that treebanks have few of.
func hardWords(l *runner) {
	t := newTable("Model", "Test set", "First- and second-person verbs", "Lemmas of unseen words")
	for _, set := range testSets() {
		test := l.split(set.Folder, "test")
		gold := wordsOf(text(test))
		ours := wordsOf(l.run(stripped(test, formOnly), "-m", set.model.Name, "--fill", "all", "--quiet"))
		seen := l.trainingForms(set)
		var persons, unseen share
		for i, want := range gold {
			got := ours[i]
			if isVerb(want) && slices.Contains([]string{"1", "2"}, feature(want, "Person")) {
				persons.add(isVerb(got) && got.Lemma == want.Lemma &&
					feature(got, "Person") == feature(want, "Person") && feature(got, "Mood") == feature(want, "Mood"))
			}
			if slices.Contains([]string{"NOUN", "VERB", "ADJ"}, want.UPOS) && want.Lemma != "" && !seen[strings.ToLower(want.Form)] {
				unseen.add(got.Lemma == want.Lemma)
			}
		}
		t.row(code(set.model.Name), set.name(), persons.String(), unseen.String())
	}
	l.publish("models.md", "hard-words", t)
}

// A share counts how many of some words were right.
type share struct{ right, total int }

func (s *share) add(right bool) {
	s.total++
	if right {
		s.right++
	}
}

func (s share) String() string {
	if s.total < enoughWords {
		return ""
	}
	return fmt.Sprintf("%.1f of %d", 100*float64(s.right)/float64(s.total), s.total)
}

func isVerb(w conllu.Word) bool { return w.UPOS == "VERB" || w.UPOS == "AUX" }

func feature(w conllu.Word, name string) string {
	value, _ := conllu.MiscValue(w.Feats, name) // the two columns have one syntax
	return value
}

// trainingForms returns the lower-cased forms of all the treebanks that a model learned from.
func (l *runner) trainingForms(set testSet) map[string]bool {
	forms := map[string]bool{}
	for _, treebank := range set.model.Treebanks {
		for _, w := range wordsOf(text(l.split(treebank.Folder, "train"))) {
			forms[strings.ToLower(w.Form)] = true
		}
	}
	return forms
}

//go:embed parse_spacy.py
var spacyParseScript string

// spacyLanguages are those whose spaCy model learned from the same treebank as ours.
var spacyLanguages = []string{"da", "nl", "pt", "ro", "sv"}

// besideSpacy gives spaCy's medium models and ours the same gold words.
func besideSpacy(l *runner) {
	t := newTable("Model", "Test set", "UPOS", "UFeats", "Lemmas", "LAS")
	for _, language := range spacyLanguages {
		set := testSets()[slices.IndexFunc(testSets(), func(s testSet) bool { return s.model.Name == language })]
		gold := l.split(set.Folder, "test")
		words := stripped(gold, formOnly)
		peer := language + "_core_news_md"
		if exec.Command("python3", "-c", "import spacy, "+peer).Run() != nil {
			log.Print("the table beside spaCy is skipped: it needs spacy and ", peer)
			return
		}
		spacy := exec.Command("python3", "-c", spacyParseScript, peer)
		spacy.Stdin = bytes.NewReader(words)
		spacy.Stderr = os.Stderr
		theirs := l.eval(gold, must(spacy.Output()))
		ours := l.eval(gold, l.run(words, "-m", language, "--fill", "all"))
		cells := each([]string{"UPOS", "UFeats", "Lemmas", "LAS"}, func(name string) string {
			return beside(ours.measure(name), theirs.measure(name), 0)
		})
		t.row(append([]string{code(language), set.name()}, cells...)...)
	}
	l.publish("models.md", "spacy", t)
}
