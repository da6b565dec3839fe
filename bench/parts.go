package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/corpus/compression"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	_ "github.com/conllu-parse/conllu-parse/models/en"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// inProcess measures the parts that no flag isolates.
func inProcess(t *table, c corpus, workerRate float64) {
	input := must(os.ReadFile(c.path))
	feeds := func(what string, run func()) {
		rate := float64(c.words) / quickest(15, run).Seconds()
		t.row("Words per second "+what, fmt.Sprintf("%s (%.0f workers' worth)", hundreds(rate), rate/workerRate))
	}
	feeds("through the stream with a parser that does nothing", func() { runStream(input, runtime.NumCPU(), func([][]conllu.Word) {}) })
	feeds("decompressed and cut into sentences, on one core", func() {
		scanner := conllu.NewScanner(compression.NewReader(bytes.NewReader(input), 0), "corpus", conllu.Limits{})
		for _, err := scanner.Next(); err != io.EOF; _, err = scanner.Next() {
			check(err)
		}
	})

	var operations int
	spin := quickest(9, func() { operations = kernel.Spin(1 << 22) })
	if operations == 0 {
		return
	}
	peak := float64(operations) / spin.Seconds()
	t.row("Measured float32 FMA peak of a core", fmt.Sprintf("%.0f GFLOP/s", peak/1e9))
	t.row("Matrix kernel in float32, share of that peak", fmt.Sprintf("%.0f%%", 100*productRate(kernel.Float32)/peak))
	t.row("Matrix kernel as used in parsing, share of that peak", fmt.Sprintf("%.0f%%", 100*productRate(kernel.Parsing)/peak))
}

func quickest(repeats int, run func()) time.Duration {
	times := make([]time.Duration, repeats)
	for i := range times {
		start := time.Now()
		run()
		times[i] = time.Since(start)
	}
	return slices.Min(times)
}

func runStream(input []byte, workers int, parse func([][]conllu.Word)) {
	source := stream.Input{Name: "corpus", Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(input)), nil }}
	check(stream.Run(context.Background(), io.Discard, []stream.Input{source}, stream.Options{
		Workers: workers,
		NewParser: func() (stream.ParseFunc, error) {
			return func(sentences [][]conllu.Word) func() { parse(sentences); return nil }, nil
		},
	}))
}

// productRate returns the operations a second in a product shaped like those of
// en's second layer.
func productRate(precision kernel.Precision) float64 {
	const rows, depth, cols, products = 96, 96, 192, 400
	random := func(rows, cols int) (m kernel.Matrix) {
		m.Resize(rows, cols)
		for i := range m.Data {
			m.Data[i] = rand.Float32()
		}
		return m
	}
	var weights kernel.Packed
	weights.Pack(random(depth, cols), precision)
	x, y := random(rows, depth), random(rows, cols)
	return 2 * rows * depth * cols * products / quickest(9, func() {
		for range products {
			kernel.Mul(y, kernel.Matrix{}, x, &weights)
		}
	}).Seconds()
}

// overheads lets the parsers take turns on each window of sentences, because the
// differences are smaller than those between two runs of the command.
func overheads(t *table, c corpus) {
	model := must(builtin.Load(builtin.Default))
	seconds := map[*spagomodel.Parser]float64{}
	parser := func(m bidirectional.Method, confidence bool) *spagomodel.Parser {
		p := must(spagomodel.NewParser(model, spagomodel.Options{Decoder: model.Decoder(m), Confidence: confidence}))
		seconds[p] = 0
		return p
	}
	confident, joint := parser(bidirectional.DO, true), parser(bidirectional.DO, false)
	l2r, r2l := parser(bidirectional.L2R, false), parser(bidirectional.R2L, false)
	runStream(must(os.ReadFile(c.path)), 1, func(sentences [][]conllu.Word) {
		for p := range seconds {
			seconds[p] += quickest(2, func() { p.Parse(sentences) }).Seconds()
		}
	})
	extra := func(with, without float64) string { return fmt.Sprintf("%+.1f%%", 100*(with/without-1)) }
	t.row("Parsing time of `--confidence`", extra(seconds[confident], seconds[joint]))
	t.row("Parsing time of `do` against `l2r` plus `r2l`", extra(seconds[joint], seconds[l2r]+seconds[r2l]))
}
