package spagomodel_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

func TestFormatVersion1OpensWhole(t *testing.T) {
	m := must(modelfile.Read(bytes.NewReader(v1)))
	if c := m.Card; c.Licence != "MIT" || c.Vectors.Words != 3 || len(c.Decoders) != 3 || len(c.DevScores) != 3 || len(c.Classes.Lifts) != 1 {
		t.Errorf("card: %+v", c)
	}
	gold, sentences := toy.Sentences(99, 30), toy.Sentences(99, 30)
	for _, words := range sentences {
		for i, w := range words {
			words[i] = conllu.Word{Form: w.Form}
		}
	}
	for s, words := range parsed(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}, sentences) {
		for i, got := range words {
			if want := gold[s][i]; got.Head != want.Head || got.Deprel != want.Deprel || got.UPOS != want.UPOS || got.Confidence < 0.9 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

// v2.model learned the toy grammar with every column, and must never be made again.
func TestFormatVersion2OpensWhole(t *testing.T) {
	m := must(modelfile.Load(must(os.ReadFile("testdata/v2.model"))))
	if c := m.Card; len(c.Decoders) != 3 || len(c.DevScores) != 3 || len(c.Rules) == 0 || len(c.Classes.Lifts) != 1 {
		t.Errorf("card: %+v", c)
	}
	if got := m.Segmenter.NewSegmenter().Expand("pilot's"); !slices.Equal(got, []string{"pilot", "'s"}) {
		t.Errorf("expanded to %q", got)
	}
	gold := toy.Inflect(99, toy.Sentences(99, 30))
	for s, words := range parsed(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true, Fill: m.Columns()}, toy.Forms(gold)) {
		for i, got := range words {
			want := gold[s][i]
			want.Confidence = got.Confidence
			if got != want || got.Confidence < 0.9 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}
