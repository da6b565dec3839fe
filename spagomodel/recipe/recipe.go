// Package recipe holds everything that decides what a training run makes.
package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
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

// The columns that a model can read or predict.
const (
	UPOS  = "upos"
	XPOS  = "xpos"
	Feats = "feats"
	// Tokens is no column, but stands for the tokeniser in Recipe.FirstOnly.
	Tokens = "tokens"
	Lemma  = "lemma"
)

// MaxWidth is the most units that any layer may have.
const MaxWidth = 2048

// A Recipe is stored in the model file under these JSON names.
type Recipe struct {
	Preset string            `json:"preset"`
	System transition.System `json:"system"`
	Oracle Oracle            `json:"oracle"`
	Loss   Loss              `json:"loss"`

	Tags     []string `json:"tags"`
	Affixes  bool     `json:"affixes"`             // prefixes, suffixes and shape
	MinCount int      `json:"min_count"`           // of a word that gets its own vector
	MaxWords int      `json:"max_words,omitempty"` // the most such words; 0 for no limit

	Predicts []string `json:"predicts,omitempty"` // among lemma, xpos and feats, where the treebank has them
	Segments bool     `json:"segments,omitempty"` // learn to split raw text
	Rules    bool     `json:"rules,omitempty"`    // keep to the rules of UD that the treebank obeys

	// FirstOnly names those of xpos, feats and tokens that only the first training file teaches.
	FirstOnly []string `json:"first_only,omitempty"`
	// EntityWeight multiplies the loss of named entities. At 0 they are not learned.
	EntityWeight float64 `json:"entity_weight,omitempty"`
	// IgnoreTreebankMarks leaves the entities to the model-labelled data alone.
	IgnoreTreebankMarks bool `json:"ignore_treebank_marks,omitempty"`
	// SkipRelations leaves out the training sentences that have one of these relations.
	SkipRelations []string `json:"skip_relations,omitempty"`

	SharedTrunk  bool `json:"shared_trunk,omitempty"`  // one network under both directions' classifiers
	OneDirection bool `json:"one_direction,omitempty"` // left to right alone
	Distances    bool `json:"distances,omitempty"`     // the classifiers see how far apart their words are
	EightBit     bool `json:"eight_bit,omitempty"`     // weights are saved and multiplied as bytes
	FourBit      bool `json:"four_bit,omitempty"`      // word vectors are saved at half a byte a value
	// VectorBytes, unless 0, is what the vector of a rare word or affix is saved in, by product quantisation.
	VectorBytes int `json:"vector_bytes,omitempty"`

	WordSize    int  `json:"word_size"`
	TagSize     int  `json:"tag_size"`
	Layers      int  `json:"layers"`
	Units       int  `json:"units"`               // of each LSTM
	OwnUnits    int  `json:"own_units,omitempty"` // of each top LSTM in a shared trunk, that only one direction reads
	Residual    bool `json:"residual"`            // each layer after the first adds its input to its output
	MoveSlots   int  `json:"move_slots"`          // s1, s0 and b0; with 4, s2 too
	MoveHidden  int  `json:"move_hidden"`         // the move classifier's hidden layer
	LabelSlots  int  `json:"label_slots"`         // head and dependent; with 3, b0 too
	LabelHidden int  `json:"label_hidden"`        // the label classifier's hidden layer
	TagHidden   int  `json:"tag_hidden"`          // the tagger's hidden layer

	Seed        uint64  `json:"seed"`
	Epochs      int     `json:"epochs"`
	BatchWords  int     `json:"batch_words"`
	Rate        float64 `json:"rate"`                  // warms up, then falls linearly to 0
	SteadyRate  bool    `json:"steady_rate,omitempty"` // or stays as it is
	Beta2       float64 `json:"beta2"`
	WeightDecay float64 `json:"weight_decay"`
	Explore     float64 `json:"explore"` // the chance of following the parser's own move
	Rounded     bool    `json:"rounded"` // products take 16-bit factors where that is faster
	// PathLabels teaches each label from the configuration in which training made
	// its arc, and not from that of the static oracle.
	PathLabels bool `json:"path_labels,omitempty"`

	// MaxRounds is the most rounds of joint decoding that dev may choose, or 0 for no limit.
	MaxRounds int `json:"max_rounds,omitempty"`

	// With model-labelled data, the treebank is repeated to make up TreebankShare
	// of an epoch, and FinalEpochs on it alone follow the others.
	TreebankShare float64 `json:"treebank_share,omitempty"`
	FinalEpochs   int     `json:"final_epochs,omitempty"`
	SoftTargets   bool    `json:"soft_targets,omitempty"` // learn the labelling model's runners-up too
	// Anchor is the share that the earlier weights keep after the final epochs, or
	// after fine-tuning.
	Anchor float64 `json:"anchor,omitempty"`

	WordDropout   float64 `json:"word_dropout"` // α: a word seen n times is hidden with chance α/(α+n)
	InputDropout  float64 `json:"input_dropout"`
	Dropout       float64 `json:"dropout"` // of each BiLSTM layer's output
	WeightDropout float64 `json:"weight_dropout"`
	HeadDropout   float64 `json:"head_dropout"`
	HideTags      float64 `json:"hide_tags"`            // the share of sentences shown untagged
	HideForms     float64 `json:"hide_forms,omitempty"` // the share of tagged words shown by their tags alone
	Variants      float64 `json:"variants,omitempty"`   // the share shown in capitals, as headlines and so on
}

// Reads reports whether the model takes a tag column as input.
func (r *Recipe) Reads(column string) bool { return slices.Contains(r.Tags, column) }

// Networks returns, for each network, the directions that it parses in: 0 for
// left to right and 1 for right to left.
func (r *Recipe) Networks() [][]int {
	switch {
	case r.OneDirection:
		return [][]int{{0}}
	case r.SharedTrunk:
		return [][]int{{0, 1}}
	}
	return [][]int{{0}, {1}}
}

// SameShape reports whether networks of the two recipes can have each other's weights.
func (r *Recipe) SameShape(other *Recipe) bool {
	sizes := func(r *Recipe) []int {
		return []int{r.WordSize, r.TagSize, r.Layers, r.Units, r.OwnUnits, r.MoveSlots, r.MoveHidden, r.LabelSlots, r.LabelHidden, r.TagHidden}
	}
	parts := func(r *Recipe) []bool {
		return []bool{r.Residual, r.SharedTrunk, r.OneDirection, r.Distances}
	}
	return r.System == other.System && slices.Equal(r.Tags, other.Tags) && slices.Equal(sizes(r), sizes(other)) && slices.Equal(parts(r), parts(other))
}

// CanStartFrom reports whether r has the shape of other's lowest layers and of its classifiers.
func (r *Recipe) CanStartFrom(other *Recipe) bool {
	lowest := *other
	lowest.Layers = min(r.Layers, other.Layers)
	return r.SameShape(&lowest)
}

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
	case r.VectorBytes != 0 && (r.VectorBytes < 2 || r.VectorBytes > r.WordSize):
		return fmt.Errorf("vector-bytes is %d but must be 0, or between 2 and the word size", r.VectorBytes)
	case r.Distances && r.MoveSlots > 3:
		return errors.New("distances take the place of a fourth slot")
	case r.PathLabels && r.Oracle == Dynamic:
		return errors.New("labels can be learned on the path only if it leads to the gold tree; choose the hybrid or static oracle")
	}
	for _, column := range r.Predicts {
		if column != Lemma && column != XPOS && column != Feats {
			return fmt.Errorf("unknown column %q: choose among lemma, xpos and feats", column)
		}
	}
	for _, column := range r.FirstOnly {
		if column != XPOS && column != Feats && column != Tokens {
			return fmt.Errorf("unknown column %q for the first file alone: choose among xpos, feats and tokens", column)
		}
	}
	for _, column := range r.Tags {
		if column != UPOS && column != XPOS && column != Feats {
			return fmt.Errorf("unknown tag column %q: choose among upos, xpos and feats", column)
		}
	}
	return cmp.Or(
		within("min-count", r.MinCount, 1, 1000), within("word-size", r.WordSize, 1, MaxWidth),
		within("tag-size", r.TagSize, 1, MaxWidth), within("layers", r.Layers, 1, 8), within("units", r.Units, 1, MaxWidth),
		within("move-slots", r.MoveSlots, 3, 4), within("move-hidden", r.MoveHidden, 1, MaxWidth),
		within("label-slots", r.LabelSlots, 2, 3), within("label-hidden", r.LabelHidden, 1, MaxWidth),
		within("tag-hidden", r.TagHidden, 1, MaxWidth), within("epochs", r.Epochs, 1, 10000),
		within("batch-words", r.BatchWords, 1, 100000), within("rate", r.Rate, 1e-6, 1),
		within("beta2", r.Beta2, 0, 0.9999),
		within("weight-decay", r.WeightDecay, 0, 1), within("explore", r.Explore, 0, 1),
		within("word-dropout", r.WordDropout, 0, 100), within("input-dropout", r.InputDropout, 0, 0.9),
		within("dropout", r.Dropout, 0, 0.9), within("weight-dropout", r.WeightDropout, 0, 0.9),
		within("head-dropout", r.HeadDropout, 0, 0.9), within("hide-tags", r.HideTags, 0, 1),
		within("max-words", r.MaxWords, 0, 1<<24), within("treebank-share", r.TreebankShare, 0, 0.9),
		within("final-epochs", r.FinalEpochs, 0, 10000), within("anchor", r.Anchor, 0, 1), within("variants", r.Variants, 0, 1),
		within("hide-forms", r.HideForms, 0, 0.9), within("max-rounds", r.MaxRounds, 0, 1000),
		within("own-units", r.OwnUnits, 0, MaxWidth), within("entity-weight", r.EntityWeight, 0, 100),
	)
}

func within[T int | float64](name string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v but must be between %v and %v", name, value, least, most)
}
