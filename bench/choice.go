package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
	"github.com/conllu-parse/conllu-parse/internal/train/identifier/sources"
)

const languagesPage = "languages.md"

// documentsOf joins each run of so many sentences.
func documentsOf(sentences []string, each int) (documents []string) {
	for run := range slices.Chunk(sentences, each) {
		if len(run) == each {
			documents = append(documents, strings.Join(run, " "))
		}
	}
	return documents
}

// choices counts the languages that documents were taken to be in.
type choices map[string]int

func choicesOf(chooser *langid.Chooser, documents []string) choices {
	c, document := choices{}, chooser.NewDocument()
	for _, text := range documents {
		document.Reset()
		c[document.Read(text).Language]++
	}
	return c
}

// share returns the percentage of the documents that went to any of some languages.
func (c choices) share(languages ...string) float64 {
	var matching, all int
	for language, count := range c {
		all += count
		if slices.Contains(languages, language) {
			matching += count
		}
	}
	return 100 * float64(matching) / float64(all)
}

// commonestMistake names the language that took most of the documents of another.
func (c choices) commonestMistake(right string) string {
	wrong := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(language string) bool { return language == right })
	if len(wrong) == 0 {
		return ""
	}
	worst := slices.MaxFunc(wrong, func(a, b string) int { return c[a] - c[b] })
	if worst == langid.Unknown {
		return fmt.Sprintf("No known language, %.1f%%", c.share(worst))
	}
	return fmt.Sprintf("%s, %.1f%%", builtin.LanguageName(worst), c.share(worst))
}

// chooserOf has every language of the treebanks as a candidate, as the command does.
func chooserOf(tests sources.Texts) (chooser *langid.Chooser, languages []string) {
	languages = slices.Sorted(maps.Keys(tests))
	return langid.Builtin().NewChooser(append([]string{langid.English}, languages...)), languages
}

// choice scores the choice of a language, and fails if it is under its floors.
func choice(l *runner) {
	tests, others := must(sources.Treebanks(l.treebanks, sources.Test)), must(sources.OtherLanguages(l.text, sources.Test))
	chooser, languages := chooserOf(tests)
	hard := newTable("Language", "Documents", "Three sentences", "Mostly mistaken for", "One sentence")
	var ofThree, ofOne []float64
	add := func(name, language string, sentences []string, alwaysShown bool) (three, one float64) {
		documents := documentsOf(sentences, 3)
		c := choicesOf(chooser, documents)
		three, one = c.share(language), choicesOf(chooser, sentences).share(language)
		if alwaysShown || three < 99 {
			hard.row(name, fmt.Sprint(len(documents)), percent(three), c.commonestMistake(language), percent(one))
		}
		l.atLeast("the share of "+name+" documents that get its model", three, 85)
		return three, one
	}
	for _, language := range languages {
		three, one := add(builtin.LanguageName(language), language, tests[language], slices.Contains([]string{"hr", "sr", "nb", "nn"}, language))
		ofThree, ofOne = append(ofThree, three), append(ofOne, one)
	}
	add("Serbian, respelled in Cyrillic", "sr", sources.Respell(tests["sr"], sources.SerbianToCyrillic), true)

	var refused, named, refusedUnseen []float64
	for _, language := range slices.Sorted(maps.Keys(others)) {
		documents := documentsOf(others[language], 3)
		c := choicesOf(chooser, documents)
		refused, named = append(refused, 100-c.share(languages...)), append(named, c.share(language))
		refusedUnseen = append(refusedUnseen, 100-choicesOf(chooser.Without(language), documents).share(languages...))
	}

	summary := newTable("Documents", "Outcome", "%", "Floor")
	row := func(documents, outcome string, value, floor float64) {
		summary.row(documents, outcome, percent(value), fmt.Sprint(floor))
		l.atLeast(documents+": "+outcome, value, floor)
	}
	english := tests[langid.English]
	row("Three sentences of a language with a model", "get that model", mean(ofThree), 98)
	row("One sentence of such a language", "gets that model", mean(ofOne), 92)
	row("Three English sentences", "stay English", choicesOf(chooser, documentsOf(english, 3)).share(langid.English), 99.8)
	row("One English sentence", "stays English", choicesOf(chooser, english).share(langid.English), 99.5)
	row(fmt.Sprintf("Three sentences of one of the %d other languages", len(others)), "are refused", mean(refused), 95)
	row("The same", "are refused under the right name", mean(named), 92)
	row("The same, with that language taken out of the identifier", "are refused", mean(refusedUnseen), 90)
	l.publish(languagesPage, "choice", summary)
	l.publish(languagesPage, "hard-choices", hard)
}

func recordsOf(documents []string) []byte {
	var records []byte
	for _, text := range documents {
		records = fmt.Appendf(records, "{\"text\":%s}\n", must(json.Marshal(text)))
	}
	return records
}

// costOfRecords returns the cheapest of a few runs over JSONL.
func (l *runner) costOfRecords(documents []string, flags ...string) cost {
	const runs = 3
	records := recordsOf(documents)
	var costs []cost
	for range runs {
		cmd := exec.Command(l.binary, append([]string{"--from", "jsonl", "--to", "jsonl", "--on-error", "pass", "-j", "2"}, flags...)...)
		cmd.Stdin = bytes.NewReader(records)
		costs = append(costs, measure(cmd))
	}
	return slices.MinFunc(costs, func(a, b cost) int { return int(a.cpu - b.cpu) })
}

// choiceSpeed measures what choosing costs, and what a mix of languages does.
func choiceSpeed(l *runner) {
	const englishCopies, documentsEach = 20, 400
	tests := must(sources.Treebanks(l.treebanks, sources.Test))
	chooser, languages := chooserOf(tests)
	t := newTable("Input", "Measure", "Result")
	for _, size := range []struct {
		name      string
		sentences int
	}{{"one sentence", 1}, {"three sentences", 3}, {"thirty sentences", 30}} {
		documents := slices.Repeat(documentsOf(tests[langid.English], size.sentences), englishCopies)
		start := time.Now()
		choicesOf(chooser, documents)
		choosing := time.Since(start)
		share := 100 * choosing.Seconds() / l.costOfRecords(documents).cpu.Seconds()
		t.row("English records of "+size.name, "Share of the time spent on choosing", fmt.Sprintf("%.1f%%", share))
	}

	var mix []string
	for _, language := range languages {
		documents := documentsOf(tests[language], 3)
		for i := range documentsEach {
			mix = append(mix, documents[i%len(documents)])
		}
	}
	sorted := l.costOfRecords(mix)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(mix), func(i, j int) { mix[i], mix[j] = mix[j], mix[i] })
	shuffled := l.costOfRecords(mix)
	const input = "Records of three sentences in every language, shuffled"
	t.row(input, "Speed, as a share of the same records' when sorted", fmt.Sprintf("%.0f%%", 100*sorted.cpu.Seconds()/shuffled.cpu.Seconds()))
	t.row(input, "Peak memory", fmt.Sprintf("%.0f MiB", shuffled.peakMiB))
	l.publish(languagesPage, "choice-speed", t)
}
