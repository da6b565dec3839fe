package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/corpus/compression"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/train"
)

type trainFlags struct {
	train, dev         []string
	output, embeddings string
	licence, credit    string
	mostVectors        int
	skipInvalid, quiet bool
	recipe             *recipeFlags
	limits             *treebank.Limits
}

func trainCommand() *cobra.Command {
	f := &trainFlags{mostVectors: 100_000}
	cmd := &cobra.Command{
		Use:   "train --train FILE [--dev FILE] -o MODEL",
		Short: "Train a model on a treebank",
		Long: `Train both directions at once, keep the best epoch of each, tune the decoders and
the confidence on dev, and write one model file. The same seed gives the same file.`,
		Example: `  conllu-parse train --train fr-train.conllu --dev fr-dev.conllu -o fr.model
  conllu-parse train --train de.conllu --preset large --embeddings cc.de.300.vec.gz -o de.model
  conllu-parse train --train zh.conllu --preset ren-sun --oracle standard -o zh.model`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringArrayVar(&f.train, "train", nil, "the training `FILE`; may be repeated")
	set.StringArrayVar(&f.dev, "dev", nil, "the `FILE` for choosing epochs and settings (default: a tenth of the training data)")
	set.StringVarP(&f.output, "output", "o", "", "write the model to `FILE`")
	set.StringVar(&f.embeddings, "embeddings", "", "pretrained vectors: a GloVe, word2vec or fastText text `FILE`")
	set.Var((*count)(&f.mostVectors), "max-vectors", "keep the first N vectors, and those of the training words")
	set.BoolVar(&f.skipInvalid, "skip-invalid", false, "skip and count sentences that are malformed or not trees")
	set.StringVar(&f.licence, "licence", "", "the model's licence, stored in it")
	set.StringVar(&f.credit, "credit", "", "who made the data, stored in the model")
	set.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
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
	ctx, cancel, _ := interruptible()
	defer cancel(nil)
	model, err := job.Run(ctx)
	if err != nil {
		out.Abandon()
		return err
	}
	return out.Finish(model)
}

func (f *trainFlags) newJob() (*train.Job, error) {
	if len(f.train) == 0 || f.output == "" {
		return nil, usage("train needs --train FILE and -o MODEL")
	}
	job := &train.Job{Licence: f.licence, Credit: f.credit, Log: log.New(os.Stderr, "", 0)}
	if f.quiet {
		job.Log.SetOutput(io.Discard)
	}
	var err error
	if job.Recipe, err = f.recipe.resolve(); err != nil {
		return nil, usageError{err}
	}
	paths := slices.Concat(f.train, f.dev)
	if f.embeddings != "" {
		paths = append(paths, f.embeddings)
		job.Vectors, job.VectorsName = f.readVectors, filepath.Base(f.embeddings)
	}
	sources, err := files.Sources(paths)
	if err != nil {
		return nil, err
	}
	if err := files.RefuseOverwriting(f.output, sources); err != nil {
		return nil, err
	}
	if err := f.read(&job.Train, f.train); err != nil {
		return nil, err
	}
	return job, f.read(&job.Dev, f.dev)
}

func (f *trainFlags) read(data *train.Data, paths []string) error {
	var skip func(error)
	if f.skipInvalid {
		skip = func(err error) { fmt.Fprintln(os.Stderr, describe(err)) }
	}
	for _, path := range paths {
		if err := withInput(path, func(r io.Reader, name string) error { return data.Read(r, name, *f.limits, skip) }); err != nil {
			return err
		}
	}
	if data.Skipped > 0 {
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("invalid sentences skipped in %s: %d", data.Name, data.Skipped)))
	}
	return nil
}

func (f *trainFlags) readVectors(wanted lexicon.Counts) (vectors *lexicon.Vectors, err error) {
	err = withInput(f.embeddings, func(r io.Reader, name string) error {
		vectors, err = lexicon.ReadVectors(compression.NewReader(r, f.limits.Window), name, f.mostVectors, wanted)
		return err
	})
	return vectors, err
}
