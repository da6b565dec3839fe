package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// A stage takes the samples whose stack matches it and no stage before it.
type stage struct {
	name  string
	stack *regexp.Regexp
}

func newStage(name, stack string) stage { return stage{name, regexp.MustCompile(stack)} }

var pipelineStages = []stage{
	newStage("Matrix products", `kernel\.product\b`),
	newStage("Rounding their factors", `kernel\.\(\*Factor\)\.Set`),
	newStage("LSTM cells", `kernel\.(RoughCells|Cell)\b`),
	newStage("Joint decoding", `Parser\)\.attach`),
	newStage("Tokens and sentences", `text/segment`),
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

// stages returns en's table, and adds to details how near its products come to the CPU's peak.
func stages(details *table, tokenised, raw corpus) *table {
	var columns [][]float64
	for i, c := range []corpus{tokenised, raw} {
		p := must(spagomodel.NewParser(en(), spagomodel.Options{Decoder: en().Decoder(bidirectional.DO), Fill: []conllu.Columns{0, en().Columns()}[i]}))
		columns = append(columns, profile(pipelineStages, func() { runStream(c, func(sentences [][]conllu.Word) { p.Parse(sentences) }) }))
	}
	t := newTable("Share of `en`'s time", "CoNLL-U in", "Raw text in")
	for i, s := range pipelineStages {
		t.row(append([]string{s.name}, each(columns, func(seconds []float64) string {
			return fmt.Sprintf("%.0f%%", 100*seconds[i]/mean(seconds)/float64(len(seconds)))
		})...)...)
	}

	rate := operationsPerWord() * float64(tokenised.words) / columns[0][0]
	for _, peak := range []struct {
		name string
		spin func(int) int
	}{{"float32", kernel.Spin}, {"8-bit", kernel.SpinInt8}} {
		var operations float64
		if seconds := quickest(9, func() { operations = float64(peak.spin(1 << 22)) }).Seconds(); operations > 0 {
			details.row("Products in parsing, as a share of a core's measured "+peak.name+" peak",
				fmt.Sprintf("%.0f%% of %.0f G operations a second", 100*rate*seconds/operations, operations/seconds/1e9))
		}
	}
	return t
}

// operationsPerWord counts the products that every word of tagged input goes through.
func operationsPerWord() (operations float64) {
	for _, p := range must(builtin.Load(builtin.Default)).Networks[0].Params() {
		if rows, cols := p.Shape(); p.Kind == ops.Weight && regexp.MustCompile(`^(layer|projection|labels)`).MatchString(p.Name) {
			operations += float64(2 * rows * cols)
		}
	}
	return operations
}

// serialPart finds what the goroutines that cut and write cost, under a parser that does nothing.
func serialPart(t *table, c corpus, workerRate float64) {
	serial := []stage{newStage("", `stream\.\(\*(cutter|writer)\)`)}
	rate := float64(c.words) / profile(serial, func() { runStream(c, func([][]conllu.Word) {}) })[0]
	t.row("Words per CPU second of the serial part (decompress, cut, write), "+code("--from", c.format),
		fmt.Sprintf("%s (%.0f workers' worth)", hundreds(rate), rate/workerRate))
}
