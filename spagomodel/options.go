package spagomodel

import (
	"errors"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
)

// Options say how a Parser works.
type Options struct {
	Decoder    bidirectional.Settings // usually from Model.Decoder
	Confidence bool                   // set each word's Confidence
	Entities   bool                   // set each word's Entity; the model's card must list types of entity
	Stock      bool                   // use spago's own layers, the slow reference
	// Fill names the columns whose empty cells are predicted, if the model can.
	Fill conllu.Columns
}

// Validate reports options that are out of range or do not go together.
func (o Options) Validate() error {
	if o.Confidence && len(o.directions()) < Directions {
		return errors.New("confidence comes from comparing the two directions, so it needs a joint decoder, not l2r or r2l")
	}
	return o.Decoder.Validate()
}

func (o Options) directions() []int {
	switch o.Decoder.Method {
	case bidirectional.L2R:
		return []int{LeftToRight}
	case bidirectional.R2L:
		return []int{RightToLeft}
	}
	return []int{LeftToRight, RightToLeft}
}
