package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/corpus/score"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
)

func evalCommand() *cobra.Command {
	var scores score.Breakdown
	var asJSON, byRelation, byLength bool
	cmd := &cobra.Command{
		Use:   "eval GOLD SYSTEM",
		Short: "Score parsed CoNLL-U against gold trees",
		Long: `Print UAS, LAS, unlabelled exact match (UEM) and UPOS accuracy. Like the official
scorer, LAS ignores relation subtypes. Both files must have the same words.`,
		Example: `  conllu-parse test.conllu | conllu-parse eval test.conllu -
  conllu-parse eval --by-relation --by-length test.conllu parsed.conllu.zst`,
		Args: cobra.ExactArgs(2),
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&scores.SkipPunctuation, "no-punct", false, "leave out words whose gold UPOS is PUNCT")
	set.BoolVar(&byRelation, "by-relation", false, "add precision and recall for each relation")
	set.BoolVar(&byLength, "by-length", false, "add them for each signed arc length, and for non-projective arcs")
	set.BoolVar(&asJSON, "json", false, "print everything as JSON")
	limits := limitFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if paths[0] == "-" && paths[1] == "-" {
			return usage("only one of the two files can be standard input")
		}
		err := withInput(paths[0], func(gold io.Reader, goldName string) error {
			return withInput(paths[1], func(system io.Reader, systemName string) error {
				return treebank.Pair(treebank.NewReader(gold, goldName, *limits), treebank.NewReader(system, systemName, *limits), scores.Add)
			})
		})
		if err != nil {
			return err
		}
		report := newEvalReport(&scores)
		text := report.text(byRelation, byLength)
		if asJSON {
			if text, err = indentedJSON(report); err != nil {
				return err
			}
		}
		return printAll(text)
	}
	return cmd
}

// evalReport is what eval --json prints. Shares are percentages.
type evalReport struct {
	Sentences     int       `json:"sentences"`
	Words         int       `json:"words"`
	UAS           float64   `json:"uas"`
	LAS           float64   `json:"las"`
	UEM           float64   `json:"uem"`
	UPOS          float64   `json:"upos"`
	Relations     []evalRow `json:"by_relation"`
	Lengths       []evalRow `json:"by_length"`
	NonProjective evalRow   `json:"non_projective"`
}

type evalRow struct {
	Name      string  `json:"name"`
	Gold      int     `json:"gold"`
	System    int     `json:"system"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

func newEvalRow(name string, t score.Tally) evalRow {
	return evalRow{name, t.Gold, t.System, t.Precision(), t.Recall()}
}

func newEvalReport(b *score.Breakdown) *evalReport {
	r := &evalReport{
		Sentences: b.Sentences, Words: b.Words, UAS: b.UAS(), LAS: b.LAS(), UEM: b.UEM(), UPOS: b.UPOS(),
		NonProjective: newEvalRow("non-projective", b.NonProjective),
	}
	for _, relation := range slices.Sorted(maps.Keys(b.Relations)) {
		r.Relations = append(r.Relations, newEvalRow(relation, b.Relations[relation]))
	}
	special := map[int]string{-score.LongestArc: fmt.Sprint("<=", -score.LongestArc), 0: "root", score.LongestArc: fmt.Sprint(">=", score.LongestArc)}
	for _, length := range slices.Sorted(maps.Keys(b.Lengths)) {
		name, ok := special[length]
		if !ok {
			name = strconv.Itoa(length)
		}
		r.Lengths = append(r.Lengths, newEvalRow(name, b.Lengths[length]))
	}
	return r
}

func (r *evalReport) text(byRelation, byLength bool) []byte {
	out := bytes.NewBuffer(fmt.Appendf(nil, "Sentences  %d\nWords      %d\nUAS        %.2f\nLAS        %.2f\nUEM        %.2f\nUPOS       %.2f\n",
		r.Sentences, r.Words, r.UAS, r.LAS, r.UEM, r.UPOS))
	table := func(heading string, rows []evalRow) {
		cells := fmt.Appendf(nil, "\n%s\tGold\tSystem\tPrecision\tRecall\t\n", heading)
		for _, row := range rows {
			cells = fmt.Appendf(cells, "%s\t%d\t%d\t%.2f\t%.2f\t\n", terminal.Safe(row.Name), row.Gold, row.System, row.Precision, row.Recall)
		}
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
		_, _ = w.Write(cells) // a bytes.Buffer does not fail
		_ = w.Flush()
	}
	if byRelation {
		table("Relation", r.Relations)
	}
	if byLength {
		table("Arc length", append(slices.Clip(r.Lengths), r.NonProjective))
	}
	return out.Bytes()
}
