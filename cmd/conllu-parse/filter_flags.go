package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

const mostWorkers = 4096

type filterFlags struct {
	set *pflag.FlagSet

	models                              *modelFlags
	output, outputDir, stats            string
	decoder, engine, deps, onError      string
	workers                             int
	overrides                           bidirectional.Settings
	confidence, resume, progress, quiet bool
	folders                             *folderFlags
	entities                            bool
	limits                              *treebank.Limits
	tokens                              *tokenFlags
	formats                             *formatFlags
}

func newFilterFlags(cmd *cobra.Command) *filterFlags {
	set := cmd.Flags()
	set.SortFlags = false
	f := &filterFlags{set: set, workers: runtime.GOMAXPROCS(0), decoder: "best", engine: "tuned", deps: "auto", onError: "fail"}
	f.models = newModelFlags(cmd)
	f.formats = newFormatFlags(cmd)
	f.tokens = newTokenFlags(cmd)
	set.StringVarP(&f.output, "output", "o", "", "write to `FILE`, compressed if it ends in .zst, .gz, .xz or .bz2")
	set.StringVar(&f.outputDir, "output-dir", "", "write each input to its own file in `DIR`, mirroring folders")
	set.BoolVar(&f.resume, "resume", false, "carry on where an interrupted run with -o or --output-dir stopped")
	f.folders = newFolderFlags(set)
	set.VarP((*count)(&f.workers), "workers", "j", "number of parsers running at once")
	set.BoolVar(&f.confidence, "confidence", false, "write ParseConf into MISC and a parse_conf comment")
	set.BoolVar(&f.entities, "entities", false, "mark people, places and organisations")
	choiceFlag(cmd, &f.deps, "deps", "what goes in DEPS; auto writes the enhanced graph for a sentence that had one", depsModes...)
	choiceFlag(cmd, &f.onError, "on-error", "stop at a malformed sentence or line, or report it and go on", "fail", "pass")
	set.BoolVar(&f.progress, "progress", false, "print a line of progress every few seconds, for logs")
	set.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
	set.StringVar(&f.stats, "stats", "", "write a JSON summary of the run to `FILE`")
	set.StringVar(&f.decoder, "decoder", f.decoder, "the `METHOD`: the model's best, or do, l2r, r2l, vanilla, dd or dd+do")
	set.Float32Var(&f.overrides.Reward, "reward", 0, "override the model's reward for do and dd+do")
	set.Float32Var(&f.overrides.Step, "step", 0, "override the model's step for dd and dd+do")
	set.IntVar(&f.overrides.Rounds, "rounds", 0, "override the model's limit on decoding rounds")
	choiceFlag(cmd, &f.engine, "engine", "our kernels, or spago's own layers", "tuned", "stock")
	f.limits = limitFlags(cmd)
	return f
}

// depsModes has the name of each conllu.DepsMode at its index.
var depsModes = []string{"auto", "enhanced", "keep", "clear"}

func (f *filterFlags) depsMode() conllu.DepsMode {
	return conllu.DepsMode(slices.Index(depsModes, f.deps))
}

// method is valid once check has passed.
func (f *filterFlags) method() bidirectional.Method { return f.overrides.Method }

func (f *filterFlags) request(paths []string) files.Request {
	r := files.Request{Inputs: paths, Output: f.output, OutputDir: f.outputDir, Stats: f.stats, Resume: f.resume, Words: f.tokens.words, Rename: f.formats.rename()}
	f.folders.apply(&r, f.onError == "pass", f.limits)
	return r
}

func (f *filterFlags) check(request *files.Request) error {
	if !f.set.Changed("decoder") && (f.set.Changed("reward") || f.set.Changed("rounds")) {
		f.decoder = bidirectional.DO.String()
	}
	if err := f.overrides.Method.UnmarshalText([]byte(f.decoder)); err != nil {
		return usageError{err}
	}
	if err := f.formats.check(); err != nil {
		return err
	}
	if !f.set.Changed("max-sentence-bytes") {
		f.limits.SentenceBytes = format.DefaultSentenceBytes(f.formats.input(), f.formats.output())
	}
	switch m := f.method(); {
	case f.formats.tokenizeOnly && (f.confidence || f.entities || f.depsMode() == conllu.DepsEnhanced):
		return usage("--tokenize-only skips the network, which --confidence, --entities and --deps enhanced need")
	case f.set.Changed("line-ends") && !f.formats.isRunningText():
		return usage("--line-ends applies only to --from text, jsonl and csv")
	case f.workers > mostWorkers:
		return usage(fmt.Sprintf("--workers can be at most %d", mostWorkers))
	case f.set.Changed("output") && f.output == "", f.set.Changed("output-dir") && f.outputDir == "":
		return usage("the name of the output is empty")
	case f.output != "" && f.outputDir != "":
		return usage("give --output or --output-dir, not both")
	case request.Overwrite && f.outputDir == "":
		return usage("--overwrite applies only to --output-dir")
	case f.resume && request.ToStdout():
		return usage("--resume needs --output or --output-dir")
	case f.set.Changed("reward") && !m.Rewards():
		return usage("--reward applies only to the decoders do and dd+do")
	case f.set.Changed("step") && !m.Penalises():
		return usage("--step applies only to the decoders dd and dd+do")
	case f.set.Changed("rounds") && !m.Rewards() && !m.Penalises():
		return usage("--rounds applies only to the decoders do, dd and dd+do")
	}
	// The models may be opened late, so the flags are first tried on settings of their own.
	trial := bidirectional.Settings{Method: f.method(), Rounds: 1}
	if trial.Method == bidirectional.Best {
		trial.Method = bidirectional.Vanilla
	}
	if _, err := f.parserOptions(trial); err != nil {
		return err
	}
	if err := f.models.check(f.formats.input()); err != nil {
		return err
	}
	request.Models = f.models.selection.Files()
	return refuseTerminal(request.Inputs)
}

// parserOptions applies the flags to the settings of a decoder.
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
	options := spagomodel.Options{Decoder: decoder, Confidence: f.confidence, Entities: f.entities, Stock: f.engine == "stock"}
	if err := options.Validate(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

// configure applies the flags to the settings that a model was tuned with.
func (f *filterFlags) configure(member *builtin.Member, model *spagomodel.Model) (annotate.Options, error) {
	o := annotate.Options{SentenceWords: f.limits.SentenceWords, Deps: f.depsMode(), Retag: f.formats.retag, TokenizeOnly: f.formats.tokenizeOnly}
	var err error
	o.Parser, err = f.parserOptions(model.Decoder(f.method()))
	if err != nil {
		return o, err
	}
	o.Parser.Fill, err = f.formats.columnsOf(model, f.models.selection.IsSingle())
	if err != nil {
		return o, fmt.Errorf("%s: %w", member.Name, err)
	}
	return o, nil
}

// rounding names the CPU's arithmetic, unless the output is the same on every CPU.
func (f *filterFlags) rounding() string {
	if f.engine != "stock" && len(f.models.selection.Files()) == 0 {
		return "any"
	}
	return kernel.Rounding()
}

// settings lists what must stay the same for a run to be resumed.
func (f *filterFlags) settings() map[string]string {
	return map[string]string{
		"the model":                         f.models.identity(),
		"--lang-field":                      f.models.field,
		"conllu-parse's version":            versionName(),
		"the kind of CPU":                   f.rounding(),
		"--decoder":                         f.decoder,
		"--reward":                          fmt.Sprint(f.overrides.Reward),
		"--step":                            fmt.Sprint(f.overrides.Step),
		"--rounds":                          fmt.Sprint(f.overrides.Rounds),
		"--engine":                          f.engine,
		"--confidence":                      fmt.Sprint(f.confidence),
		"--entities":                        fmt.Sprint(f.entities),
		"--retag":                           fmt.Sprint(f.formats.retag),
		"--tokenize-only":                   fmt.Sprint(f.formats.tokenizeOnly),
		"--deps":                            f.deps,
		"--encoding":                        string(f.limits.Encoding),
		"--line-ends":                       f.tokens.lineEnds.String(),
		"the list of --words":               f.tokens.checksum,
		"--from":                            f.formats.from,
		"--to":                              f.formats.to,
		"--fill":                            fmt.Sprint(f.set.Changed("fill"), f.formats.fill),
		"--offsets":                         fmt.Sprint(f.formats.offsets),
		"--text-field":                      f.formats.textField,
		"the longest sentence made of text": fmt.Sprint(f.formats.forcedBreak(f.limits.SentenceWords)),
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

func (f *filterFlags) progressStyle(toStdout bool) progress.Style {
	switch {
	case f.quiet:
		return progress.Silent
	case f.progress:
		return progress.Lines
	// A bar would be torn up by sentences scrolling past it.
	case terminal.Is(os.Stderr) && (!toStdout || !terminal.Is(os.Stdout)):
		return progress.Bar
	}
	return progress.Silent
}
