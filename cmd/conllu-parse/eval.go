package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

func evalCommand() *cobra.Command {
	var asJSON, noPunct, all, byRelation, byLength bool
	cmd := &cobra.Command{
		Use:   "eval GOLD SYSTEM",
		Short: "Score parsed CoNLL-U against gold trees",
		Long: `Print UAS, LAS, unlabelled exact match (UEM) and UPOS accuracy. Like the official
scorer, LAS ignores relation subtypes. Both files must have the same text. If they
cut it into different words or sentences, the words are aligned, the scores are F1,
and all the official scorer's measures follow. If both files have DEPS, it adds ELAS
and EULAS, and if both have NER marks in MISC, the scores of named entities.`,
		Example: `  conllu-parse test.conllu | conllu-parse eval test.conllu -
  conllu-parse eval --all test.conllu parsed.conllu
  conllu-parse eval --by-relation --by-length test.conllu parsed.conllu.zst`,
		Args: cobra.ExactArgs(2),
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&all, "all", false, "add all the official scorer's measures, from Tokens to EULAS")
	set.BoolVar(&noPunct, "no-punct", false, "leave out words whose gold UPOS is PUNCT")
	set.BoolVar(&byRelation, "by-relation", false, "add precision and recall for each relation")
	set.BoolVar(&byLength, "by-length", false, "add them for each signed arc length, and for non-projective arcs")
	set.BoolVar(&asJSON, "json", false, "print everything as JSON")
	limits := limitFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if paths[0] == "-" && paths[1] == "-" {
			return usage("only one of the two files can be standard input")
		}
		var scores *score.Report
		err := withInput(paths[0], func(gold io.Reader, goldName string) error {
			return withInput(paths[1], func(system io.Reader, systemName string) (err error) {
				scores, err = compareFiles(treebank.NewReader(gold, goldName, *limits), treebank.NewReader(system, systemName, *limits), noPunct)
				return err
			})
		})
		if err != nil {
			return err
		}
		report := newEvalReport(scores)
		text := report.text(all || !scores.SameWords(), byRelation, byLength)
		if asJSON {
			text, err = indentedJSON(report)
			if err != nil {
				return err
			}
		}
		return printAll(text)
	}
	return cmd
}

// compareFiles scores, and warns of what would make the scores mislead.
func compareFiles(gold, system *treebank.Reader, noPunct bool) (*score.Report, error) {
	warn := func(text string) { fmt.Fprintln(os.Stderr, message("warning: "+text)) }
	for _, r := range []*treebank.Reader{gold, system} {
		warned := false
		r.SeveralRoots = func(err error) {
			if !warned {
				warn(fmt.Sprintf("%v; such sentences are scored arc by arc, though the official scorer refuses them", err))
			}
			warned = true
		}
	}
	scores, err := score.Compare(gold, system, noPunct)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(scores.GoldRoots, scores.SystemRoots) {
		warn(fmt.Sprintf("the root labels differ, which counts against LAS: %.40q in %s, but %.40q in %s", scores.GoldRoots, gold.Name(), scores.SystemRoots, system.Name()))
	}
	if noPunct && scores.GoldPunctuation == 0 {
		warn(fmt.Sprintf("--no-punct left nothing out: no word in %s has the UPOS PUNCT", gold.Name()))
	}
	return scores, nil
}
