package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime/pprof"
	"strings"
	"time"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/stream"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

// A stage takes the samples whose stack matches it and no stage before it.
type stage struct {
	name  string
	stack *regexp.Regexp
}

func newStage(name, stack string) stage { return stage{name, regexp.MustCompile(stack)} }

var products = newStage("Matrix products", `kernel\.product\b`)

var pipelineStages = []stage{
	products,
	newStage("Rounding their factors", `kernel\.\(\*Factor\)\.Set`),
	newStage("LSTM cells", `kernel\.(RoughCells|Cell)\b`),
	newStage("Joint decoding", `Parser\)\.attach`),
	newStage("Choosing the language", `text/langid`),
	newStage("Tokens and sentences", `text/(segment|tokenise)`),
	newStage("Lemmas", `text/lemma`),
	newStage("Labels, tags and UD's rules", `Parser\)\.(label|fill)\b`),
	newStage("Looking words up, and the rest of the network", `/spagomodel[./]`),
	newStage("Decompressing, reading and writing", `/stream\.`),
	newStage("Go's runtime", ``),
}

// profile returns the CPU seconds of each stage in one run, which it repeats for some seconds.
func profile(stages []stage, run func()) []float64 {
	file, runs := must(os.CreateTemp("", "profile")), 0.0
	check(pprof.StartCPUProfile(file))
	for start := time.Now(); time.Since(start) < 8*time.Second; runs++ {
		run()
	}
	pprof.StopCPUProfile()
	check(file.Close())
	traces := string(must(exec.Command("go", "tool", "pprof", "-traces", file.Name()).Output()))
	check(os.Remove(file.Name()))
	seconds := make([]float64, len(stages))
	for _, trace := range regexp.MustCompile(`(?m)^-+\+-+$`).Split(traces, -1)[1:] {
		for i, s := range stages {
			if fields := strings.Fields(trace); len(fields) > 0 && s.stack.MatchString(trace) {
				seconds[i] += must(time.ParseDuration(fields[0])).Seconds() / runs
				break
			}
		}
	}
	return seconds
}

// profileFilter profiles the library's filter, which takes the command's steps.
func profileFilter(stages []stage, model string, c corpus) []float64 {
	var o conlluparse.Options
	if c.format == "text" {
		o.From = stream.Text
	}
	parser, input := must(conlluparse.Load(model, o)), must(os.ReadFile(c.path))
	return profile(stages, func() { check(parser.Filter(context.Background(), io.Discard, bytes.NewReader(input))) })
}

// stages returns the table of where en's time goes.
func stages(tokenised, raw corpus) *table {
	columns := each([]corpus{tokenised, raw}, func(c corpus) []float64 { return profileFilter(pipelineStages, builtin.Auto, c) })
	t := newTable("Share of `en`'s time", "CoNLL-U in", "Raw text in")
	for i, s := range pipelineStages {
		t.row(append([]string{s.name}, each(columns, func(seconds []float64) string {
			return fmt.Sprintf("%.0f%%", 100*seconds[i]/mean(seconds)/float64(len(seconds)))
		})...)...)
	}
	return t
}

// productsAgainstPeak needs tagged words that are all distinct, so that no product is spared.
func productsAgainstPeak(t *table, c corpus) {
	const spinRounds, spins = 1 << 17, 500 // short, so that some run undisturbed
	rate := operationsPerWord() * float64(c.words) / profileFilter([]stage{products}, builtin.Default, c)[0]
	for _, peak := range []struct {
		name string
		spin func(int) int
	}{{"float32", kernel.Spin}, {"8-bit", kernel.SpinInt8}} {
		var operations float64
		seconds := quickest(spins, func() { operations = float64(peak.spin(spinRounds)) }).Seconds()
		if operations > 0 {
			t.row("Products in parsing, as a share of a core's measured "+peak.name+" peak",
				fmt.Sprintf("%.0f%% of %.0f G operations a second", 100*rate*seconds/operations, operations/seconds/1e9))
		}
	}
}

// operationsPerWord counts the products that every word of tagged input goes through, which
// leaves out the tagger's slot of the projection.
func operationsPerWord() float64 {
	multiplyAdds, used := 0, regexp.MustCompile(`^(layer|projection|labels)`)
	for _, p := range en().Networks[0].Params() {
		rows, cols := p.Shape()
		if strings.HasPrefix(p.Name, "projection") {
			cols -= kernel.Padded(en().Card.Recipe.TagHidden)
		}
		if p.Kind == ops.Weight && used.MatchString(p.Name) {
			multiplyAdds += rows * cols
		}
	}
	return float64(2 * multiplyAdds)
}

// serialPart finds what the goroutines that cut and write cost, under a parser that does nothing.
func serialPart(t *table, c corpus, workerRate float64) {
	serial := []stage{newStage("", `stream\.\(\*(cutter|writer)\)`)}
	rate := float64(c.words) / profile(serial, func() { runStream(c, func([][]conllu.Word) {}) })[0]
	t.row("Words per CPU second of the serial part (decompress, cut, write), "+code("--from", c.format),
		fmt.Sprintf("%s (%.0f workers' worth)", hundreds(rate), rate/workerRate))
}
