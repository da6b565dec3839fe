package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// enoughWords is the fewest words on which an accuracy is worth printing.
const enoughWords = 50

// hardWords measures what the averages hide: the words that treebanks have few of, and
// the sentences that UD's whole validator accepts.
func hardWords(l *lab) {
	t := newTable("Model", "Test set", "First- and second-person verbs", "Lemmas of unseen words", "Valid at level 5")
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
		t.row(code(set.model.Name), set.name(), persons.String(), unseen.String(), l.validShare(set))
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
func (l *lab) trainingForms(set testSet) map[string]bool {
	forms := map[string]bool{}
	for _, treebank := range set.model.Treebanks {
		for _, w := range wordsOf(text(l.split(treebank.Folder, "train"))) {
			forms[strings.ToLower(w.Form)] = true
		}
	}
	return forms
}

var invalidSentence = regexp.MustCompile(`\[Line \d+ Sent (\S+?)(?: Node \d+)?\]: \[L\d (\w+)`)

// validShare gives the per cent of sentences from raw text that the validator has no error
// for. A treebank from before release 2.15 follows older rules, and gets no figure.
func (l *lab) validShare(set testSet) string {
	var release int
	must(fmt.Sscanf(set.Release, "2.%d", &release))
	if release < 15 {
		return ""
	}
	parsed := l.run(rawText(l.split(set.Folder, "test")), "-m", set.model.Name, "--from", "text", "--quiet")
	file := filepath.Join(l.work, "system.conllu")
	check(os.WriteFile(file, parsed, 0o666))
	report, err := exec.Command("udvalidate", "--lang", set.model.UDLanguage, "--max-err", "0", file).CombinedOutput()
	invalid := map[string]bool{}
	for _, match := range invalidSentence.FindAllStringSubmatch(string(report), -1) {
		if !strings.EqualFold(match[2], "warning") {
			invalid[match[1]] = true
		}
	}
	if err != nil && len(invalid) == 0 {
		log.Fatalf("bench: udvalidate: %v\n%s", err, report)
	}
	return fmt.Sprintf("%.1f", 100-100*float64(len(invalid))/float64(bytes.Count(parsed, []byte("# sent_id"))))
}

//go:embed parse_spacy.py
var spacyParseScript string

// spacyLanguages are those whose spaCy model learned from the same treebank as ours.
var spacyLanguages = []string{"da", "nl", "pt", "ro", "sv"}

// besideSpacy gives spaCy's medium models and ours the same gold words.
func besideSpacy(l *lab) {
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
