// Package train runs a training job from gold sentences to a model file.
package train

import (
	"context"
	"fmt"
	"log"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/corpus/score"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// A Job is a training run. The same job gives the same file, bit for bit, on
// CPUs that use the same arithmetic.
type Job struct {
	Recipe          recipe.Recipe
	Train, Dev      Data // without Dev, some of Train is held out
	Licence, Credit string

	// Vectors, if set, reads the pretrained vectors called VectorsName. It is
	// given the training words.
	Vectors     func(lexicon.Counts) (*lexicon.Vectors, error)
	VectorsName string

	Log *log.Logger
}

// Run trains both directions at once and returns the model file.
func (j Job) Run(ctx context.Context) ([]byte, error) {
	trainer, err := j.newTrainer()
	if err != nil {
		return nil, err
	}
	var best [2]int
	group, groupCtx := errgroup.WithContext(ctx)
	for direction := range best {
		group.Go(func() (err error) {
			best[direction], err = j.trainDirection(groupCtx, trainer, direction)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	draft, err := trainer.Draft()
	if err != nil {
		return nil, fmt.Errorf("training diverged: %w", err)
	}
	draft.Card().BestEpochs = best
	for _, step := range []func(*spagomodel.Draft) error{j.tuneDecoders, j.calibrate} {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if err := step(draft); err != nil {
			return nil, err
		}
	}
	return draft.File()
}

func (j *Job) newTrainer() (*spagomodel.Trainer, error) {
	if len(j.Dev.Sentences) == 0 {
		var err error
		if j.Train, j.Dev, err = j.Train.holdOut(); err != nil {
			return nil, err
		}
	}
	c := card.Card{Licence: j.Licence, Credit: j.Credit, Train: j.Train.describe(), Dev: j.Dev.describe()}
	j.Recipe.FitTo(c.Train.Words)
	if err := j.Recipe.Validate(); err != nil {
		return nil, err
	}
	c.Recipe = j.Recipe
	vectors := func(lexicon.Counts) (*lexicon.Vectors, error) { return nil, nil }
	if j.Vectors != nil {
		vectors, c.Vectors = j.Vectors, &card.Vectors{Name: j.VectorsName}
	}
	j.Log.Printf("train: %d sentences, %d words; dev: %d sentences, %d words (%s)",
		c.Train.Sentences, c.Train.Words, c.Dev.Sentences, c.Dev.Words, c.Dev.Name)
	return spagomodel.NewTrainer(c, j.Train.Sentences, vectors)
}

// inputs lists the kinds of input that the recipe prepares the model for.
func (j *Job) inputs() []input {
	if j.Recipe.HideTags == 0 {
		return inputs[:1]
	}
	return inputs
}

// trainDirection keeps the epoch with the best dev UAS, as both papers do, and
// returns its number.
func (j *Job) trainDirection(ctx context.Context, trainer *spagomodel.Trainer, direction int) (int, error) {
	bestEpoch, bestHeads := 0, -1
	for epoch := 1; epoch <= j.Recipe.Epochs; epoch++ {
		start := time.Now()
		loss, err := trainer.Epoch(ctx, direction, epoch)
		if err != nil {
			return 0, err
		}
		parsed := asInput(j.Dev.Sentences, j.inputs()...)
		if err := trainer.Parse(direction, parsed); err != nil {
			return 0, err
		}
		totals, mark := compare(j.Dev.Sentences, parsed), ""
		if totals.Heads >= bestHeads {
			bestEpoch, bestHeads, mark = epoch, totals.Heads, "  best"
			trainer.Keep(direction)
		}
		j.Log.Printf("%s epoch %d/%d  loss %.3f  dev UAS %.2f LAS %.2f  %.1fs%s", [...]string{"l2r", "r2l"}[direction],
			epoch, j.Recipe.Epochs, loss, totals.UAS(), totals.LAS(), time.Since(start).Seconds(), mark)
	}
	return bestEpoch, nil
}

func compare(gold, parsed [][]conllu.Word) *score.Totals {
	totals := &score.Totals{}
	for i := range gold {
		totals.Add(gold[i], parsed[i])
	}
	return totals
}
