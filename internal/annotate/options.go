package annotate

import (
	"errors"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model"
)

// Options and Stats have the fields of their namesakes in spagomodel, which explains them.
type (
	Options struct {
		Decoder    bidirectional.Settings
		Confidence bool
		Stock      bool
		Fill       conllu.Columns
	}
	Stats struct {
		Sentences, Words                        int
		AgreedHeads, AgreedSentences, Converged int
		ForeignWords, UnknownUPOS, Untagged     int
		PlaceholderUPOS, CommonWords            int
	}
)

// Validate reports options that are out of range or do not go together.
func (o Options) Validate() error {
	if o.Confidence && len(o.directions()) < model.Directions {
		return errors.New("confidence comes from comparing the two directions, so it needs a joint decoder, not l2r or r2l")
	}
	return o.Decoder.Validate()
}

func (o Options) directions() []int {
	switch o.Decoder.Method {
	case bidirectional.L2R:
		return []int{model.LeftToRight}
	case bidirectional.R2L:
		return []int{model.RightToLeft}
	}
	return []int{model.LeftToRight, model.RightToLeft}
}
