package main

import (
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

// segmentationLead is the lead in Words from which a lead in LAS says little about parsing.
const segmentationLead = 2

// modelTable scores every built-in model with the official tools, and records the
// results for `conllu-parse models`.
func modelTable(l *runner) {
	t := newTable("Model", "Test set", "Words", "Sentences", "UPOS", "UFeats", "Lemmas", "LAS", "UDPipe 2's LAS (release)", "MB")
	recorded := map[string][]builtin.TestScore{}
	var leads []float64
	var bySegmentation []string
	for _, set := range testSets() {
		name, gold := set.model.Name, l.split(set.Folder, "test")
		s := l.officialScores(gold, l.run(rawText(gold), "-m", name, "--from", "text", "--quiet"))
		s.Treebank = set.name()
		checksum := l.info(name).SHA256
		recorded[checksum] = append(recorded[checksum], s)

		var peer published
		if !set.Changed {
			peer = set.udpipe1()
		}
		t.row(code(name), s.Treebank,
			beside(s.Words, peer.words, 0.5), beside(s.Sentences, peer.sentences, math.Inf(1)), beside(s.UPOS, peer.upos, 0.5),
			beside(s.UFeats, peer.feats, 0.5), beside(s.Lemmas, peer.lemmas, 0.5), beside(s.LAS, peer.las, 0), set.udpipe2(),
			fmt.Sprintf("%.1f", l.modelBytes(name)/1e6))
		switch {
		case peer.las == 0 || set.model.VariantOf != "":
		case s.Words-peer.words >= segmentationLead:
			bySegmentation = append(bySegmentation, code(name))
		default:
			leads = append(leads, s.LAS-peer.las)
		}
	}
	fmt.Fprintf(&t.Builder, "\nOn the %d test sets where both find nearly the same words, our LAS less UDPipe 1's is %.1f on average, and %.1f at the lowest. "+
		"That leaves out %s, where we find %d points more of the words or over, so that much of the lead comes from segmentation and not from parsing.\n",
		len(leads), mean(leads), slices.Min(leads), strings.Join(bySegmentation, ", "), segmentationLead)
	l.publish("models.md", "models", t)
	if l.docs != "" {
		check(os.WriteFile(scoresFile, append(must(json.MarshalIndent(recorded, "", " ")), '\n'), 0o666))
	}
}

// beside puts a peer's figure after ours, which is bold if it is lower by more than tolerance.
func beside(ours, theirs, tolerance float64) string {
	switch {
	case theirs == 0:
		return fmt.Sprintf("%.1f", ours)
	case math.Round(10*ours) < math.Round(10*(theirs-tolerance)):
		return fmt.Sprintf("**%.1f** (%.1f)", ours, theirs)
	}
	return fmt.Sprintf("%.1f (%.1f)", ours, theirs)
}

type modelInfo struct {
	SHA256     string
	Decoders   []bidirectional.Settings
	BestEpochs []int `json:"best_epochs"`
}

func (m modelInfo) persists() bool {
	return slices.ContainsFunc(m.Decoders, func(s bidirectional.Settings) bool { return s.Persist })
}

func (l *runner) info(model string) (info modelInfo) {
	check(json.Unmarshal(l.run(nil, "info", "--json", model), &info))
	return info
}

func (l *runner) modelBytes(model string) float64 {
	return float64(must(os.Stat(filepath.Join("models", strings.ReplaceAll(model, "-", ""), model+".model"))).Size())
}

// officialScores runs udeval, and notes a miss unless udvalidate passes the output at level 2.
func (l *runner) officialScores(gold string, parsed []byte) builtin.TestScore {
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

// threeModels holds models of three scripts to their recorded scores.
func threeModels(l *runner) {
	recorded := must(builtin.TestScores())
	for _, set := range testSets() {
		if !slices.Contains([]string{"pt", "ja", "he"}, set.model.Name) || set.Folder != set.model.Treebanks[0].Folder {
			continue
		}
		gold, want := l.split(set.Folder, "test"), recorded[l.info(set.model.Name).SHA256]
		got := l.eval(gold, l.run(rawText(gold), "-m", set.model.Name, "--from", "text"))
		fmt.Printf("%s from raw text: LAS %.2f\n", set.model.Name, got.LAS)
		l.atLeast("the number of scores recorded for "+set.model.Name, float64(len(want)), 1)
		if len(want) > 0 {
			const rounding = 0.01 // the scores were recorded with two decimals
			l.atLeast("the LAS of "+set.model.Name, got.LAS, max(want[0].LAS-rounding, set.udpipe1().las))
			l.atLeast("the lemmas of "+set.model.Name, got.measure("Lemmas"), want[0].Lemmas-rounding)
		}
	}
}
