package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/filter"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/stream"
)

func filterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "conllu-parse [flags] [FILE...]",
		Short: "Add dependency trees to CoNLL-U",
		Long: `conllu-parse reads tokenised CoNLL-U, plain or compressed, from files or standard
input, and writes the same CoNLL-U with dependency trees, in the same order.
Only HEAD and DEPREL change, and UPOS where it was _.`,
		Example: `  conllu-parse < corpus.conllu.zst > parsed.conllu
  zstdcat corpus.conllu.zst | conllu-parse | head
  conllu-parse -m en-large --confidence corpus.conllu.gz -o parsed.conllu.zst
  conllu-parse corpus/*.conllu.zst --output-dir parsed --resume
  conllu-parse train --train fr-train.conllu -o fr.model`,
		Args: cobra.ArbitraryArgs,
	}
	cmd.RunE = newFilterFlags(cmd).run
	return cmd
}

func (f *filterFlags) run(_ *cobra.Command, paths []string) error {
	start := time.Now()
	ctx, cancel, settle := interruptible()
	defer cancel(nil)
	if err := f.check(); err != nil {
		return err
	}
	sources, err := inputSources(paths)
	if err != nil {
		return err
	}
	if err := f.checkFiles(sources); err != nil {
		return err
	}
	job, err := f.newJob()
	if err != nil {
		return err
	}
	keepHeapTight()
	job.AfterPipe = settle
	job.Progress = progress.Start(os.Stderr, f.progressStyle(), filter.TotalSize(sources))
	job.Report = func(err error) { job.Progress.Println(describe(err)) }
	job.Warn = func(text string) { job.Progress.Println(message("warning: " + text)) }

	if f.toStdout {
		onHangUp(os.Stdout, func() { cancel(syscall.EPIPE) })
	}
	job.WarnOfEmpty(sources)
	if err = f.write(ctx, job, sources); err == nil {
		job.Finish()
	}
	job.Progress.Finish(!f.toStdout)
	if f.stats != "" {
		err = errors.Join(err, writeStats(f.stats, job, err == nil, time.Since(start)))
	}
	if job.Totals.Passed > 0 && !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("malformed sentences copied to the output unparsed: %d", job.Totals.Passed)))
	}
	return err
}

// keepHeapTight stops garbage from growing as large as the model. There is so
// little of it that collecting more often costs next to nothing.
func keepHeapTight() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(20)
	}
}

func (f *filterFlags) newJob() (*filter.Job, error) {
	model, err := builtin.Load(f.model)
	if err != nil {
		return nil, err
	}
	options, err := f.parserOptions(model.Decoder(f.method()))
	if err != nil {
		return nil, err
	}
	return &filter.Job{
		Model: model, Parser: options, Pass: f.onError == "pass", Resume: f.resume,
		Settings: f.settings(model, options), Tolerances: f.tolerances(),
		Stream: stream.Options{
			Workers: f.workers, Limits: f.limits.Limits, MaxWindow: f.limits.Window,
			Format: conllu.Format{ClearDeps: f.deps == "clear", Confidence: f.confidence},
		},
	}, nil
}

func (f *filterFlags) write(ctx context.Context, job *filter.Job, sources []filter.Source) error {
	switch {
	case f.outputDir != "":
		return job.ToDirectory(ctx, f.outputDir, sources)
	case !f.toStdout:
		return job.ToFile(ctx, f.output, sources)
	}
	if err := job.ToWriter(ctx, os.Stdout, sources); err != nil {
		return err
	}
	return os.Stdout.Close()
}
