package main

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/corpus/score"
)

const benchmarksPage = "benchmarks.md"

// builtIn has the least LAS on EWT test that each model may have.
var builtIn = []struct {
	name                       string
	floorTagged, floorUntagged float64
}{{"en", 88, 84.5}, {"en-large", 90.5, 88}}

func (l *lab) atLeast(what string, value, floor float64) {
	if !(value >= floor) {
		log.Printf("MISSED: %s is %.3f, under %g", what, value, floor)
		l.missed = true
	}
}

// accuracy scores the built-in models, and fails if they are under their floors.
func accuracy(l *lab) {
	gold := l.split(english, "test")
	goldWords, tagged, untagged := wordsOf(text(gold)), stripped(gold, formAndUPOS), stripped(gold, formOnly)
	attachment := newTable("Model", "Given", "UAS", "LAS", "UPOS", "Errors in the least confident fifth", "Calibration error")
	var curves []series
	for _, model := range builtIn {
		for _, input := range []struct {
			name  string
			text  []byte
			floor float64
		}{{"FORM, UPOS", tagged, model.floorTagged}, {"FORM", untagged, model.floorUntagged}} {
			parsed, title := l.run(input.text, "-m", model.name, "--confidence"), model.name+" given "+input.name
			s, c := l.eval(gold, parsed), calibrationOf(goldWords, wordsOf(parsed))
			attachment.row(code(model.name), input.name, percent(s.UAS), percent(s.LAS), percent(s.UPOS),
				fmt.Sprintf("%.1f%%", c.caught), fmt.Sprintf("%.3f", c.expectedError))
			l.atLeast("the LAS of "+title, s.LAS, input.floor)
			l.atLeast("the UPOS accuracy of "+title, s.UPOS, 95)
			l.atLeast("the share of errors caught by "+title, c.caught, 65)
			l.atLeast("one less the calibration error of "+title, 1-c.expectedError, 0.97)
			c.curve.title = title
			curves = append(curves, c.curve)
		}
	}
	l.publish(benchmarksPage, "accuracy", attachment)
	diagonal := series{style: "with lines dt 2 lc 'gray'", rows: "0 0\n1 1\n"}
	l.plot("reliability", "set key left; set xlabel 'ParseConf'; set ylabel 'Share with the right head and label'", append(curves, diagonal)...)

	byDecoder, results := newTable(append([]string{"Decoder"}, each(decoders, func(d string) string { return code(d) })...)...), map[string]float64{}
	byDecoder.row(append([]string{"UAS"}, each(decoders, func(decoder string) string {
		results[decoder] = l.eval(gold, l.run(tagged, "--decoder", decoder)).UAS
		return percent(results[decoder])
	})...)...)
	l.publish(benchmarksPage, "decoders", byDecoder)
	l.atLeast("do's gain over one direction", results["do"]-max(results["l2r"], results["r2l"]), 0.4)
	l.atLeast("do's gain over vanilla", results["do"]-results["vanilla"], 0)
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
		if arcs[i].confidence = math.Round(100*float64(w.Confidence)) / 100; w.Head == gold[i].Head && w.Deprel == gold[i].Deprel {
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
