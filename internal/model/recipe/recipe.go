// Package recipe holds everything that decides what a training run makes.
package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/transition"
)

// An Oracle says which moves are correct in training, and which one is followed.
type Oracle string

// The oracles.
const (
	Static  Oracle = "static"  // one correct move: Ren and Sun's standard oracle
	Hybrid  Oracle = "hybrid"  // all correct moves, a random one followed
	Dynamic Oracle = "dynamic" // all cheapest moves, the parser's own mistakes followed too
)

// A Loss compares the moves' scores with the correct moves.
type Loss string

// The losses.
const (
	Likelihood Loss = "likelihood" // of all the correct moves together
	Uniform    Loss = "uniform"    // cross-entropy with equal shares for the correct moves
	Hinge      Loss = "hinge"      // the best correct move beats the best wrong one by 1
)

// The tag columns that a model can read.
const (
	UPOS  = "upos"
	XPOS  = "xpos"
	Feats = "feats"
)

// A Recipe is stored in the model file under these JSON names.
type Recipe struct {
	Preset string            `json:"preset"`
	System transition.System `json:"system"`
	Oracle Oracle            `json:"oracle"`
	Loss   Loss              `json:"loss"`

	Tags     []string `json:"tags"`
	Affixes  bool     `json:"affixes"`   // prefixes, suffixes and shape
	MinCount int      `json:"min_count"` // of a word that gets its own vector

	WordSize    int  `json:"word_size"`
	TagSize     int  `json:"tag_size"`
	Layers      int  `json:"layers"`
	Units       int  `json:"units"`        // of each LSTM
	Residual    bool `json:"residual"`     // each layer after the first adds its input to its output
	MoveSlots   int  `json:"move_slots"`   // s1, s0 and b0; with 4, s2 too
	MoveHidden  int  `json:"move_hidden"`  // the move classifier's hidden layer
	LabelSlots  int  `json:"label_slots"`  // head and dependent; with 3, b0 too
	LabelHidden int  `json:"label_hidden"` // the label classifier's hidden layer
	TagHidden   int  `json:"tag_hidden"`   // the tagger's hidden layer

	Seed        uint64  `json:"seed"`
	Epochs      int     `json:"epochs"`
	BatchWords  int     `json:"batch_words"`
	Rate        float64 `json:"rate"` // warms up, then falls linearly to 0
	Beta2       float64 `json:"beta2"`
	WeightDecay float64 `json:"weight_decay"`
	Explore     float64 `json:"explore"` // the chance of following the parser's own move
	Rounded     bool    `json:"rounded"` // products take 16-bit factors where that is faster

	WordDropout   float64 `json:"word_dropout"` // α: a word seen n times is hidden with chance α/(α+n)
	InputDropout  float64 `json:"input_dropout"`
	Dropout       float64 `json:"dropout"` // of each BiLSTM layer's output
	WeightDropout float64 `json:"weight_dropout"`
	HeadDropout   float64 `json:"head_dropout"`
	HideTags      float64 `json:"hide_tags"` // the share of sentences shown untagged
}

// Reads reports whether the model takes a tag column as input.
func (r *Recipe) Reads(column string) bool { return slices.Contains(r.Tags, column) }

// Validate explains the first setting that is out of range or makes no sense.
func (r *Recipe) Validate() error {
	switch {
	case !slices.Contains([]Oracle{Static, Hybrid, Dynamic}, r.Oracle):
		return fmt.Errorf("unknown oracle %q: choose static (or standard), hybrid or dynamic", r.Oracle)
	case !slices.Contains([]Loss{Likelihood, Uniform, Hinge}, r.Loss):
		return fmt.Errorf("unknown loss %q: choose likelihood, uniform or hinge", r.Loss)
	case r.System == transition.ArcStandard && r.Oracle == Dynamic:
		return errors.New("arc-standard has no constant-time dynamic oracle, because its costs are not sums over single arcs; " +
			"choose the hybrid or static oracle, or the arc-hybrid system")
	}
	for _, column := range r.Tags {
		if column != UPOS && column != XPOS && column != Feats {
			return fmt.Errorf("unknown tag column %q: choose among upos, xpos and feats", column)
		}
	}
	const widest = ops.MaxWidth
	return cmp.Or(
		within("min-count", r.MinCount, 1, 1000), within("word-size", r.WordSize, 1, widest),
		within("tag-size", r.TagSize, 1, widest), within("layers", r.Layers, 1, 8), within("units", r.Units, 1, widest),
		within("move-slots", r.MoveSlots, 3, 4), within("move-hidden", r.MoveHidden, 1, widest),
		within("label-slots", r.LabelSlots, 2, 3), within("label-hidden", r.LabelHidden, 1, widest),
		within("tag-hidden", r.TagHidden, 1, widest), within("epochs", r.Epochs, 1, 10000),
		within("batch-words", r.BatchWords, 1, 100000), within("rate", r.Rate, 1e-6, 1),
		within("beta2", r.Beta2, 0, 0.9999),
		within("weight-decay", r.WeightDecay, 0, 1), within("explore", r.Explore, 0, 1),
		within("word-dropout", r.WordDropout, 0, 100), within("input-dropout", r.InputDropout, 0, 0.9),
		within("dropout", r.Dropout, 0, 0.9), within("weight-dropout", r.WeightDropout, 0, 0.9),
		within("head-dropout", r.HeadDropout, 0, 0.9), within("hide-tags", r.HideTags, 0, 1),
	)
}

func within[T int | float64](name string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v but must be between %v and %v", name, value, least, most)
}
