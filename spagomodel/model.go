// Package spagomodel is the parser's network: two BiLSTM transition parsers as
// spago models, the file that holds them, and the code that runs and trains them.
//
// Most programs need only the module's root package. Trainer takes internal
// types and is for the conllu-parse command alone.
package spagomodel

import (
	"slices"
	"sync"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/annotate/confidence"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
)

// The directions, as indices.
const (
	leftToRight = iota
	rightToLeft
	directions
)

// A Model is a trained parser. It never changes, so goroutines may share it.
type Model struct {
	card       card.Card
	checksum   string
	lexicon    *lexicon.Lexicon
	networks   [directions]*network
	calibrator *confidence.Calibrator
	packed     [directions]func() *packedNetwork
}

// prepare arranges for each direction to be packed when it is first used.
func (m *Model) prepare() *Model {
	for d, n := range m.networks {
		m.packed[d] = sync.OnceValue(func() *packedNetwork { return pack(n, m.lexicon) })
	}
	return m
}

// Checksum returns the SHA-256 of the file that the model was loaded from, in
// hexadecimal.
func (m *Model) Checksum() string { return m.checksum }

// Card returns the model's description, for the conllu-parse command. It must
// not be modified.
func (m *Model) Card() *card.Card { return &m.card }

// Decoder returns the settings of a method that were tuned for this model.
func (m *Model) Decoder(method bidirectional.Method) bidirectional.Settings {
	if i := slices.IndexFunc(m.card.Decoders, func(s bidirectional.Settings) bool { return s.Method == method }); i >= 0 {
		return m.card.Decoders[i]
	}
	return bidirectional.Settings{Method: method, Rounds: 1}
}
