// Package filter runs the command's main job: it joins a model to a run's files,
// and adds warnings and counts.
package filter

import (
	"context"

	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Job parses a run's sources with one model.
type Job struct {
	Files    *files.Run
	Model    *spagomodel.Model
	Annotate annotate.Options
	Stream   stream.Options // its Workers, which must be set, its formats and its limits are used
	Pass     bool           // go on after a fault in the input

	Report func(error) // a fault that was passed
	Warn   func(string)

	warned      map[string]bool
	needsTags   bool    // the model never trained without them
	commonShare float64 // as the model's card has it
	sample      sample
}

func (j *Job) count(stats spagomodel.Stats) {
	j.Files.Count(progress.Totals{Stats: stats})
	j.warnOfTotals(false)
}

// Run does the whole job.
func (j *Job) Run(ctx context.Context) error {
	j.Annotate.OnWritten = j.count
	pipeline, err := annotate.New(j.Model, j.Annotate)
	if err != nil {
		return err
	}
	card := j.Model.Card
	j.warned, j.needsTags = map[string]bool{}, card.Recipe.HideTags == 0 && len(card.Recipe.Tags) > 0
	j.commonShare = card.CommonShare
	j.warnOfSetUp()
	o := j.Stream
	o.NewAnnotator = func() stream.Annotator { return sampling{pipeline.NewAnnotator(), &j.sample} }
	o.OnWarning = j.warnOfInput
	if j.Pass {
		o.OnError = func(err error) {
			j.Report(err)
			j.Files.Count(progress.Totals{Passed: 1})
		}
	}
	if err := j.Files.Write(ctx, o); err != nil {
		return err
	}
	j.warnOfTotals(true)
	return nil
}
