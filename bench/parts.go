package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/tokenise"
	_ "github.com/conllu-parse/conllu-parse/models/en"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// parts finds where the time goes, and what the options and further workers cost.
func parts(l *runner) {
	raw, tokenised := l.keptOut()
	l.publish(benchmarksPage, "stages", stages(tokenised, raw))
	t := newTable("Measure", "Result")
	productsAgainstPeak(t, l.newCorpus(1, 1))
	l.againstStock(t)
	overheads(t, tokenised)
	l.scaling(t, raw)
	for _, c := range []corpus{tokenised, raw} {
		worker := timed(c, 3, "-j 1")
		l.timeAll(worker)
		serialPart(t, c, worker.rate())
	}
	l.publish(benchmarksPage, "details", t)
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

// parsingWith is a stream.Annotator that hands the sentences to a function.
type parsingWith struct {
	*tokenise.Tokeniser
	parse func([][]conllu.Word)
}

func (p parsingWith) Annotate(documents []*conllu.Document) (written func()) {
	var sentences [][]conllu.Word
	for _, d := range documents {
		for i := range d.Sentences {
			sentences = append(sentences, d.Sentences[i].Words)
		}
	}
	p.parse(sentences)
	return nil
}

// runStream passes a corpus through one worker, with en's tokeniser.
func runStream(c corpus, parse func([][]conllu.Word)) {
	source := stream.Input{Name: "corpus", Open: func() (io.ReadCloser, error) { return os.Open(c.path) }}
	o := stream.Options{Workers: 1, NewAnnotator: func() stream.Annotator {
		return parsingWith{tokenise.New(en().Segmenter, segment.Options{}, conllu.DefaultSentenceWords), parse}
	}}
	if c.format == "text" {
		o.Formats.From = stream.Text
	}
	null := must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	check(stream.Run(context.Background(), null, []stream.Input{source}, o))
	check(null.Close())
}

var en = sync.OnceValue(func() *spagomodel.Model { return must(builtin.Load(builtin.Default)) })

// overheads lets the parsers take turns on each window of sentences, because the
// differences are smaller than those between two runs of the command.
func overheads(t *table, c corpus) {
	model := en()
	seconds := map[*spagomodel.Parser]float64{}
	parser := func(m bidirectional.Method, confidence bool) *spagomodel.Parser {
		p := must(spagomodel.NewParser(model, spagomodel.Options{Decoder: model.Decoder(m), Confidence: confidence}))
		seconds[p] = 0
		return p
	}
	confident, joint := parser(bidirectional.Best, true), parser(bidirectional.Best, false)
	l2r := parser(bidirectional.L2R, false)
	runStream(c, func(sentences [][]conllu.Word) {
		for p := range seconds {
			seconds[p] += quickest(2, func() { p.Parse(sentences) }).Seconds()
		}
	})
	extra := func(with, without float64) string { return fmt.Sprintf("%+.1f%%", 100*(with/without-1)) }
	t.row("Parsing time of `--confidence`", extra(seconds[confident], seconds[joint]))
	t.row("Parsing time of the default decoder against `l2r` alone", extra(seconds[joint], seconds[l2r]))
}

func (l *runner) againstStock(t *table) {
	input := stripped(l.split(english, "dev"), formOnly)
	c := l.save("dev", "conllu", len(wordsOf(l.run(input))), input)
	tuned, stock := timed(c, 3, "-j 1"), timed(c, 1, "-j 1 --engine stock")
	l.timeAll(tuned, stock)
	t.row("Tuned engine against stock, per core", fmt.Sprintf("%.0f ×", tuned.rate()/stock.rate()))
	t.row("Arcs on which they agree, head and label", fmt.Sprintf("%.2f%%", agreement(tuned.output, stock.output)))
}

func agreement(a, b []byte) float64 {
	left, right, same := wordsOf(a), wordsOf(b), 0
	for i, w := range left {
		if w.Head == right[i].Head && w.Deprel == right[i].Deprel {
			same++
		}
	}
	return score.Percent(same, len(left))
}

func (l *runner) scaling(t *table, c corpus) {
	long := l.lengthened(c)
	var scaling []*timing
	for workers := 1; workers <= runtime.NumCPU(); workers *= 2 {
		scaling = append(scaling, timed(long, 4, fmt.Sprint("-j ", workers)))
	}
	l.timeAll(scaling...)
	for _, s := range scaling {
		wall := s.best().wall.Seconds()
		t.row("Words of text per second of wall time, "+code(s.flags...),
			fmt.Sprintf("%s (%.2f ×)", hundreds(float64(long.words)/wall), scaling[0].best().wall.Seconds()/wall))
	}
}
