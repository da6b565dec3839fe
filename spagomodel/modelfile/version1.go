package modelfile

// This file is frozen: version 1 is no longer written, and what it reads must
// parse as it always has.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

var version1Spelling = spelling.Rules{Version: 1, LongestPrefix: 3, LongestSuffix: 4, LongestShape: 5}

// readVersion1 gives the weights, which the file knows only by their order, the
// names that version 2 has for them.
func readVersion1(file []byte) (*spagomodel.Model, error) {
	body, stored := file[:len(file)-sha256.Size], file[len(file)-sha256.Size:]
	if sum := sha256.Sum256(body); !bytes.Equal(sum[:], stored) {
		return nil, errChecksum
	}
	f, m := &version1{cursor: cursor{rest: body[preambleSize:]}}, &spagomodel.Model{}
	if err := json.Unmarshal(f.sized(), &m.Card); err != nil {
		return nil, err
	}
	m.Card.Spelling = version1Spelling
	if err := m.Card.Validate(); err != nil {
		return nil, err
	}
	m.Lexicon = &lexicon.Lexicon{Rules: version1Spelling, Words: f.keys(), Spellings: f.keys(), Tags: f.keys()}
	if v := m.Card.Vectors; v != nil {
		if v.Size < 1 || v.Size > lexicon.MaxVectorSize {
			return nil, fmt.Errorf("vectors of size %d", v.Size)
		}
		words := f.keys()
		f.tensor("vectors", words.Len(), v.Size, Int8)
		m.Lexicon.Vectors = &lexicon.Vectors{Words: words, Rows: f.sections.table("vectors", words.Len(), v.Size)}
	}
	f.network("network0.", m)
	f.network("network1.", m)
	f.linear("confidence.hidden", 32, 16)
	f.tensor("confidence.hidden.extra", 1, 16, Float16)
	f.linear("confidence.output", 16, 16)
	if err := f.finish(); err != nil {
		return nil, err
	}
	return m, f.sections.build(m, false)
}

type version1 struct {
	cursor
	sections Sections
}

func (f *version1) keys() keys.Table {
	lines := string(f.sized())
	// Each key has a row of 5 bytes or more further on.
	if strings.Count(lines, "\n") > len(f.rest)/5 {
		f.err = errShort
		return keys.Table{}
	}
	list := strings.Split(lines, "\n")
	return keys.New(list[:len(list)-1])
}

func (f *version1) tensor(name string, rows, cols int, e Encoding) {
	f.sections.addEncoded(name, rows, cols, e, f.take(e.size(rows, cols)))
}

func (f *version1) linear(name string, in, out int) {
	f.tensor(name+".weights", in, out, Float16)
	f.tensor(name+".bias", 1, out, Float16)
}

func (f *version1) network(prefix string, m *spagomodel.Model) {
	r, classes, padded := &m.Card.Recipe, &m.Card.Classes, kernel.Padded
	f.tensor(prefix+"forms", m.Lexicon.FormRows(), padded(r.WordSize), Int8)
	f.tensor(prefix+"tags", m.Lexicon.TagRows(), padded(r.TagSize), Int8)
	if v := m.Card.Vectors; v != nil {
		f.linear(prefix+"pretrained", padded(v.Size), padded(r.WordSize))
	}
	in, units := padded(r.WordSize)+padded(r.TagSize), padded(r.Units)
	for layer := range r.Layers {
		for _, direction := range []string{"forward", "backward"} {
			name := fmt.Sprint(prefix, "layer", layer, ".", direction)
			f.linear(name, in, 4*units)
			f.tensor(name+".recurrent", units, 4*units, Float16)
		}
		in = 2 * units
	}
	moves, labels, tags := padded(r.MoveHidden), padded(r.LabelHidden), padded(r.TagHidden)
	width := r.MoveSlots*moves + r.LabelSlots*labels + tags
	f.linear(prefix+"projection", in, width)
	f.tensor(prefix+"projection.extra", 2, width, Float16)
	f.linear(prefix+"moves0", moves, 16)
	f.linear(prefix+"labels", labels, padded(len(classes.Deprels)+1+len(classes.Lifts)))

	// The tagger had outputs for XPOS after those for UPOS, which only training used.
	stored, kept := padded(max(len(classes.UPOS)+len(classes.XPOS), 1)), padded(max(len(classes.UPOS), 1))
	leadingColumns := func(name string, rows int) {
		var data []byte
		for range rows {
			data = append(data, f.take(2*kept)...)
			f.take(2 * (stored - kept))
		}
		f.sections.addEncoded(name, rows, kept, Float16, data)
	}
	leadingColumns(prefix+"upos.weights", tags)
	leadingColumns(prefix+"upos.bias", 1)
}
