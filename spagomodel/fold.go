package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// Fold returns a table of forms in which each word's row includes its affixes
// and its pretrained vector, so that such a word costs one look-up and not ten.
// The extra words, which have no rows of their own, get folded ones after the others.
func Fold(e *ops.PackedEmbedding, words *lexicon.Lexicon, extra []string) kernel.Matrix {
	const wordsAtOnce = 256
	known := words.Words.Len()
	var folded, sums, scratch kernel.Matrix
	folded.Resize(e.Forms.Rows+len(extra), e.Forms.Cols)
	copy(folded.Data[(known+len(extra))*folded.Cols:], e.Forms.Data[known*folded.Cols:])
	b := Batch{Reader: lexicon.Reader{Lexicon: words}}
	for first, end := 0, known+len(extra); first < end; first += wordsAtOnce {
		b.Inputs.Reset(min(wordsAtOnce, end-first), vectorWidth(words))
		for i := range b.Inputs.Words {
			if row := first + i; row < known {
				b.Reader.UseKey(words.Words.Key(row))
			} else {
				b.Reader.UseKey(extra[row-known])
			}
			input := &b.Inputs.Words[i]
			input.Forms = b.Reader.AppendAffixes(append(input.Forms[:0], int32(min(first+i, known))))
			b.SetVector(i, b.Reader.Vector())
		}
		e.Apply(&sums, &scratch, &b.Inputs)
		for i := range sums.Rows {
			copy(folded.Row(first+i), sums.Row(i))
		}
	}
	return folded
}
