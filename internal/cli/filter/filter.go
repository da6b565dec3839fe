// Package filter runs the command's main job: it joins a model to a stream, and
// adds output files, resuming, warnings and counts.
package filter

import (
	"context"
	"io"
	"slices"
	"sync/atomic"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Job parses sources with one model.
type Job struct {
	Model  *spagomodel.Model
	Parser spagomodel.Options
	Stream stream.Options // its Workers, which must be set, its Format and its limits are used
	Pass   bool           // copy malformed sentences and go on
	Resume bool
	// Settings names what, besides the input, decides the output's bytes.
	Settings map[string]string
	// Tolerances do too, but raising one changes nothing that has been parsed.
	Tolerances map[string]int
	// AfterPipe says whether a pipe's end was its producer's death.
	AfterPipe func() error

	Progress *progress.Reporter
	Report   func(error) // a malformed sentence that was passed on
	Warn     func(string)

	Totals Totals
	warned warnings
	// parsers keep their scratch memory from one file to the next.
	parsers []*spagomodel.Parser
}

// Totals count what has been written.
type Totals struct {
	spagomodel.Stats
	Passed int // malformed sentences copied unparsed
}

func (t *Totals) add(other Totals) {
	t.Add(other.Stats)
	t.Passed += other.Passed
}

// ToWriter parses the sources into w.
func (j *Job) ToWriter(ctx context.Context, w io.Writer, sources []Source) error {
	return j.run(ctx, w, sources, j.Stream, &Totals{})
}

// run adds what it writes to own as well as to the job's totals.
func (j *Job) run(ctx context.Context, w io.Writer, sources []Source, o stream.Options, own *Totals) error {
	catchingUp := o.From != stream.Position{}
	count := func(t Totals) {
		if catchingUp {
			catchingUp = false
			j.Progress.Rebase()
		}
		own.add(t)
		j.count(t)
		j.warn(false)
	}
	if j.Pass {
		o.OnError = func(err error) {
			j.Report(err)
			count(Totals{Passed: 1})
		}
	}
	if j.parsers == nil {
		j.parsers = make([]*spagomodel.Parser, o.Workers)
	}
	var started atomic.Int32
	o.NewParser = func() (_ stream.ParseFunc, err error) {
		worker := started.Add(1) - 1
		if j.parsers[worker] == nil {
			j.parsers[worker], err = spagomodel.NewParser(j.Model, j.Parser)
		}
		return func(sentences [][]conllu.Word) func() {
			stats := j.parsers[worker].Parse(sentences)
			return func() { count(Totals{Stats: stats}) }
		}, err
	}
	inputs := make([]stream.Input, len(sources))
	for i, source := range sources {
		inputs[i] = source.input(j.Progress)
	}
	if err := stream.Run(ctx, w, inputs, o); err != nil || !slices.ContainsFunc(sources, Source.isPipe) {
		return err
	}
	return j.AfterPipe()
}

func (j *Job) count(t Totals) {
	j.Totals.add(t)
	j.Progress.Update(j.Totals.Sentences, j.Totals.Words)
}
