// Package spagomodel is the public face of a model: two transition parsers on
// BiLSTM networks made of spago parameters, with a tagger, a lemmatiser and a
// tokeniser. It loads one from its file and runs it.
//
// Most programs need only the module's root package.
package spagomodel

import (
	"io"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/modelfile"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A Model is a trained parser. It never changes, so goroutines may share it.
type Model struct{ parts *model.Model }

// Read loads a model from r. It reads no further than the start of a file that
// is not a model.
func Read(r io.Reader) (*Model, error) { return wrap(modelfile.Read(r)) }

// Load opens a model file that is in memory, and must not change afterwards. It
// allocates in proportion to the file's real size, whatever the file claims.
func Load(file []byte) (*Model, error) { return wrap(modelfile.Load(file)) }

func wrap(parts *model.Model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return &Model{parts}, nil
}

// Checksum returns the SHA-256 of the file that the model was loaded from, in
// hexadecimal. The first call reads the whole file.
func (m *Model) Checksum() string { return m.parts.Checksum() }

// Card returns a copy of the model's description.
func (m *Model) Card() *card.Card { return m.parts.Card.Clone() }

// Decoder returns the settings of a method that were tuned for this model.
func (m *Model) Decoder(method bidirectional.Method) bidirectional.Settings {
	return m.parts.Decoder(method)
}

// Columns returns the columns that Options.Fill can ask of the model.
func (m *Model) Columns() conllu.Columns { return m.parts.Columns() }

// Segmenter returns the model's tokeniser, or nil if it has none. Its type is
// internal to this module: use the root package to parse raw text.
func (m *Model) Segmenter() *segment.Model { return m.parts.Segmenter }
