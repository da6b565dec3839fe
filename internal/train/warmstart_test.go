package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// manyVectors has two words of the toy grammar, and thirty that it lacks.
func manyVectors(lexicon.Counts) (*lexicon.Vectors, error) {
	rng := rand.New(rand.NewPCG(1, 1))
	text := "goat 1 2 3\nferry -1 0 2\n"
	for i := range 30 {
		text += fmt.Sprintln(fmt.Sprint("rare", i), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64())
	}
	return lexicon.ReadVectors(strings.NewReader(text), "vectors", 99, nil)
}

func formRow(m *spagomodel.Model, key string) []float32 {
	row := make([]float32, 16)
	m.Networks[0].Embedding.Stored.Read(row, m.Lexicon.Words.Find(key))
	return row
}

func tagRow(m *spagomodel.Model, key string) []float32 {
	tags := ops.Values(m.Networks[0].Embedding.Tags)
	return tags.Row(m.Lexicon.Tags.Find(key))
}

// compareRows allows for the rounding in a model file.
func compareRows(t *testing.T, key string, got, want []float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.05 }) {
		t.Errorf("%s is %v, but was %v", key, got, want)
	}
}

func TestAWarmStartBeginsAsItsModelThoughItsListsAreInAnotherOrder(t *testing.T) {
	job := newJob(t, quickRecipe(), withEntities(sentences(1, 80)), sentences(2, 5))
	job.Vectors = manyVectors
	base := trained(t, job)

	// With people as the commoner type, the types change places too.
	people := withEntities(sentences(3, 60))
	changed(people[5:], func(w *conllu.Word) {
		if strings.HasSuffix(w.Entity, "LOC") {
			w.Entity = ""
		}
	})
	job = newJob(t, quickRecipe(), people, sentences(2, 5))
	job.Vectors, job.WarmStart = manyVectors, base
	trainer := must(job.prepare())
	if trainer.learners[0].anchor != nil {
		t.Error("the weights are anchored")
	}
	start := must(trainer.draft())
	if slices.Equal(start.Lexicon.Tags.Keys(), base.Lexicon.Tags.Keys()) || slices.Equal(start.Card.Classes.Entities, base.Card.Classes.Entities) {
		t.Fatalf("the lists are in the same order, such as %v", start.Card.Classes.Entities)
	}
	for _, key := range base.Lexicon.Words.Keys() {
		if start.Lexicon.Words.Find(key) < 0 {
			continue
		}
		compareRows(t, key, formRow(start, key), formRow(base, key))
	}
	for _, key := range start.Lexicon.Tags.Keys() {
		compareRows(t, key, tagRow(start, key), tagRow(base, key))
	}
	test := sentences(4, 30)
	got, want := parse(start, bidirectional.L2R, test), parse(base, bidirectional.L2R, test)
	if agreement := leastRight(score.CompareWords(want, got), score.LAS, score.UPOS, score.XPOS); agreement < 98 {
		t.Errorf("the two agree on %.0f%%", agreement)
	}
	for i := range got {
		if !slices.EqualFunc(got[i], want[i], func(a, b conllu.Word) bool { return a.Entity == b.Entity }) {
			t.Errorf("the entities of sentence %d differ", i)
		}
	}
}
