package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/tokenise"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// formatFlags say what the filter reads and writes.
type formatFlags struct {
	set *pflag.FlagSet

	from, to, textField          string
	offsets, retag, tokenizeOnly bool
	fill                         fill
}

func newFormatFlags(cmd *cobra.Command) *formatFlags {
	f := &formatFlags{set: cmd.Flags(), from: "conllu", to: "conllu"}
	choiceFlag(cmd, &f.from, "from", "the input's format", format.Names...)
	choiceFlag(cmd, &f.to, "to", "the output's format", "conllu", "jsonl", "vertical")
	f.set.Var(&f.fill, "fill", "predict all, none, or some of lemma,xpos,feats where they are _ (default none for CoNLL-U input, else all)")
	f.set.BoolVar(&f.retag, "retag", false, "ignore the input's LEMMA, UPOS, XPOS and FEATS, and overwrite them")
	f.set.BoolVar(&f.tokenizeOnly, "tokenize-only", false, "only split raw text into sentences and tokens")
	f.set.BoolVar(&f.offsets, "offsets", false, "write where each token of raw text was, in code points")
	f.set.StringVar(&f.textField, "text-field", "text", "the `NAME` of the JSONL field or CSV column that has the text; a.b reaches a nested field")
	// This fails only for a flag that does not exist or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc("fill", cobra.FixedCompletions(append([]string{"all", "none"}, columnNames...), cobra.ShellCompDirectiveNoFileComp))
	return f
}

func (f *formatFlags) input() format.Format  { return format.Named(f.from) }
func (f *formatFlags) output() format.Format { return format.Named(f.to) }

func (f *formatFlags) check() error {
	switch {
	case f.offsets && !format.IsRaw(f.input()):
		return usage("--offsets applies only to --from text, lines, tokens, jsonl and csv")
	case f.tokenizeOnly && !format.IsRaw(f.input()):
		return usage("--tokenize-only applies only to raw text; name its format with --from")
	case f.tokenizeOnly && f.set.Changed("fill"):
		return usage("--tokenize-only skips the network, which --fill needs")
	case f.retag && f.input() != format.CoNLLU:
		return usage("--retag applies only to CoNLL-U input; no other input's tags are used")
	case f.set.Changed("text-field") && !format.HasRecords(f.input()):
		return usage("--text-field applies only to --from jsonl and csv")
	case f.textField == "":
		return usage("--text-field cannot be empty")
	}
	return nil
}

// rename returns nil if outputs keep their inputs' names.
func (f *formatFlags) rename() func(string) string {
	if f.from == f.to {
		return nil
	}
	return func(name string) string { return format.Rename(name, f.output()) }
}

// isRunningText reports whether the tokeniser decides where the input's sentences end.
func (f *formatFlags) isRunningText() bool {
	return f.input() == format.Text || format.HasRecords(f.input())
}

// forcedBreak returns 0 unless the limit on words decides where sentences end.
func (f *formatFlags) forcedBreak(sentenceWords int) int {
	if !f.isRunningText() {
		return 0
	}
	return tokenise.ForcedBreak(sentenceWords)
}

// passed names what --on-error pass counts.
func (f *formatFlags) passed() string {
	switch f.input() {
	case format.CoNLLU, format.Vertical:
		return "malformed sentences copied to the output unparsed"
	case format.JSONL, format.CSV:
		return "bad lines copied to the output unparsed"
	}
	return "lines with bytes read as U+FFFD, or copied to the output unparsed"
}

// columnsOf returns those to fill, or what the model lacks for these flags. One of
// several models fills what it can.
func (f *formatFlags) columnsOf(model *spagomodel.Model, isOnly bool) (conllu.Columns, error) {
	has := model.Columns()
	switch {
	case format.IsRaw(f.input()) && model.Segmenter == nil:
		return 0, annotate.ErrNoTokeniser
	case isOnly && f.fill.all && has == 0:
		return 0, errors.New("the model predicts none of lemma, xpos and feats, so it has nothing to --fill")
	case isOnly && f.fill.named&^has != 0:
		return 0, fmt.Errorf("the model does not predict %s, which --fill names", nameColumns(f.fill.named&^has))
	case f.fill.all, !f.set.Changed("fill") && (f.input() != format.CoNLLU || f.retag):
		return has, nil
	}
	return f.fill.named & has, nil
}

// columnNames are in the order of the bits of conllu.Columns.
var columnNames = []string{"lemma", "xpos", "feats"}

func nameColumns(columns conllu.Columns) string {
	var names []string
	for i, name := range columnNames {
		if columns&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}

// fill is a flag for a list of columns, which may be repeated.
type fill struct {
	all   bool
	named conllu.Columns
}

func (f *fill) String() string { return "" }
func (f *fill) Type() string   { return "COLUMNS" }

func (f *fill) Set(list string) error {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		name = strings.TrimSpace(name)
		switch i := slices.Index(columnNames, name); {
		case i >= 0:
			f.named |= 1 << i
		case name == "all":
			f.all = true
		case name != "none" && name != "upos": // which is always filled
			return errors.New("choose all, none, or some of lemma, xpos and feats with commas between them")
		}
	}
	return nil
}
