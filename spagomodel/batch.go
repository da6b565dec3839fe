package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

// A batch is some sentences, longest first, as the networks take them.
type batch struct {
	reader    lexicon.Reader
	readsUPOS bool
	lengths   []int
	layout    ops.Layout
	inputs    ops.Inputs
}

// reset lays out sentences of b.lengths.
func (b *batch) reset() {
	b.layout.Reset(b.lengths)
	b.inputs.Reset(b.layout.Rows(), vectorWidth(b.reader.Lexicon))
}

func vectorWidth(words *lexicon.Lexicon) int {
	if words.Vectors == nil {
		return 0
	}
	return kernel.Padded(words.Vectors.Rows.Cols)
}

// setForm fills in a row's spelling and adds to stats. With folded, a known
// word's row is taken to include its affixes and its vector.
func (b *batch) setForm(row int, form string, folded bool, stats *Stats) {
	r, input := &b.reader, &b.inputs.Words[row]
	id := r.Word(form)
	input.Forms = r.AppendShape(append(input.Forms[:0], id))
	if folded && id != r.Unknown() {
		return
	}
	before := len(input.Forms)
	input.Forms = r.AppendAffixes(input.Forms)
	if !b.setVector(row, r.Vector()) && id == r.Unknown() && r.Foreign(len(input.Forms)-before) {
		stats.ForeignWords++
	}
}

func (b *batch) setVector(row int, vector int32) bool {
	if vector >= 0 {
		b.reader.Vectors.Rows.Read(b.inputs.AddVector(row), int(vector))
	}
	return vector >= 0
}

// setTags fills in a row's tags and reports whether its UPOS, if any, is known.
func (b *batch) setTags(row int, w *conllu.Word) (known bool) {
	input := &b.inputs.Words[row]
	input.Tags, known = b.reader.AppendTags(input.Tags[:0], w, b.readsUPOS)
	return known
}
