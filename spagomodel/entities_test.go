package spagomodel

import (
	"math"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func marksOf(words []conllu.Word) string {
	var marks []string
	for _, w := range words {
		marks = append(marks, w.Entity)
	}
	return strings.Join(marks, ",")
}

// bestMarks tries every way to cut the words into entities.
func bestMarks(scores [][]float32, types []string) (marks string, best float32) {
	if len(scores) == 0 {
		return "", 0
	}
	best = float32(math.Inf(-1))
	try := func(start string, total float32, length int) {
		if rest, more := bestMarks(scores[length:], types); total+more > best {
			marks, best = start+rest, total+more
		}
	}
	try(",", scores[0][OutsideEntities], 1)
	for length := 1; length <= len(scores); length++ {
		for entityType, name := range types {
			var total float32
			for i := range length {
				total += scores[i][EntityClass(entityType, i == 0, i == length-1)]
			}
			try("B-"+name+","+strings.Repeat("I-"+name+",", length-1), total, length)
		}
	}
	return marks, best
}

func TestEntitiesAreTheBestWellFormedSequence(t *testing.T) {
	types, rng := []string{"PER", "LOC"}, toy.Rand(1)
	tagger := newEntityTagger(types)
	for range 200 {
		scores := make([][]float32, 1+rng.IntN(5))
		for i := range scores {
			for range EntityClasses(len(types)) {
				scores[i] = append(scores[i], float32(rng.NormFloat64()))
			}
		}
		words := make([]conllu.Word, len(scores))
		words[0].Entity = "I-OLD"
		tagger.mark(words, func(word int) []float32 { return scores[word] })
		if want, _ := bestMarks(scores, types); marksOf(words)+"," != want {
			t.Fatalf("%s, want %s", marksOf(words), want)
		}
	}
}

func TestEntitiesStayWellFormedWhereWordsWereSplitOrLeftOut(t *testing.T) {
	for _, test := range []struct {
		parsed  string
		sources []int
		want    string
	}{
		{"B-LOC,I-LOC,", []int{0, 2, 4}, "B-LOC,I-LOC,I-LOC,,"},
		{",B-PER,I-PER", []int{0, 0, 1}, "B-PER,I-PER"},
		{"B-PER,B-ORG,I-ORG", []int{0, 0, 1}, "B-PER,B-ORG"},
	} {
		var parsed []conllu.Word
		for mark := range strings.SplitSeq(test.parsed, ",") {
			parsed = append(parsed, conllu.Word{Entity: mark})
		}
		original := make([]conllu.Word, test.sources[len(test.sources)-1]+1)
		original[len(original)-1].Entity = "I-OLD"
		copyEntities(original, parsed, test.sources)
		if marksOf(original) != test.want {
			t.Errorf("%s from %v: %s, want %s", test.parsed, test.sources, marksOf(original), test.want)
		}
	}
}
