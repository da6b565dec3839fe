package recipe

import (
	"fmt"

	"github.com/conllu-parse/conllu-parse/transition"
)

// PresetNames lists the presets, for messages.
const PresetNames = "default, fast, large, ren-sun or yuan"

// Preset returns a named recipe. Where its Epochs is 0, FitTo decides.
func Preset(name string) (Recipe, error) {
	r := Recipe{
		Preset: name, System: transition.ArcHybrid, Oracle: Dynamic, Loss: Likelihood,
		Tags: []string{UPOS, XPOS, Feats}, Affixes: true, MinCount: 2,
		WordSize: 96, TagSize: 32, Layers: 2, Units: 128, Residual: true,
		MoveSlots: 3, MoveHidden: 128, LabelSlots: 2, LabelHidden: 96, TagHidden: 64,
		Seed: 1, BatchWords: 400, Rate: 0.004, Beta2: 0.99, WeightDecay: 0.02,
		Explore: 0.9, Rounded: true,
		WordDropout: 1, InputDropout: 0.3, Dropout: 0.3, WeightDropout: 0.2, HeadDropout: 0.1, HideTags: 0.4,
	}
	switch name {
	case "default":
		r.Loss = Hinge
	case "fast":
		r.WordSize, r.TagSize, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 64, 16, 48, 64, 48, 32
		r.Rate = 0.006
		r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout = 0.2, 0.1, 0.1, 0
	case "large":
		r.WordSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden = 128, 3, 160, 128, 96
		r.MoveSlots, r.LabelSlots, r.BatchWords, r.Rate = 4, 3, 700, 0.003
		r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout = 0.3, 0.3, 0.25, 0.1
	case "ren-sun":
		r = asInThePapers(r)
		r.System, r.Oracle, r.Loss, r.Tags = transition.ArcStandard, Hybrid, Uniform, []string{XPOS}
		r.WordSize, r.TagSize, r.Layers, r.MoveHidden, r.LabelSlots, r.LabelHidden = 50, 50, 1, 200, 3, 200
		r.Dropout = 0.5
	case "yuan":
		r = asInThePapers(r)
		r.Loss, r.Tags = Hinge, []string{UPOS, XPOS}
		r.WordSize, r.TagSize, r.MoveSlots, r.MoveHidden, r.LabelHidden = 100, 25, 4, 100, 100
	default:
		return Recipe{}, fmt.Errorf("unknown preset %q: choose %s", name, PresetNames)
	}
	return r, nil
}

// asInThePapers sets what the two papers have in common: whole words, gold
// tags, 200 units and 20 epochs. They update after every sentence; mini-batches
// make fewer updates, and so get a higher rate.
func asInThePapers(r Recipe) Recipe {
	r.Affixes, r.Residual, r.MinCount, r.Units, r.TagHidden = false, false, 1, 200, 16
	r.Epochs, r.BatchWords, r.Rate, r.Beta2, r.WeightDecay = 20, 400, 0.003, 0.999, 0
	r.WordDropout, r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout, r.HideTags = 0.25, 0, 0, 0, 0, 0
	return r
}

// FitTo chooses the number of epochs for a treebank of so many words, unless it
// is set already. Small treebanks need more passes for the same number of updates.
func (r *Recipe) FitTo(words int) {
	if r.Epochs == 0 {
		r.Epochs = min(max(4_000_000/max(words, 1), 30), 100)
	}
}
