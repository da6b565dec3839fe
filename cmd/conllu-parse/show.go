package main

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/cli/draw"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
)

type showFlags struct {
	html   bool
	doubt  float32
	limit  int
	limits *treebank.Limits
}

func showCommand() *cobra.Command {
	f := &showFlags{}
	cmd := &cobra.Command{
		Use:   "show [FILE...]",
		Short: "Draw parsed CoNLL-U as trees",
		Long: `Draw trees in the terminal, or as one self-contained HTML page of arc diagrams.
Doubtful arcs are marked if the file was parsed with --confidence.`,
		Example: `  conllu-parse corpus.conllu | conllu-parse show | less
  conllu-parse --confidence corpus.conllu | conllu-parse show --html -n 100 > trees.html`,
		RunE: f.run,
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&f.html, "html", false, "write a page of SVG arc diagrams")
	set.Float32Var(&f.doubt, "doubt", 0.7, "mark arcs whose ParseConf is below this")
	set.VarP((*count)(&f.limit), "limit", "n", "stop after N sentences")
	f.limits = limitFlags(cmd)
	return cmd
}

func (f *showFlags) run(_ *cobra.Command, paths []string) error {
	if !(f.doubt >= 0 && f.doubt <= 1) {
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
		if _, err := out.WriteString(draw.PageStart); err != nil {
			return err
		}
	}
	drawn := 0
	drawFile := func(r io.Reader, name string) error {
		for s, err := range treebank.NewReader(r, name, *f.limits).All() {
			if err != nil {
				return err
			}
			tree := draw.Tree{ID: s.Comment("sent_id"), Text: s.Comment("text"), Words: s.Words, Doubt: f.doubt}
			if err := errors.Join(drawTree(out, tree), out.Flush()); err != nil {
				return err
			}
			if drawn++; drawn == f.limit {
				break
			}
		}
		return nil
	}
	for _, source := range sources {
		if f.limit > 0 && drawn == f.limit {
			break
		}
		if err := withSource(source, drawFile); err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), os.Stdout.Close())
}
