package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

const scoresFile = "internal/builtin/scores.json"

// modelTable scores every built-in model with the official tools, and records the
// results for `conllu-parse models`.
func modelTable(l *lab) {
	t := newTable("Model", "Test set", "Words", "Sentences", "UPOS", "UFeats", "Lemmas", "LAS", "UDPipe 2's LAS", "Speed", "MB")
	recorded := map[string][]builtin.TestScore{}
	var gains []float64
	englishText := l.repeatedText(english)
	for _, set := range testSets {
		gold := l.split(set.treebank, "test")
		parsed := l.run(rawText(gold), "-m", set.model, "--from", "text", "--quiet")
		s, peer, info := l.officialScores(gold, parsed), set.udpipe1, l.info(set.model)
		s.Treebank = strings.TrimSuffix(set.treebank, "-part")
		recorded[info.SHA256] = append(recorded[info.SHA256], s)
		beside := func(ours, theirs, tolerance float64) string {
			switch {
			case theirs == 0:
				return fmt.Sprintf("%.1f", ours)
			case math.Round(10*ours) < math.Round(10*(theirs-tolerance)):
				return fmt.Sprintf("**%.1f** (%.1f)", ours, theirs)
			}
			return fmt.Sprintf("%.1f (%.1f)", ours, theirs)
		}
		t.row(code(set.model), s.Treebank, beside(s.Words, peer.words, 0.5), beside(s.Sentences, peer.sentences, 100),
			beside(s.UPOS, peer.upos, 0.5), beside(s.UFeats, peer.feats, 0.5), beside(s.Lemmas, peer.lemmas, 0.5), beside(s.LAS, peer.las, 0),
			figure(set.udpipe2LAS), fmt.Sprintf("%.0f%%", 100*l.speedBesideEnglish(set, englishText)), fmt.Sprintf("%.1f", l.modelBytes(set.model)/1e6))
		if peer.las > 0 && info.Silver == nil {
			gains = append(gains, s.LAS-peer.las)
		}
	}
	fmt.Fprintf(&t.Builder, "\nThe %d models that learned from treebanks alone and have a figure to compare lead UDPipe 1 by %.1f LAS on average, and by %.1f at least.\n",
		len(gains), mean(gains), slices.Min(gains))
	if l.publish("models.md", "models", t); l.docs != "" {
		check(os.WriteFile(scoresFile, append(must(json.MarshalIndent(recorded, "", " ")), '\n'), 0o666))
	}
}

type modelInfo struct {
	SHA256     string
	Silver     *struct{}
	Decoders   []bidirectional.Settings
	BestEpochs []int `json:"best_epochs"`
}

func (m modelInfo) persists() bool {
	return slices.ContainsFunc(m.Decoders, func(s bidirectional.Settings) bool { return s.Persist })
}

func (l *lab) info(model string) (info modelInfo) {
	check(json.Unmarshal(l.run(nil, "info", "--json", model), &info))
	return info
}

func (l *lab) modelBytes(model string) float64 {
	return float64(must(os.Stat(filepath.Join("models", strings.ReplaceAll(model, "-", ""), model+".model"))).Size())
}

// officialScores runs udeval, and notes a miss unless udvalidate passes the output at level 2.
func (l *lab) officialScores(gold string, parsed []byte) builtin.TestScore {
	goldFile, systemFile := filepath.Join(l.work, "gold.conllu"), filepath.Join(l.work, "system.conllu")
	check(os.WriteFile(goldFile, text(gold), 0o666))
	check(os.WriteFile(systemFile, parsed, 0o666))
	if report, err := exec.Command("udvalidate", "--lang", "ud", "--level", "2", systemFile).CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "MISSED: the output for %s is not valid:\n%s", gold, report)
		l.missed = true
	}
	cmd := exec.Command("udeval", "--verbose", "--no-enhanced", goldFile, systemFile)
	cmd.Stderr = os.Stderr
	f1 := map[string]float64{}
	for line := range strings.Lines(string(must(cmd.Output()))) {
		if cells := strings.Fields(strings.ReplaceAll(line, "|", " ")); len(cells) > 3 {
			f1[cells[0]], _ = strconv.ParseFloat(cells[3], 64) // the heading is no number
		}
	}
	return builtin.TestScore{
		Words: f1["Words"], Sentences: f1["Sentences"], UPOS: f1["UPOS"], UFeats: f1["UFeats"], Lemmas: f1["Lemmas"], UAS: f1["UAS"], LAS: f1["LAS"],
	}
}

// repeatedText repeats a treebank's test text to make 100,000 words or so.
func (l *lab) repeatedText(treebank string) corpus {
	gold := l.split(treebank, "test")
	words := len(wordsOf(text(gold)))
	copies := 100_000/words + 1
	return l.save("repeated-"+treebank, "text", copies*words, bytes.Repeat(append(rawText(gold), "\n\n"...), copies))
}

// speedBesideEnglish times en anew each time, so that the two take turns.
func (l *lab) speedBesideEnglish(set testSet, englishText corpus) float64 {
	own, en := timed(l.repeatedText(set.treebank), 6, "-j 1 -m "+set.model), timed(englishText, 6, "-j 1 -m en")
	l.timeAll(own, en)
	return own.rate() / en.rate()
}

// threeModels holds models of three scripts to their recorded scores.
func threeModels(l *lab) {
	recorded := must(builtin.TestScores())
	for _, set := range testSets {
		if !slices.Contains([]string{"pt", "ja", "he"}, set.model) {
			continue
		}
		gold, want := l.split(set.treebank, "test"), recorded[l.info(set.model).SHA256]
		got := l.eval(gold, l.run(rawText(gold), "-m", set.model, "--from", "text"))
		fmt.Printf("%s from raw text: LAS %.2f\n", set.model, got.LAS)
		if l.atLeast("the number of scores recorded for "+set.model, float64(len(want)), 1); len(want) > 0 {
			const rounding = 0.2 // of another kind of CPU
			l.atLeast("the LAS of "+set.model, got.LAS, max(want[0].LAS-rounding, set.udpipe1.las))
			l.atLeast("the lemmas of "+set.model, got.measure("Lemmas"), want[0].Lemmas-rounding)
		}
	}
}
