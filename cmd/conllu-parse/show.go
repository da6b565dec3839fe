package main

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/cli/draw"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

type showFlags struct {
	selection
	html   bool
	limit  int
	limits *treebank.Limits
}

func showCommand() *cobra.Command {
	f := &showFlags{}
	cmd := &cobra.Command{
		Use:   "show [FILE...]",
		Short: "Draw parsed CoNLL-U as trees",
		Long: `Draw trees in the terminal, or as one self-contained HTML page of arc diagrams.
Doubtful arcs are marked if the file was parsed with --confidence, and named entities
if it was parsed with --entities.`,
		Example: `  conllu-parse corpus.conllu | conllu-parse show | less
  conllu-parse --confidence corpus.conllu | conllu-parse show --html -n 100 > trees.html
  conllu-parse show --relation nsubj:pass --least-sure 20 --lemmas parsed.conllu
  conllu-parse --deps enhanced corpus.conllu | conllu-parse show --enhanced --lemma promise`,
		RunE: f.run,
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&f.html, "html", false, "write a page of SVG arc diagrams")
	set.BoolVar(&f.ShowLemmas, "lemmas", false, "add a column of lemmas; the page always shows them")
	set.BoolVar(&f.Enhanced, "enhanced", false, "add the arcs and labels of the enhanced graph in DEPS")
	set.Float32Var(&f.Doubt, "doubt", 0.7, "mark arcs whose ParseConf is below this")
	set.StringArrayVar(&f.ids, "sent-id", nil, "draw only the sentence with this `ID`; may be repeated")
	set.StringSliceVar((*[]string)(&f.Relations), "relation", nil, "draw only sentences with one of these `RELATIONS`, or a subtype, and mark it")
	set.StringArrayVar((*[]string)(&f.Lemmas), "lemma", nil, "draw only sentences with this `LEMMA`, and mark it; may be repeated")
	set.Var((*count)(&f.leastSure), "least-sure", "draw the N sentences with the least sure arcs, the worst first")
	set.VarP((*count)(&f.limit), "limit", "n", "stop after N sentences")
	f.limits = limitFlags(cmd)
	return cmd
}

func (f *showFlags) run(_ *cobra.Command, paths []string) error {
	if !(f.Doubt >= 0 && f.Doubt <= 1) {
		return usage("--doubt must be between 0 and 1")
	}
	sources, err := inputSources(paths)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	drawTree := draw.Text
	if f.html {
		drawTree = draw.HTML
		if err := draw.StartPage(out, f.Options); err != nil {
			return err
		}
	}
	drawn := 0
	enough := func() bool { return f.limit > 0 && drawn == f.limit }
	show := func(tree draw.Tree) error {
		drawn++
		return errors.Join(drawTree(out, tree), out.Flush())
	}
	showFile := func(r io.Reader, name string) error {
		for s, err := range treebank.NewReader(r, name, *f.limits).All() {
			if err != nil {
				return err
			}
			tree := draw.Tree{ID: s.Comment("sent_id"), Text: s.Comment("text"), Words: s.Words, Options: f.Options}
			if !f.wants(&tree) {
				continue
			}
			if f.leastSure > 0 {
				f.rank(tree)
			} else if err := show(tree); err != nil || enough() {
				return err
			}
		}
		return nil
	}
	for i := 0; i < len(sources) && !enough(); i++ {
		if err := withSource(sources[i], showFile); err != nil {
			return err
		}
	}
	f.trim()
	for i := 0; i < len(f.ranked) && !enough(); i++ {
		if err := show(f.ranked[i].Tree); err != nil {
			return err
		}
	}
	f.warnOfMissingDeps()
	if !enough() {
		err = f.check()
	}
	return errors.Join(err, out.Flush(), os.Stdout.Close())
}
