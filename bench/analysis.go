package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/manifest"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

const analysisPage = "analysis.md"

// enhancedSets are test sets with real DEPS, each with the least ELAS that its model may have.
var enhancedSets = []struct {
	model, treebank string
	floor           float64
}{
	{"en", english, 87.8},
	{"en-large", english, 88.3},
	{"sv", "sv_talbanken-2.6", 84.5},
	{"nl", "nl_alpino-2.16", 83},
	{"lv", "lv_lvtb-2.5", 79.5},
}

// enhancedGraphs scores DEPS from raw text, and fails if a model is under its floor.
func enhancedGraphs(l *runner) {
	t := newTable("Model", "Test set", "LAS", "EULAS", "ELAS")
	for _, set := range enhancedSets {
		gold := l.split(set.treebank, "test")
		s := l.eval(gold, l.run(rawText(gold), "-m", set.model, "--from", "text", "--deps", "enhanced"))
		t.row(code(set.model), code(set.treebank), percent(s.LAS), percent(s.measure("EULAS")), percent(s.measure("ELAS")))
		l.atLeast("the ELAS of "+set.model, s.measure("ELAS"), set.floor)
	}
	l.publish(analysisPage, "enhanced", t)
}

// entityFloors has the least F1 that a model may have on its test set of entities.
var entityFloors = map[string]float64{
	"da": 76, "en": 74, "en-large": 73, "hr": 81, "nb": 71, "nn": 66, "pt": 79, "sk": 67, "sr": 87, "sv": 78, "zh": 76,
}

// namedEntities gives our models and spaCy's the words of each test set of entities, and
// fails if one of ours is under its floor.
func namedEntities(l *runner) {
	if _, err := os.Stat(l.entities); err != nil {
		log.Print("entities are skipped: ", err)
		return
	}
	t := newTable("Model", "Test set", "Entities", "Precision", "Recall", "F1", "spaCy's F1")
	for _, model := range must(manifest.Read(".")).Shipped(".") {
		if model.Entities == "" {
			continue
		}
		gold := readIOB2(filepath.Join(l.entities, model.Entities, "test.iob2.zst"))
		ours, f1 := []string{"", "", "marks none"}, 0.0
		floor, hasFloor := entityFloors[model.Name]
		if l.marksEntities(model.Name) {
			c := entityCounts(gold, l.entityMarks(model.Name, gold))
			f1 = c.F1()
			ours = []string{percent(c.Precision()), percent(c.Recall()), percent(f1)}
			if !hasFloor {
				log.Fatalf("bench: %s has an entity F1 of %.2f, and no floor in entityFloors", model.Name, f1)
			}
		}
		l.atLeast("the entity F1 of "+model.Name, f1, floor)
		total := entityCounts(gold, make([]string, len(slices.Concat(gold...)))).Gold
		t.row(slices.Concat([]string{code(model.Name), code(model.Entities), fmt.Sprint(total)}, ours, []string{spacyEntityScore(model.Name, gold)})...)
	}
	l.publish(analysisPage, "entities", t)
}

// readIOB2 reads lines of a word's number, form and tag. Like the models, it leaves out
// the type OTH, which only some sets have.
func readIOB2(path string) (sentences [][]conllu.Word) {
	for block := range strings.SplitSeq(string(text(path)), "\n\n") {
		var words []conllu.Word
		for line := range strings.SplitSeq(block, "\n") {
			fields := strings.Split(line, "\t")
			if len(fields) < 3 || strings.HasPrefix(line, "#") {
				continue
			}
			w := conllu.Word{Form: fields[1], Entity: fields[2]}
			if w.Entity == "O" || strings.HasSuffix(w.Entity, "-OTH") {
				w.Entity = ""
			}
			words = append(words, w)
		}
		if len(words) > 0 {
			sentences = append(sentences, words)
		}
	}
	return sentences
}

// entityCounts takes a system's mark for each word of gold.
func entityCounts(gold [][]conllu.Word, marks []string) score.Counts {
	if words := len(slices.Concat(gold...)); len(marks) != words {
		log.Fatalf("bench: %d entity marks for %d words", len(marks), words)
	}
	system := each(gold, slices.Clone)
	for _, words := range system {
		for i := range words {
			words[i].Entity, marks = marks[0], marks[1:]
		}
	}
	return score.CompareWords(gold, system).Measures[score.Entities]
}

func (l *runner) marksEntities(model string) bool {
	var c card.Card
	check(json.Unmarshal(l.run(nil, "info", "--json", model), &c))
	return len(c.Classes.Entities) > 0
}

func (l *runner) entityMarks(model string, gold [][]conllu.Word) []string {
	var input []byte
	for _, words := range gold {
		for i, w := range words {
			input = fmt.Appendf(input, "%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", i+1, w.Form)
		}
		input = append(input, '\n')
	}
	return each(wordsOf(l.run(input, "-m", model, "--entities")), func(w conllu.Word) string { return w.Entity })
}

//go:embed entities_spacy.py
var spacyEntitiesScript string

// spacyEntityModels are spaCy's medium models, under the names of ours.
var spacyEntityModels = map[string]string{
	"en": "en_core_web_md", "en-large": "en_core_web_md", "da": "da_core_news_md", "hr": "hr_core_news_md",
	"nb": "nb_core_news_md", "pt": "pt_core_news_md", "sv": "sv_core_news_md", "zh": "zh_core_web_md",
}

// spacyEntityScore returns a table's cell.
func spacyEntityScore(model string, gold [][]conllu.Word) string {
	peer, exists := spacyEntityModels[model]
	if !exists {
		return "no model"
	}
	// Finding the package is much quicker than importing it.
	if exec.Command("python3", "-c", "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))", peer).Run() != nil {
		log.Print("spaCy's entities are skipped: they need spacy and ", peer)
		return "not run"
	}
	var input bytes.Buffer
	for _, words := range gold {
		fmt.Fprintln(&input, strings.Join(each(words, func(w conllu.Word) string { return w.Form }), "\t"))
	}
	cmd := exec.Command("python3", "-c", spacyEntitiesScript, peer)
	cmd.Stdin, cmd.Stderr = &input, os.Stderr
	output := strings.TrimSuffix(string(must(cmd.Output())), "\n")
	return percent(entityCounts(gold, strings.Split(strings.ReplaceAll(output, "\n", "\t"), "\t")).F1())
}
