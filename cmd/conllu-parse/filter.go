package main

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/filter"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/routing"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

func filterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "conllu-parse [flags] [FILE|FOLDER...]",
		Short: "Add dependency trees to CoNLL-U or raw text",
		Long: `conllu-parse reads a corpus, plain or compressed, from files, folders or standard
input, and writes it with dependency trees, in the same order.

In CoNLL-U only HEAD and DEPREL change, and UPOS where it was _. Raw text (--from)
is split into sentences and tokens, and gets every column. Each document is parsed
by the model of its language, unless --model names one.`,
		Example: `  conllu-parse --from text book.txt > book.conllu
  conllu-parse < corpus.conllu.zst > parsed.conllu
  zstdcat corpus.conllu.zst | conllu-parse | head
  conllu-parse -m en-large --confidence corpus.conllu.gz -o parsed.conllu.zst
  conllu-parse --from jsonl --to jsonl corpus/ --output-dir parsed --resume
  conllu-parse train --train fr-train.conllu -o fr.model`,
		Args: cobra.ArbitraryArgs,
		// A command that has subcommands would otherwise be offered only those.
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	cmd.RunE = newFilterFlags(cmd).run
	return cmd
}

func (f *filterFlags) run(_ *cobra.Command, paths []string) error {
	start := time.Now()
	ctx, cancel, settle := interruptible()
	defer cancel(nil)
	go exitIfStuck(ctx)
	request := f.request(paths)
	if err := request.RetractStats(); err != nil {
		return err
	}
	if err := f.check(&request); err != nil {
		return err
	}
	run, err := request.Check()
	if err != nil {
		return err
	}
	job, err := f.newJob(run)
	if err != nil {
		return err
	}
	limitGarbage(10) // parsing makes so little that collecting often costs next to nothing
	toStdout := run.ToStdout()
	run.AfterPipe = settle
	run.Progress = progress.Start(os.Stderr, f.progressStyle(toStdout), run.Size())
	job.Report = func(err error) { run.Progress.Println(describe(err)) }
	job.Warn = func(text string) { run.Progress.Println(message("warning: " + text)) }
	if toStdout {
		onHangUp(os.Stdout, func() { cancel(syscall.EPIPE) })
	}

	err = job.Run(ctx)
	run.Progress.Finish(!toStdout)
	if f.stats != "" {
		err = errors.Join(err, f.writeStats(job, err == nil, time.Since(start)))
	}
	if run.Totals.Passed > 0 && !isClosedPipe(err) {
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("%s: %d", f.formats.passed(), run.Totals.Passed)))
	}
	return err
}

func (f *filterFlags) newJob(run *files.Run) (*filter.Job, error) {
	tokeniser, err := f.tokens.options(f.limits.Encoding)
	if err != nil {
		return nil, err
	}
	configure := func(member *builtin.Member, model *spagomodel.Model) (annotate.Options, error) {
		o, err := f.configure(member, model)
		o.Tokeniser = tokeniser
		return o, err
	}
	run.Settings = sync.OnceValue(f.settings)
	run.Tolerances = f.tolerances()
	return &filter.Job{
		Files: run, Models: f.models.selection, Pass: f.onError == "pass",
		Routing:     routing.Options{Field: f.models.field, Configure: configure},
		UsesKernels: f.engine != "stock" && !f.formats.tokenizeOnly,
		Stream: stream.Options{
			Workers: f.workers, MaxWindow: f.limits.Window, Encoding: f.limits.Encoding,
			Formats: format.Options{
				From: f.formats.input(), To: f.formats.output(), Limits: f.limits.Limits, TextField: f.formats.textField,
				Offsets: f.formats.offsets, Confidence: f.confidence, Entities: f.entities, Deps: f.depsMode(),
			},
		},
	}, nil
}
