package main

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	_ "github.com/conllu-parse/conllu-parse/models/all"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// modelList is what models --json prints.
type modelList []modelSummary

type modelSummary struct {
	Name     string              `json:"name"`
	Language string              `json:"language"`
	Bytes    int                 `json:"bytes"`
	Licence  string              `json:"licence"`
	Credit   string              `json:"credit"`
	Note     string              `json:"note,omitempty"`
	Train    card.Data           `json:"train"`
	Silver   *card.Data          `json:"silver,omitempty"`
	Test     []builtin.TestScore `json:"test"`
}

func modelsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "models",
		Short: "List the built-in models",
		Long: `List the built-in models, with their scores from raw text on their treebanks' test
sets. Each document gets the model of its language, unless --model gives a name or a
language from this list. info tells more about a model.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			list, err := listModels()
			if err != nil {
				return err
			}
			if !asJSON {
				return printAll(list.text())
			}
			text, err := indentedJSON(&list)
			if err != nil {
				return err
			}
			return printAll(text)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with the credits and more scores")
	return cmd
}

func listModels() (modelList, error) {
	scores, err := builtin.TestScores()
	if err != nil {
		return nil, err
	}
	var list modelList
	for _, entry := range builtin.Catalogue {
		file := builtin.File(entry.Name)
		m, err := modelfile.Load(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
		c := m.Card
		list = append(list, modelSummary{entry.Name, entry.Language, len(file), c.Licence, c.Credit, c.Note, c.Train, c.Silver, scores[m.Checksum()]})
	}
	return list, nil
}

func (list modelList) text() []byte {
	cells := []byte("Name\tLanguage\tSize\tLicence\tTreebank words\tModel-labelled\tTest set\tUPOS\tLemmas\tLAS\n")
	for _, m := range list {
		silver := "-"
		if m.Silver != nil {
			silver = humanize.Comma(int64(m.Silver.Words))
		}
		cells = fmt.Appendf(cells, "%s\t%s\t%s\t%s\t%s\t%s\t", m.Name, m.Language, humanize.Bytes(uint64(m.Bytes)), m.Licence, humanize.Comma(int64(m.Train.Words)), silver)
		var rows []string
		for _, s := range m.Test {
			rows = append(rows, fmt.Sprintf("%s\t%.1f\t%.1f\t%.1f", s.Treebank, s.UPOS, s.Lemmas, s.LAS))
		}
		cells = fmt.Appendln(cells, strings.Join(rows, "\n\t\t\t\t\t\t"))
	}
	var out bytes.Buffer
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = w.Write(cells) // a bytes.Buffer does not fail
	_ = w.Flush()
	return out.Bytes()
}

// completeModel offers the built-in models' names and languages, or else files.
func completeModel(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, entry := range builtin.Catalogue {
		if strings.HasPrefix(entry.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Language))
		} else if language := strings.ToLower(strings.ReplaceAll(entry.Language, " ", "-")); strings.HasPrefix(language, typed) {
			names = append(names, language)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
