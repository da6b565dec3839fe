// Package spagomodel holds a model's spago networks and the parser that runs them.
// Its subpackages have the model's other parts, and its file.
//
// Programs should use the module's root package: these names may change.
package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// The directions of parsing, as indices.
const (
	LeftToRight = iota
	RightToLeft
	Directions
)

// A Model does not change once it is loaded, so goroutines may share it.
type Model struct {
	Card    card.Card
	Lexicon *lexicon.Lexicon
	// Bundles lists the pairs of XPOS and FEATS that go with each UPOS of the card,
	// or with none if it has none. It is empty unless one of the two is predicted.
	Bundles    [][]Bundle
	Networks   []*Network // as Recipe.Networks lists them
	Calibrator *Calibrator
	Segmenter  *segment.Model  // may be nil
	Lemmas     *lemma.Model    // may be nil
	Enhanced   *enhanced.Model // may be nil

	// Checksum returns the SHA-256 of the model's file in hexadecimal. It is nil
	// for a model that is not from a file.
	Checksum func() string
}

// A Bundle is what is predicted of a word's morphology once its UPOS is chosen.
type Bundle struct{ XPOS, Feats string }

// Columns returns those of the optional columns that the model predicts.
func (m *Model) Columns() conllu.Columns {
	var columns conllu.Columns
	if m.Lemmas != nil {
		columns = conllu.Lemma
	}
	for _, bundles := range m.Bundles {
		for _, b := range bundles {
			if b.XPOS != "" {
				columns |= conllu.XPOS
			}
			if b.Feats != "" {
				columns |= conllu.Feats
			}
		}
	}
	return columns
}

// Decoder returns the settings of a method that were tuned for this model.
func (m *Model) Decoder(method bidirectional.Method) bidirectional.Settings {
	if method == bidirectional.Best {
		method = m.Card.DefaultDecoder()
	}
	if i := slices.IndexFunc(m.Card.Decoders, func(s bidirectional.Settings) bool { return s.Method == method }); i >= 0 {
		return m.Card.Decoders[i]
	}
	return bidirectional.Settings{Method: method, Rounds: 1}
}
