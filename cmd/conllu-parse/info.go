package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

// modelInfo is what info --json prints.
type modelInfo struct {
	Model    string   `json:"model"`
	Checksum string   `json:"sha256"`
	Predicts []string `json:"predicts"`
	*card.Card
}

func infoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "info [MODEL]",
		Short:             "Describe a model",
		Long:              "Print a model's settings, data, labels, scores, licence and checksum.",
		Example:           "  conllu-parse info en-large\n  conllu-parse info --json fr.model",
		ValidArgsFunction: completeModel,
		Args:              cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name := append(args, builtin.Default)[0]
			model, err := builtin.Load(name)
			if err != nil {
				return err
			}
			info := &modelInfo{name, model.Checksum(), predictions(model), &model.Card}
			text := info.text()
			if asJSON {
				text, err = indentedJSON(info)
				if err != nil {
					return err
				}
			}
			return printAll(text)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every setting, as JSON")
	return cmd
}

// predictions names what a model can add to raw text.
func predictions(m *spagomodel.Model) []string {
	var names []string
	for _, part := range []struct {
		name string
		has  bool
	}{
		{"tokens", m.Segmenter != nil}, {"lemma", m.Columns()&conllu.Lemma != 0}, {"upos", len(m.Card.Classes.UPOS) > 0},
		{"xpos", m.Columns()&conllu.XPOS != 0}, {"feats", m.Columns()&conllu.Feats != 0}, {"head", true}, {"deprel", true},
		{"entities", len(m.Card.Classes.Entities) > 0},
	} {
		if part.has {
			names = append(names, part.name)
		}
	}
	return names
}

func (m *modelInfo) text() []byte {
	var text []byte
	line := func(name, value string) {
		if value != "" {
			text = fmt.Appendf(text, "%-11s %s\n", name, terminal.Safe(value))
		}
	}
	data := func(d card.Data) string {
		return fmt.Sprintf("%s: %d sentences, %d words, %d skipped", d.Name, d.Sentences, d.Words, d.Skipped)
	}
	r := &m.Recipe
	line("Model", m.Model)
	line("SHA-256", m.Checksum)
	if m.Licence == "" {
		line("Licence", "not stated; that of the training data applies")
	}
	line("Licence", m.Licence)
	line("Credit", m.Credit)
	line("Note", m.Note)
	line("Tuned from", m.TunedFrom)
	line("Train", data(m.Train))
	if m.Silver != nil {
		line("Silver", "model-labelled "+data(*m.Silver))
	}
	if m.Dev.Sentences > 0 {
		line("Dev", data(m.Dev))
	}
	if v := m.Vectors; v != nil {
		line("Vectors", fmt.Sprintf("%s: %d words of size %d", v.Name, v.Words, v.Size))
	}
	line("Method", fmt.Sprintf("preset %s: %s system, %s oracle, %s loss", r.Preset, r.System, r.Oracle, r.Loss))
	serving := "for each direction"
	if r.OneDirection {
		serving = "for left to right alone"
	} else if r.SharedTrunk && r.OwnUnits > 0 {
		serving = fmt.Sprintf("under both directions, each with %d top units of its own", min(r.OwnUnits, r.Units))
	} else if r.SharedTrunk {
		serving = "under both directions"
	}
	line("Network", fmt.Sprintf("%d BiLSTM layers of %d units, %s", r.Layers, r.Units, serving))
	line("Reads", strings.Join(append([]string{"form"}, r.Tags...), " "))
	line("Predicts", strings.Join(m.Predicts, " "))
	line("Training", fmt.Sprintf("seed %d, %d epochs; kept %d for l2r and %d for r2l", r.Seed, r.Epochs, m.BestEpochs[0], m.BestEpochs[1]))
	line("Decoder", m.DefaultDecoder().String()+" by default")
	for _, s := range m.Decoders {
		line("Decoder", fmt.Sprintf("%s: step %g, reward %g, at most %d rounds", s.Method, s.Step, s.Reward, s.Rounds))
	}
	for _, s := range m.DevScores {
		line("Dev score", fmt.Sprintf("UAS %.2f, LAS %.2f, UPOS %.2f given %s", s.UAS, s.LAS, s.UPOS, s.Input))
	}
	line("Relations", m.Classes.RootLabel()+" "+strings.Join(m.Classes.Deprels, " "))
	line("UPOS", strings.Join(m.Classes.UPOS, " "))
	line("Entities", strings.Join(m.Classes.Entities, " "))
	return text
}
