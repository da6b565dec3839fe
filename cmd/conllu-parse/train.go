package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/train"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

type trainFlags struct {
	train, dev, silver, silverDev []string
	lexicons, texts               []string
	output, embeddings, language  string
	base, warmStart               string
	card                          card.Card
	mostVectors, workers          int
	skipInvalid, quiet, resume    bool
	validator                     validatorFlags
	recipe                        *recipeFlags
	limits                        *treebank.Limits
}

func trainCommand() *cobra.Command {
	f := &trainFlags{mostVectors: 100_000, workers: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "train --train FILE [--dev FILE] -o MODEL",
		Short: "Train a model on a treebank",
		Long: `Train a tokeniser, a tagger, a lemmatiser and both parsers, keep the best epoch, tune
the decoders and the confidence on dev, and write one model file. The same seed gives
the same file, with any number of workers.`,
		Example: `  conllu-parse train --train fr-train.conllu --dev fr-dev.conllu -o fr.model
  conllu-parse train --init en --train medical.conllu -o en-medical.model
  conllu-parse train --train de.conllu --silver labelled.conllu.zst --resume -o de.model
  conllu-parse train --train de.conllu --preset large --embeddings cc.de.300.vec.gz -o de.model`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringArrayVar(&f.train, "train", nil, "the training `FILE`; may be repeated, like the next three")
	set.StringArrayVar(&f.dev, "dev", nil, "the `FILE` for choosing epochs and settings (default: a tenth of the training data; none with --init)")
	set.StringArrayVar(&f.silver, "silver", nil, "a `FILE` of model-labelled sentences to learn from too")
	set.StringArrayVar(&f.silverDev, "silver-dev", nil, "a `FILE` of other such sentences, to choose by beside --dev and to report agreement with")
	set.StringArrayVar(&f.lexicons, "lexicon", nil, "a `FILE` of forms and their lemmas, commonest first; may be repeated")
	set.StringArrayVar(&f.texts, "text", nil, "a `FILE` of raw text, from which the tokeniser learns words and abbreviations; may be repeated")
	set.StringVar(&f.language, "language", "", "the language's `TAG`, such as sr or pt-BR, for its spellings, abbreviations and clitics (default: a guess)")
	set.StringVar(&f.base, "init", "", "fine-tune this `MODEL`, built in or a file")
	set.StringVar(&f.warmStart, "warm-start", "", "start from the weights of this `MODEL`, but learn everything anew")
	set.StringVarP(&f.output, "output", "o", "", "write the model to `FILE`")
	set.BoolVar(&f.resume, "resume", false, "carry on from the checkpoint of an interrupted run, if there is one")
	set.VarP((*count)(&f.workers), "workers", "j", "number of cores to use")
	set.StringVar(&f.embeddings, "embeddings", "", "pretrained vectors: a GloVe, word2vec or fastText text `FILE`")
	set.Var((*count)(&f.mostVectors), "max-vectors", "keep the first N vectors, and those of the training words")
	set.BoolVar(&f.skipInvalid, "skip-invalid", false, "skip and count sentences that are malformed or not trees")
	set.StringVar(&f.card.Licence, "licence", "", "the model's licence, stored in it")
	set.StringVar(&f.card.Credit, "credit", "", "who made the data, stored in the model")
	set.StringVar(&f.card.Note, "note", "", "what else its users should know, stored in the model")
	set.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
	f.validator.define(set)
	f.recipe = newRecipeFlags(cmd)
	f.limits = limitFlags(cmd)
	return cmd
}

func (f *trainFlags) run(*cobra.Command, []string) error {
	job, err := f.newJob()
	if err != nil {
		return err
	}
	// An unwritable path should fail now, not after the training.
	out, err := files.Create(f.output)
	if err != nil {
		return err
	}
	if len(f.silver) > 0 {
		limitGarbage(25) // costs up to a tenth of the time, and saves a fifth of the memory
	}
	ctx, cancel, _ := interruptible()
	defer cancel(nil)
	var model []byte
	checkpoint := checkpointFile(f.output + ".checkpoint")
	err = unlessStuck(ctx, func() (err error) {
		if err := checkpoint.attach(job, f.output, f.resume); err != nil {
			return err
		}
		if err := f.read(ctx, job); err != nil {
			return err
		}
		log := newTrainingLog(f.quiet)
		defer log.close()
		job.Log, job.Progress = log.println, log.progress
		model, err = job.Run(ctx)
		return err
	})
	if err != nil {
		out.Abandon()
		return err
	}
	if err := unlessStuck(ctx, func() error { return out.Finish(model) }); err != nil {
		return err
	}
	return checkpoint.remove(job)
}

// unlessStuck waits for work to return, but after a signal only for as long as a
// checkpoint can take: no context ends a read from a stalled pipe.
func unlessStuck(ctx context.Context, work func() error) error {
	const patience = 3 * time.Second
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return context.Cause(ctx)
	}
}

func (f *trainFlags) newJob() (*train.Job, error) {
	if len(f.train) == 0 || f.output == "" {
		return nil, usage("train needs --train FILE and -o MODEL")
	}
	if f.base != "" && (f.language != "" || len(f.texts) > 0) {
		return nil, usage("--init keeps its model's tokeniser and spellings, so it takes no --language or --text")
	}
	if f.base != "" && f.warmStart != "" {
		return nil, usage("choose --init or --warm-start, not both")
	}
	job, rules := &train.Job{Card: f.card, Workers: f.workers}, spelling.ForLanguage(f.language)
	if f.language != "" && rules.Language == "" && !f.quiet {
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("--language %q: there are lists only for %s", f.language, strings.Join(languages.Tags(), " "))))
	}
	paths := slices.Concat(f.train, f.dev, f.silver, f.silverDev, f.lexicons, f.texts)
	var err error
	if name := cmp.Or(f.base, f.warmStart); name != "" {
		model, err := builtin.Load(name)
		if err != nil {
			return nil, err
		}
		if !builtin.Has(name) {
			paths = append(paths, name)
		}
		if f.base != "" {
			job.Base, rules = model, model.Lexicon.Rules
		} else {
			job.WarmStart = model
		}
	}
	job.Card.Recipe, err = f.recipe.resolve(job.Base, len(f.silver) > 0)
	if err != nil {
		return nil, usageError{err}
	}
	if job.WarmStart != nil && !job.Card.Recipe.CanStartFrom(&job.WarmStart.Card.Recipe) {
		return nil, usage("--warm-start needs the shape of its model, or fewer layers of it, and the columns that it reads; info --json shows them")
	}
	job.Corpus = train.NewCorpus(&job.Card.Recipe, rules)
	if err := f.validator.apply(job); err != nil {
		return nil, err
	}
	if f.embeddings != "" {
		paths = append(paths, f.embeddings)
	}
	sources, err := files.Sources(paths)
	if err != nil {
		return nil, err
	}
	return job, files.RefuseOverwriting(f.output, sources)
}

func (f *trainFlags) read(ctx context.Context, job *train.Job) error {
	if f.embeddings != "" {
		job.Card.Vectors = &card.Vectors{Name: filepath.Base(f.embeddings)}
		job.Vectors = func(wanted lexicon.Counts) (*lexicon.Vectors, error) { return f.readVectors(ctx, wanted) }
	}
	if err := f.readUnlabelled(ctx, f.lexicons, job.Corpus.ReadLexicon); err != nil {
		return err
	}
	if err := f.readUnlabelled(ctx, f.texts, job.Corpus.ReadText); err != nil {
		return err
	}
	for _, set := range []struct {
		paths []string
		read  func(context.Context, train.Source) error
	}{
		{f.train, func(ctx context.Context, s train.Source) error {
			return job.Corpus.ReadTreebank(ctx, s, len(f.dev) == 0 && job.Base == nil)
		}},
		{f.dev, job.Dev.Read}, {f.silver, job.Corpus.ReadSilver}, {f.silverDev, job.SilverDev.Read},
	} {
		for _, path := range set.paths {
			if err := f.readSentences(ctx, path, set.read); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *trainFlags) readUnlabelled(ctx context.Context, paths []string, read func(train.Source) error) error {
	for _, path := range paths {
		err := withInput(path, func(r io.Reader, name string) error {
			return read(train.Source{Name: name, Reader: cancellable{ctx, r}, Limits: *f.limits})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *trainFlags) readSentences(ctx context.Context, path string, read func(context.Context, train.Source) error) error {
	return withInput(path, func(r io.Reader, name string) error {
		source, skipped := train.Source{Name: name, Reader: r, Limits: *f.limits}, 0
		if f.skipInvalid {
			source.Skip = func(err error) {
				skipped++
				fmt.Fprintln(os.Stderr, describe(err))
			}
		}
		err := read(ctx, source)
		if skipped > 0 {
			fmt.Fprintln(os.Stderr, message(fmt.Sprintf("invalid sentences skipped in %s: %d", name, skipped)))
		}
		if errors.Is(err, treebank.ErrInvalid) {
			return fmt.Errorf("%w; --skip-invalid leaves such sentences out", err)
		}
		return err
	})
}

// A cancellable reader fails once its context has ended.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := context.Cause(c.ctx); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

func (f *trainFlags) readVectors(ctx context.Context, wanted lexicon.Counts) (vectors *lexicon.Vectors, err error) {
	err = withInput(f.embeddings, func(r io.Reader, name string) error {
		vectors, err = lexicon.ReadVectors(cancellable{ctx, compression.NewReader(r, f.limits.Window)}, name, f.mostVectors, wanted)
		return err
	})
	if err == nil && vectors.Skipped > 0 {
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("odd lines skipped among the vectors: %d; the first is %v", vectors.Skipped, vectors.FirstSkipped)))
	}
	return vectors, err
}
