package recipe

import (
	"cmp"
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// PresetNames lists the presets, for messages.
const PresetNames = "default, fast, large, ren-sun or yuan"

// entityWeight is the default weight of the loss of named entities.
const entityWeight = 1

// Preset returns a named recipe. Where its Epochs is 0, ChooseEpochs decides.
func Preset(name string) (Recipe, error) {
	r := Recipe{
		Preset: name, System: transition.ArcHybrid, Oracle: Dynamic, Loss: Likelihood,
		Tags: []string{UPOS, XPOS, Feats}, Affixes: true, MinCount: 2, MaxWords: 100_000,
		Predicts: []string{Lemma, XPOS, Feats}, Segments: true, Rules: true, EntityWeight: entityWeight,
		SharedTrunk: true, Distances: true, EightBit: true,
		WordSize: 96, TagSize: 32, Layers: 2, Units: 128, Residual: true,
		MoveSlots: 3, MoveHidden: 128, LabelSlots: 2, LabelHidden: 96, TagHidden: 96,
		Seed: 1, BatchWords: 512, Rate: 0.006, Beta2: 0.99, WeightDecay: 0.02,
		Explore: 0.9, Rounded: true,
		WordDropout: 1, InputDropout: 0.3, Dropout: 0.3, WeightDropout: 0.2, HeadDropout: 0.1, HideTags: 0.5, HideForms: 0.25, Variants: 0.08,
	}
	switch name {
	case "default":
		// On a small treebank, two shallow networks beat a deeper shared one, for about the same time.
		r.SharedTrunk = false
	case "fast":
		r.WordSize, r.TagSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 64, 16, 3, 64, 64, 64, 64
		r.Rate, r.FourBit = 0.01, true
		r.MaxRounds = 4 // ten would cost 7% of the time for 0.03 UAS
	case "large":
		r.WordSize, r.Layers, r.Units, r.LabelHidden = 128, 5, 160, 128
		r.BatchWords, r.Rate, r.WeightDropout = 768, 0.004, 0.25
	case "ren-sun":
		r = asInThePapers(r)
		r.System, r.Oracle, r.Loss, r.Tags = transition.ArcStandard, Hybrid, Uniform, []string{XPOS}
		r.WordSize, r.TagSize, r.Layers, r.MoveHidden, r.LabelSlots, r.LabelHidden = 50, 50, 1, 200, 3, 200
		r.PathLabels, r.WordDropout, r.Dropout = true, 0, 0.5
	case "yuan":
		r = asInThePapers(r)
		r.Loss, r.Tags = Hinge, []string{UPOS, XPOS}
		r.WordSize, r.TagSize, r.Layers, r.MoveSlots, r.MoveHidden, r.LabelHidden = 100, 25, 2, 4, 100, 100
	default:
		return Recipe{}, fmt.Errorf("unknown preset %q: choose %s", name, PresetNames)
	}
	return r, nil
}

// asInThePapers sets what the two papers have in common: a network for each
// direction, whole words, gold tags, 200 units, and 20 epochs of one update for
// each sentence, with Adam's default settings.
func asInThePapers(r Recipe) Recipe {
	r.Predicts, r.Segments, r.Rules, r.SharedTrunk, r.Distances, r.EightBit = nil, false, false, false, false, false
	r.EntityWeight, r.HideForms = 0, 0
	r.Affixes, r.Residual, r.MinCount, r.Units, r.TagHidden = false, false, 1, 200, 16
	r.Epochs, r.BatchWords = 20, 1
	r.Rate, r.SteadyRate, r.Beta2, r.WeightDecay = 0.001, true, 0.999, 0
	r.WordDropout, r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout, r.HideTags, r.Variants = 0.25, 0, 0, 0, 0, 0, 0
	return r
}

// ForSilver suits the recipe to much model-labelled data, which a network cannot
// learn by heart and so needs little dropout for.
func (r *Recipe) ForSilver() {
	r.BatchWords, r.MinCount, r.WeightDecay = 1536, 3, 0.01
	r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout = 0.1, 0, 0, 0
	r.TreebankShare, r.FinalEpochs, r.Anchor, r.SoftTargets = 0.15, 2, 0.5, true
	r.favourUntagged()
}

// favourUntagged gives most of the training to untagged text, unless the model always needs tags.
// It suits a network that learns to use tags from much data, or has done so already.
func (r *Recipe) favourUntagged() {
	if r.HideTags > 0 {
		r.HideTags, r.HideForms = 0.75, 0
	}
}

// ForTuning suits the recipe of a trained model to going on with new data.
func (r *Recipe) ForTuning() {
	r.VectorBytes = 0 // quantising the same vectors again would lose as much again
	r.Epochs, r.BatchWords, r.Rate, r.SteadyRate, r.WeightDecay, r.MinCount = 0, 256, 0.002, false, 0, 2
	r.InputDropout, r.Dropout = max(r.InputDropout, 0.2), max(r.Dropout, 0.2)
	r.TreebankShare, r.FinalEpochs, r.Anchor = 0, 0, 0.35
	r.favourUntagged()
	r.FirstOnly, r.SkipRelations, r.IgnoreTreebankMarks = nil, nil, false
	r.EntityWeight = cmp.Or(r.EntityWeight, entityWeight)
}

// ChooseEpochs sets the number of epochs, unless it is set already. Less data needs
// more passes for the same number of updates.
func (r *Recipe) ChooseEpochs(treebankWords, silverWords int, tuning bool) {
	switch {
	case r.Epochs != 0:
	case tuning && treebankWords+silverWords < 2000:
		r.Epochs = 80
	case tuning:
		r.Epochs = min(max(1_000_000/max(treebankWords+silverWords, 1), 2), 40)
	case silverWords > 0:
		r.Epochs = min(max(16_000_000/(treebankWords+silverWords), 6), 40)
	default:
		r.Epochs = min(max(4_000_000/max(treebankWords, 1), 30), 100)
	}
}
