package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// A Batch is some sentences, longest first, as the networks take them.
type Batch struct {
	Reader  lexicon.Reader
	Lengths []int
	Layout  ops.Layout
	// In training, Inputs has a word for each row. In parsing, rows that are alike share
	// one, and inputOf has the index of each row's.
	Inputs  ops.Inputs
	inputOf []int32
}

// Reset lays out sentences of b.Lengths, with an input for each row.
func (b *Batch) Reset() {
	b.Layout.Reset(b.Lengths)
	b.Inputs.Reset(b.Layout.Rows(), vectorWidth(b.Reader.Lexicon))
}

func vectorWidth(words *lexicon.Lexicon) int {
	if words.Vectors == nil {
		return 0
	}
	return kernel.Padded(words.Vectors.Rows.Cols)
}

// SetVector gives a row a pretrained vector, unless that is -1.
func (b *Batch) SetVector(row int, vector int32) {
	if vector >= 0 {
		b.Reader.Vectors.Rows.Read(b.Inputs.AddVector(row), int(vector))
	}
}
