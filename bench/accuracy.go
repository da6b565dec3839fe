package main

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

const benchmarksPage = "benchmarks.md"

// builtIn has the least LAS on EWT test that each model may have.
var builtIn = []struct {
	name string
	las  [len(givens)]float64
}{
	{"en", [...]float64{88.9, 91, 91.8}},
	{"en-large", [...]float64{89.5, 91.5, 92.3}},
}

// floors holds for each of those models, from every input.
var floors = map[string]float64{"Words": 99, "Sentences": 86, "UPOS": 95.5, "UFeats": 96, "Lemmas": 96.5}

var givens = [...]string{"raw text", "words", "words, UPOS"}

// The measures of the main table.
var measures = []string{"Words", "Sentences", "UPOS", "UFeats", "Lemmas", "UAS", "LAS"}

func (s scores) measure(name string) float64 { return s.Measures[name].F1 }

func (s scores) cells() []string {
	return each(measures, func(name string) string { return percent(s.measure(name)) })
}

func (l *runner) atLeast(what string, value, floor float64) {
	if !(value >= floor) {
		log.Printf("MISSED: %s is %.3f, under %g", what, value, floor)
		l.missed = true
	}
}

// accuracy scores the built-in models, and fails if they are under their floors.
func accuracy(l *runner) {
	gold := l.split(english, "test")
	goldWords, tagged := wordsOf(text(gold)), stripped(gold, formAndUPOS)
	inputs := [len(givens)][]byte{rawText(gold), stripped(gold, formOnly), tagged}
	formats := [len(givens)]string{"text", "conllu", "conllu"}
	all := newTable(append([]string{"Model", "Given"}, measures...)...)
	confidence := newTable("Model", "Given", "Errors in the least confident fifth", "Calibration error")
	var curves []series
	for _, model := range builtIn {
		for i, given := range givens {
			title := model.name + " given " + given
			parsed := l.run(inputs[i], "-m", model.name, "--confidence", "--fill", "all", "--from", formats[i])
			s := l.eval(gold, parsed)
			all.row(append([]string{code(model.name), given}, s.cells()...)...)
			l.atLeast("the LAS of "+title, s.LAS, model.las[i])
			for name, floor := range floors {
				l.atLeast(name+" of "+title, s.measure(name), floor)
			}
			if i == 0 {
				continue
			}
			c := calibrationOf(goldWords, wordsOf(parsed))
			confidence.row(code(model.name), given, fmt.Sprintf("%.1f%%", c.caught), fmt.Sprintf("%.3f", c.expectedError))
			l.atLeast("the share of errors caught by "+title, c.caught, 65)
			l.atLeast("one less the calibration error of "+title, 1-c.expectedError, 0.97)
			c.curve.title = title
			curves = append(curves, c.curve)
		}
	}
	for i, name := range []string{"test-text", "test"} {
		if labels := l.teachersLabels("en." + name); labels != nil {
			all.row(append([]string{"The teacher", givens[i]}, l.eval(gold, labels).cells()...)...)
		}
	}
	for _, peer := range englishPeers {
		all.row(peer.cells()...)
	}
	l.publish(benchmarksPage, "accuracy", all)
	l.publish(benchmarksPage, "confidence", confidence)
	diagonal := series{style: "with lines dt 2 lc 'gray'", rows: "0 0\n1 1\n"}
	l.plot("reliability", "set key left; set xlabel 'ParseConf'; set ylabel 'Share with the right head and label'", append(curves, diagonal)...)

	byDecoder, results := newTable(append([]string{"Decoder"}, each(decoders, func(d string) string { return code(d) })...)...), map[string]float64{}
	byDecoder.row(append([]string{"UAS"}, each(decoders, func(decoder string) string {
		results[decoder] = l.eval(gold, l.run(tagged, "--decoder", decoder)).UAS
		return percent(results[decoder])
	})...)...)
	l.publish(benchmarksPage, "decoders", byDecoder)
	byDefault := l.eval(gold, l.run(tagged)).UAS
	l.atLeast("the default decoder's gain over one direction", byDefault-max(results["l2r"], results["r2l"]), 0.1)
}

func (l *runner) teachersFile(name string) string {
	return filepath.Join(l.work, "silver", name+".conllu")
}

// teachersLabels returns nil unless `make models-english` has left them.
func (l *runner) teachersLabels(name string) []byte {
	labels, err := os.ReadFile(l.teachersFile(name))
	if err != nil {
		log.Printf("the teacher's labels of %s are skipped: `make models-english` makes them", name)
	}
	return labels
}

// otherGenres compares the models with their teacher on text that neither training nor
// the fitting of the confidence saw.
func otherGenres(l *runner) {
	t := newTable("Genre", "Words", "`en` LAS", "Errors in its least confident fifth", "`en-large` LAS", "Errors in its least confident fifth")
	for _, genre := range genres {
		labels := l.teachersLabels("en-" + genre + ".check")
		if labels == nil {
			return
		}
		want := wordsOf(labels)
		cells := []string{genre, hundreds(float64(len(want)))}
		for _, model := range builtIn {
			parsed := l.run(strippedText(labels, formOnly), "-m", model.name, "--confidence")
			cells = append(cells, percent(l.eval(l.teachersFile("en-"+genre+".check"), parsed).LAS), fmt.Sprintf("%.1f%%", calibrationOf(want, wordsOf(parsed)).caught))
		}
		t.row(cells...)
	}
	l.publish(benchmarksPage, "genres", t)
}

type calibration struct {
	caught        float64 // percent of the errors that the least confident fifth holds
	expectedError float64 // over ten bins of equal width
	curve         series
}

// calibrationOf counts an arc as right if its head and its whole label are.
func calibrationOf(gold, parsed []conllu.Word) calibration {
	type arc struct{ confidence, right float64 }
	arcs := make([]arc, len(gold))
	var bins [10][]arc
	for i, w := range parsed {
		arcs[i].confidence = math.Round(100*float64(w.Confidence)) / 100
		if w.Head == gold[i].Head && w.Deprel == gold[i].Deprel {
			arcs[i].right = 1
		}
		bin := min(int(arcs[i].confidence*10+1e-9), len(bins)-1)
		bins[bin] = append(bins[bin], arcs[i])
	}
	c := calibration{curve: series{style: line}}
	for _, bin := range bins {
		if len(bin) > 0 {
			claimed, right := mean(each(bin, func(a arc) float64 { return a.confidence })), mean(each(bin, func(a arc) float64 { return a.right }))
			c.expectedError += math.Abs(claimed-right) * float64(len(bin)) / float64(len(arcs))
			c.curve.add(claimed, right, "")
		}
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return cmp.Compare(a.confidence, b.confidence) })
	wrong := func(arcs []arc) int {
		return len(slices.DeleteFunc(slices.Clone(arcs), func(a arc) bool { return a.right == 1 }))
	}
	c.caught = score.Percent(wrong(arcs[:len(arcs)/5]), wrong(arcs))
	return c
}
