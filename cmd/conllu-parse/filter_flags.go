package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/filter"
	"github.com/conllu-parse/conllu-parse/internal/cli/output"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

const mostWorkers = 4096

type filterFlags struct {
	set *pflag.FlagSet

	model, output, outputDir, stats     string
	decoder, engine, deps, onError      string
	workers                             int
	overrides                           bidirectional.Settings
	confidence, resume, progress, quiet bool
	limits                              *treebank.Limits

	toStdout bool // set by check
}

func newFilterFlags(cmd *cobra.Command) *filterFlags {
	set := cmd.Flags()
	set.SortFlags = false
	f := &filterFlags{set: set, workers: runtime.GOMAXPROCS(0), decoder: "do", engine: "tuned", deps: "keep", onError: "fail"}
	set.StringVarP(&f.model, "model", "m", builtin.Default, "en, en-large, or the `FILE` that train wrote")
	set.StringVarP(&f.output, "output", "o", "", "write to `FILE`, compressed if it ends in .zst, .gz, .xz or .bz2")
	set.StringVar(&f.outputDir, "output-dir", "", "write each input to a file of the same name in `DIR`")
	set.BoolVar(&f.resume, "resume", false, "carry on where an interrupted run with -o or --output-dir stopped")
	set.VarP((*count)(&f.workers), "workers", "j", "number of parsers running at once")
	set.BoolVar(&f.confidence, "confidence", false, "write ParseConf into MISC and a parse_conf comment")
	choiceFlag(cmd, &f.deps, "deps", "keep or clear DEPS and empty nodes", "keep", "clear")
	choiceFlag(cmd, &f.onError, "on-error", "stop at a malformed sentence, or copy it unparsed", "fail", "pass")
	set.BoolVar(&f.progress, "progress", false, "print a line of progress every few seconds, for logs")
	set.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
	set.StringVar(&f.stats, "stats", "", "write a JSON summary of the run to `FILE`")
	set.StringVar(&f.decoder, "decoder", f.decoder, "the `METHOD`: do, l2r, r2l, vanilla, dd or dd+do")
	set.Float32Var(&f.overrides.Reward, "reward", 0, "override the model's reward for do and dd+do")
	set.Float32Var(&f.overrides.Step, "step", 0, "override the model's step for dd and dd+do")
	set.IntVar(&f.overrides.Rounds, "rounds", 0, "override the model's limit on decoding rounds")
	choiceFlag(cmd, &f.engine, "engine", "our kernels, or spago's own layers", "tuned", "stock")
	f.limits = limitFlags(cmd)
	return f
}

// method is valid once check has passed.
func (f *filterFlags) method() bidirectional.Method { return f.overrides.Method }

func (f *filterFlags) check() error {
	if err := f.overrides.Method.UnmarshalText([]byte(f.decoder)); err != nil {
		return usageError{err}
	}
	f.toStdout = f.outputDir == "" && (f.output == "" || output.IsStdout(f.output))
	switch m := f.method(); {
	case f.workers > mostWorkers:
		return usage(fmt.Sprintf("--workers can be at most %d", mostWorkers))
	case f.set.Changed("output") && f.output == "", f.set.Changed("output-dir") && f.outputDir == "":
		return usage("the name of the output is empty")
	case f.output != "" && f.outputDir != "":
		return usage("give --output or --output-dir, not both")
	case f.resume && f.toStdout:
		return usage("--resume needs --output or --output-dir")
	case f.set.Changed("reward") && !m.Rewards():
		return usage("--reward applies only to the decoders do and dd+do")
	case f.set.Changed("step") && !m.Penalises():
		return usage("--step applies only to the decoders dd and dd+do")
	case f.set.Changed("rounds") && !m.Rewards() && !m.Penalises():
		return usage("--rounds applies only to the decoders do, dd and dd+do")
	}
	return nil
}

func (f *filterFlags) checkFiles(sources []filter.Source) error {
	stdout, _ := os.Stdout.Stat() // a closed one fails at the first write
	for _, s := range sources {
		switch {
		case !s.Rereadable() && (f.resume || f.outputDir != ""):
			return usage("--resume and --output-dir need their input as named files, and " + s.Name + " is not one")
		case f.toStdout && s.Info.Mode().IsRegular() && os.SameFile(stdout, s.Info):
			return usage("standard output is the input " + s.Name)
		}
	}
	var outputs []string
	if f.outputDir != "" {
		if err := filter.CheckNames(sources); err != nil {
			return usageError{err}
		}
		for _, s := range sources {
			outputs = append(outputs, filter.PathIn(f.outputDir, s))
		}
	} else if !f.toStdout {
		outputs = append(outputs, filepath.Clean(f.output))
	}
	if f.stats != "" {
		intoStdout := f.toStdout && output.IsStdout(f.stats)
		if intoStdout || slices.ContainsFunc(outputs, func(path string) bool { return output.Same(path, f.stats) }) {
			return usage("--stats " + f.stats + " is where the parsed text goes")
		}
		if _, err := os.Stat(filepath.Dir(f.stats)); err != nil && filepath.Dir(f.stats) != filepath.Clean(f.outputDir) {
			return err
		}
		outputs = append(outputs, f.stats)
	}
	if model, err := filter.Sources([]string{f.model}); err == nil && !builtin.Has(f.model) {
		sources = slices.Concat(sources, model)
	}
	for _, path := range outputs {
		if err := refuseOverwriting(path, sources); err != nil {
			return err
		}
	}
	return nil
}

// parserOptions applies the flags to the settings that the model was tuned with.
func (f *filterFlags) parserOptions(decoder bidirectional.Settings) (spagomodel.Options, error) {
	if f.set.Changed("reward") {
		decoder.Reward = f.overrides.Reward
	}
	if f.set.Changed("step") {
		decoder.Step = f.overrides.Step
	}
	if f.set.Changed("rounds") {
		decoder.Rounds = f.overrides.Rounds
	}
	options := spagomodel.Options{Decoder: decoder, Confidence: f.confidence, Stock: f.engine == "stock"}
	if err := options.Validate(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

// settings lists what must stay the same for a run to be resumed.
func (f *filterFlags) settings(model *spagomodel.Model, o spagomodel.Options) map[string]string {
	return map[string]string{
		"the model":              model.Checksum(),
		"conllu-parse's version": versionName(),
		"the kind of CPU":        kernel.Rounding(),
		"--decoder":              f.decoder,
		"--reward":               fmt.Sprint(o.Decoder.Reward),
		"--step":                 fmt.Sprint(o.Decoder.Step),
		"--rounds":               fmt.Sprint(o.Decoder.Rounds),
		"--engine":               f.engine,
		"--confidence":           fmt.Sprint(f.confidence),
		"--deps":                 f.deps,
	}
}

func (f *filterFlags) tolerances() map[string]int {
	return map[string]int{
		"--on-error":           slices.Index([]string{"fail", "pass"}, f.onError),
		"--max-line-bytes":     f.limits.LineBytes,
		"--max-sentence-words": f.limits.SentenceWords,
		"--max-sentence-bytes": f.limits.SentenceBytes,
	}
}

func (f *filterFlags) progressStyle() progress.Style {
	switch {
	case f.quiet:
		return progress.Silent
	case f.progress:
		return progress.Lines
	// A bar would be torn up by sentences scrolling past it.
	case terminal.Is(os.Stderr) && (!f.toStdout || !terminal.Is(os.Stdout)):
		return progress.Bar
	}
	return progress.Silent
}
