package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// recipeFlags override a preset, wherever on the command line it is named.
type recipeFlags struct {
	set                          *pflag.FlagSet
	preset, system, oracle, loss string
	precision                    string
	settings                     []string
	given                        recipe.Recipe
}

func newRecipeFlags(cmd *cobra.Command) *recipeFlags {
	set := cmd.Flags()
	f := &recipeFlags{set: set, preset: "default"}
	set.StringVar(&f.preset, "preset", f.preset, "the `NAME` of the settings to start from: "+recipe.PresetNames)
	choiceFlag(cmd, &f.system, "system", "transition system", "arc-hybrid", "arc-standard")
	choiceFlag(cmd, &f.oracle, "oracle", "training oracle; standard is static", "static", "standard", "hybrid", "dynamic")
	choiceFlag(cmd, &f.loss, "loss", "loss of the moves", "likelihood", "uniform", "hinge")
	set.Uint64Var(&f.given.Seed, "seed", 1, "seed of all random choices")
	set.Var((*count)(&f.given.Epochs), "epochs", "passes over the data (default: by the treebank's size)")
	set.Var((*count)(&f.given.Layers), "layers", "BiLSTM layers")
	set.Var((*count)(&f.given.Units), "units", "units of each LSTM")
	set.Var((*count)(&f.given.BatchWords), "batch-words", "words in a mini-batch")
	set.Float64Var(&f.given.Rate, "rate", 0, "Adam's learning rate")
	set.Float64Var(&f.given.Dropout, "dropout", 0, "dropout after each BiLSTM layer")
	set.Float64Var(&f.given.HideTags, "hide-tags", 0, "share of sentences shown without tags")
	set.StringSliceVar(&f.given.Tags, "tags", nil, "tag `COLUMNS` to read, among upos,xpos,feats")
	set.StringSliceVar(&f.given.FirstOnly, "first-only", nil, "learn these `COLUMNS`, among xpos,feats,tokens, from no --train file but the first")
	choiceFlag(cmd, &f.precision, "precision", "bits of the factors in products; fewer are faster on x86", "8", "16", "32")
	set.IntVar(&f.given.VectorBytes, "vector-bytes", 0, "save each rare word's vector in `N` bytes, for a smaller file")
	set.StringArrayVar(&f.settings, "set", nil, "any setting that info --json shows in the recipe, as `NAME=JSON`; may be repeated")
	return f
}

// start returns the recipe before the flags' changes. base is the model to fine-tune, or nil.
func (f *recipeFlags) start(base *spagomodel.Model, silver bool) (r recipe.Recipe, err error) {
	if base == nil {
		r, err = recipe.Preset(f.preset)
		if silver {
			r.ForSilver()
		}
		return r, err
	}
	for _, name := range []string{"preset", "embeddings"} {
		if f.set.Changed(name) {
			return r, fmt.Errorf("--%s does not go with --init, whose model decides that", name)
		}
	}
	r = base.Card.Clone().Recipe
	r.ForTuning()
	return r, nil
}

func (f *recipeFlags) resolve(base *spagomodel.Model, silver bool) (recipe.Recipe, error) {
	r, err := f.start(base, silver)
	if err != nil {
		return r, err
	}
	r.Seed = f.given.Seed
	overrides := map[string]func(){
		"epochs":       func() { r.Epochs = f.given.Epochs },
		"layers":       func() { r.Layers = f.given.Layers },
		"units":        func() { r.Units = f.given.Units },
		"batch-words":  func() { r.BatchWords = f.given.BatchWords },
		"rate":         func() { r.Rate = f.given.Rate },
		"dropout":      func() { r.Dropout = f.given.Dropout },
		"hide-tags":    func() { r.HideTags = f.given.HideTags },
		"tags":         func() { r.Tags = f.given.Tags },
		"vector-bytes": func() { r.VectorBytes = f.given.VectorBytes },
		"first-only":   func() { r.FirstOnly = f.given.FirstOnly },
		"precision":    func() { r.Rounded, r.EightBit = f.precision != "32", f.precision == "8" },
		"system":       func() { err = r.System.UnmarshalText([]byte(f.system)) },
		"oracle":       func() { r.Oracle = recipe.Oracle(f.oracle) },
		"loss":         func() { r.Loss = recipe.Loss(f.loss) },
	}
	for name, apply := range overrides {
		if f.set.Changed(name) {
			apply()
		}
	}
	switch {
	case f.oracle == "standard":
		r.Oracle = recipe.Static
	case f.oracle == "" && r.System == transition.ArcStandard:
		r.Oracle = recipe.Hybrid
	}
	if r.Oracle == recipe.Dynamic {
		r.PathLabels = false
	}
	for _, setting := range f.settings {
		name, value, _ := strings.Cut(setting, "=")
		decoder := json.NewDecoder(strings.NewReader(fmt.Sprintf("{%q:%s}", name, value)))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&r); err != nil {
			return r, fmt.Errorf("--set %s: %w", setting, err)
		}
	}
	if base != nil && !r.SameShape(&base.Card.Recipe) {
		return r, errors.New("--init keeps the shape of its model, and the columns that it reads")
	}
	complete := r
	complete.ChooseEpochs(0, 0, false)
	return r, errors.Join(err, complete.Validate())
}
