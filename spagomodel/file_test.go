package spagomodel

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFormatVersion1OpensWhole(t *testing.T) {
	m := must(Read(bytes.NewReader(v1)))
	if c := m.Card(); c.Licence != "MIT" || c.Vectors.Words != 3 || len(c.Decoders) != 3 || len(c.DevScores) != 3 || len(c.Classes.Lifts) != 1 {
		t.Errorf("card: %+v", c)
	}
	gold, sentences := toy.Sentences(99, 30), toy.Sentences(99, 30)
	for _, words := range sentences {
		for i, w := range words {
			words[i] = conllu.Word{Form: w.Form}
		}
	}
	for s, words := range parsed(m, Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}, sentences) {
		for i, got := range words {
			if want := gold[s][i]; got.Head != want.Head || got.Deprel != want.Deprel || got.UPOS != want.UPOS || got.Confidence < 0.9 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

// v2.model learned the toy grammar with every column, and must never be made again.
func TestFormatVersion2OpensWhole(t *testing.T) {
	m := must(Load(must(os.ReadFile("testdata/v2.model"))))
	if c := m.Card(); len(c.Decoders) != 3 || len(c.DevScores) != 3 || len(c.Rules) == 0 || len(c.Classes.Lifts) != 1 {
		t.Errorf("card: %+v", c)
	}
	if got := m.Segmenter().NewSegmenter().Expand("pilot's"); !slices.Equal(got, []string{"pilot", "'s"}) {
		t.Errorf("expanded to %q", got)
	}
	gold := toy.Inflect(99, toy.Sentences(99, 30))
	for s, words := range parsed(m, Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true, Fill: m.Columns()}, toy.Forms(gold)) {
		for i, got := range words {
			want := gold[s][i]
			if want.Confidence = got.Confidence; got != want || got.Confidence < 0.9 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestCardIsACopy(t *testing.T) {
	m := must(Load(v1))
	c := m.Card()
	c.Classes.Deprels[0], c.Recipe.Tags[0], c.Decoders[0].Rounds, c.Vectors.Words = "x", "x", 99, 99
	if !reflect.DeepEqual(m.Card(), must(Load(v1)).Card()) {
		t.Error("changing the card changed the model")
	}
}

func TestTheDeprecatedTrainerStillMakesAModel(t *testing.T) {
	c := *must(Load(v1)).Card()
	c.Recipe.Epochs, c.Recipe.BatchWords, c.Recipe.Rate = 16, 40, 0.03
	gold := toy.Sentences(1, 60)
	trainer := must(NewTrainer(c, gold, nil))
	for direction := range 2 {
		for epoch := 1; epoch <= c.Recipe.Epochs; epoch++ {
			must(trainer.Epoch(t.Context(), direction, epoch))
		}
		trainer.Keep(direction)
	}
	draft := must(trainer.Draft())
	draft.Card().Licence = "CC0"
	if err := draft.Calibrate(toy.Forms(gold), gold); err != nil {
		t.Fatal(err)
	}
	m := must(Load(must(draft.File())))
	got := parsed(m, Options{Decoder: m.Decoder(bidirectional.DO)}, toy.Forms(gold[:1]))
	if m.Card().Licence != "CC0" || !slices.Equal(toy.TreeOf(got[0]), toy.TreeOf(gold[0])) {
		t.Errorf("licence %q, words %+v", m.Card().Licence, got)
	}
}
