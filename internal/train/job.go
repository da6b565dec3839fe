package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// A Job is a training run. The same job gives the same file, bit for bit, with
// any number of workers, on CPUs that use the same arithmetic.
type Job struct {
	// Card gives the recipe, the licence, the credit, the note and the vectors' name.
	Card           card.Card
	Corpus         *Corpus
	Dev, SilverDev Data              // without Dev or Base, Dev is what the corpus held out
	Vectors        VectorReader      // may be nil
	Base           *spagomodel.Model // to be fine-tuned, or nil
	WarmStart      *spagomodel.Model // whose weights replace the random start, or nil
	Workers        int               // 0 means GOMAXPROCS

	// Checkpoint, if set, is given the state of the run now and then, and when it is
	// cancelled. Resume is the last of those, or nil.
	Checkpoint func([]byte) error
	Resume     []byte

	Log      func(line string)
	Progress func(words, total int) // may be nil
}

// Run returns the model file.
func (j Job) Run(ctx context.Context) ([]byte, error) {
	t, err := j.prepare()
	if err != nil {
		return nil, err
	}
	if err := j.trainNetworks(ctx, t); err != nil {
		return nil, err
	}
	for _, k := range t.learners {
		for _, direction := range k.net.Directions {
			t.model.Card.BestEpochs[direction] = k.BestEpoch
		}
	}
	m, err := t.draft()
	if err != nil {
		return nil, fmt.Errorf("training diverged: %w", err)
	}
	for _, step := range []func(context.Context, *spagomodel.Model) error{j.trainTextParts, j.tuneDecoders, j.calibrate, j.score} {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if err := step(ctx, m); err != nil {
			return nil, err
		}
	}
	return modelfile.Encode(m)
}

func (j *Job) logf(format string, values ...any) { j.Log(fmt.Sprintf(format, values...)) }

// prepare completes the card and returns a trainer for it.
func (j *Job) prepare() (t *trainer, err error) {
	c, corpus := &j.Card, j.Corpus
	if j.Dev.Sentences == 0 && j.Base == nil {
		j.Dev = corpus.heldOut
		if j.Dev.Sentences == 0 {
			return nil, errors.New("one sentence is too few to hold some out; give a dev set")
		}
		j.Dev.Name = "held out of " + corpus.treebank.Name
	}
	c.Train, c.Dev = corpus.treebank.Data, j.Dev.Data
	j.logf("train: %d sentences, %d words; dev: %d sentences, %d words (%s)", c.Train.Sentences, c.Train.Words, c.Dev.Sentences, c.Dev.Words, cmp.Or(c.Dev.Name, "none"))
	if corpus.silver.Sentences > 0 {
		c.Silver = new(corpus.silver.Data)
		j.logf("model-labelled: %d sentences, %d words", c.Silver.Sentences, c.Silver.Words)
	}
	if j.SilverDev.Sentences > 0 {
		c.SilverDev = new(j.SilverDev.Data)
	}
	source := cmp.Or(j.Base, j.WarmStart)
	if source != nil {
		c.TunedFrom = source.Checksum()
		inheritTerms(c, &source.Card)
		// Saving folds the tables of a model of format version 1.
		source, err = reloaded(source)
		if err != nil {
			return nil, err
		}
	}
	if j.Base != nil {
		c.CommonShare, j.Base = j.Base.Card.CommonShare, source
	}
	c.Recipe.ChooseEpochs(c.Train.Words, corpus.silver.Words, j.Base != nil)
	t, err = newTrainer(c, corpus, j.Vectors, j.Base)
	if err != nil {
		return nil, err
	}
	if j.WarmStart != nil {
		for _, k := range t.learners {
			k.warmStart(source)
		}
	}
	t.workers = j.Workers
	if t.workers == 0 {
		t.workers = runtime.GOMAXPROCS(0)
	}
	return t, nil
}

// checkpointInterval is the most work that a kill can lose.
const checkpointInterval = time.Minute

func (j *Job) trainNetworks(ctx context.Context, t *trainer) (err error) {
	job, next := t.fingerprint(&j.Dev, &j.SilverDev), position{Epoch: 1}
	if j.Resume != nil {
		next, err = t.restoreCheckpoint(job, j.Resume)
		if err != nil {
			return err
		}
		j.Resume = nil
		j.logf("resuming in epoch %d", next.Epoch)
	}
	saved, total := time.Now(), t.schedule.words(t.schedule.epochs())
	for ; next.Epoch <= t.schedule.epochs(); next = (position{Epoch: next.Epoch + 1}) {
		start, before, after := time.Now(), t.schedule.words(next.Epoch-1), t.schedule.words(next.Epoch)
		err := t.runEpoch(next.Epoch, next.Update, func(update, updates int) error {
			if j.Progress != nil {
				j.Progress(before+(after-before)*update/updates, total)
			}
			stop := context.Cause(ctx)
			if j.Checkpoint == nil || stop == nil && time.Since(saved) < checkpointInterval {
				return stop
			}
			state, err := t.saveCheckpoint(job, position{next.Epoch, update})
			if err == nil {
				err = j.Checkpoint(state)
			}
			saved = time.Now()
			return errors.Join(stop, err)
		})
		if err != nil {
			return err
		}
		for _, k := range t.learners {
			if err := j.keepIfBest(t, k, next.Epoch, time.Since(start)); err != nil {
				return err
			}
		}
	}
	return nil
}

// trainTextParts adds the parts that need no network. A model that is fine-tuned
// keeps its segmenter and rules, because a few new sentences would teach worse ones.
func (j *Job) trainTextParts(ctx context.Context, m *spagomodel.Model) error {
	if j.Base != nil {
		m.Segmenter, m.Lemmas, m.Card.Rules = j.Base.Segmenter, j.Base.Lemmas, j.Base.Card.Rules
	} else if m.Card.Recipe.Rules {
		m.Card.Rules = j.Corpus.survey.Rules()
	}
	if err := j.trainGrammar(ctx, m); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	if j.Corpus.wantsSegments && m.Segmenter == nil {
		group.Go(func() (err error) {
			m.Segmenter, err = segment.Train(ctx, &j.Corpus.segments, m.Card.Recipe.Seed)
			return err
		})
	}
	if j.Corpus.wantsLemmas {
		group.Go(func() (err error) {
			m.Lemmas, err = lemma.Train(ctx, &j.Corpus.lemmas, m.Lemmas, j.Corpus.rules)
			return err
		})
	}
	return group.Wait()
}
