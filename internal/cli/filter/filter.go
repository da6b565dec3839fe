// Package filter runs the command's main job: it joins the models to a run's files,
// and adds warnings and counts.
package filter

import (
	"context"
	"errors"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/routing"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Job parses a run's sources.
type Job struct {
	Files   *files.Run
	Models  *builtin.Selection
	Routing routing.Options // but for OnWritten
	Stream  stream.Options  // its Workers, which must be set, its formats and its limits are used
	Pass    bool            // go on after a fault in the input
	// UsesKernels is false of a job that runs spago's own layers, or no network.
	UsesKernels bool

	Report func(error) // a fault that was passed
	Warn   func(string)

	warned map[string]bool
	survey *routing.Survey
	only   *card.Card // of the job's one model, or nil if it has several
}

func (j *Job) count(language string, stats spagomodel.Stats) {
	totals := progress.Totals{Stats: stats}
	if language != "" {
		totals.Languages = map[string]int{language: stats.Words}
	}
	j.Files.Count(totals)
	j.warnOfTotals(false)
}

// pass counts a fault, and reports it unless it only continues a refused document.
func (j *Job) pass(err error) {
	if refusal, ok := errors.AsType[*routing.Refusal](err); !ok || !refusal.Repeated {
		j.Report(err)
	}
	j.Files.Count(progress.Totals{Passed: 1})
}

// Run does the whole job.
func (j *Job) Run(ctx context.Context) error {
	j.Routing.OnWritten = j.count
	models, err := routing.New(j.Models, j.Routing)
	if err != nil {
		return err
	}
	if j.Models.IsSingle() {
		model, _ := j.Models.Members[0].Load() // routing.New has opened it
		j.only = &model.Card
	}
	j.warned, j.survey = map[string]bool{}, models.NewSurvey()
	j.warnOfSetUp()
	o := j.Stream
	o.NewAnnotator, o.Guide, o.OnWarning = models.NewAnnotator, models.Guide(j.survey), j.warnOfInput
	if j.Pass {
		o.OnError = j.pass
	}
	if err := j.Files.Write(ctx, o); err != nil {
		return err
	}
	if warning := j.survey.Finish(); warning != nil {
		j.Warn(warning.Error())
	}
	j.warnOfTotals(true)
	return nil
}
