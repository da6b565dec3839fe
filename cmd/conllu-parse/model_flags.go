package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// modelFlags say which model each document gets.
type modelFlags struct {
	value, field string
	selection    *builtin.Selection // set by check
}

func newModelFlags(cmd *cobra.Command) *modelFlags {
	f := &modelFlags{}
	cmd.Flags().StringVarP(&f.value, "model", "m", builtin.Auto,
		"the `NAME` or language of a built-in model, a file that train wrote, or a list such as de,fr,it to choose from for each document")
	cmd.Flags().StringVar(&f.field, "lang-field", "", "the `NAME` of a field, column, comment or <doc> attribute that gives each document's language")
	_ = cmd.RegisterFlagCompletionFunc("model", completeModel) // the flag exists
	return f
}

func (f *modelFlags) check(from format.Format) (err error) {
	f.selection, err = builtin.Select(f.value)
	switch {
	case err != nil || f.field == "":
		return err
	case f.selection.IsSingle():
		return usage("--lang-field chooses among models, and --model names only one")
	case format.IsRaw(from) && !format.HasRecords(from):
		return usage("--lang-field applies only to --from jsonl, csv, conllu and vertical")
	}
	return nil
}

// identity changes if the choice of models does, or one that the user named.
func (f *modelFlags) identity() string {
	var parts []string
	for _, member := range f.selection.Members {
		name := member.Name
		if member.Named {
			model, _ := member.Load() // the job has opened it
			name = model.Checksum()
		}
		parts = append(parts, fmt.Sprintf("%s=%s", member.Language, name))
	}
	return strings.Join(parts, ",")
}
