package bidirectional

import (
	"math"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

func TestNormalisedScoresAreASoftmaxOverTheLegalMoves(t *testing.T) {
	for seed := range uint64(200) {
		scores, legal := noise{seed, 12}.Score(transition.Focus{}), transition.Moves(1+seed%7)
		total := 0.0
		for m, score := range scores {
			if legal.Has(transition.Move(m)) {
				total += math.Exp(float64(score))
			}
		}
		entry, normalised := memoEntry{scores: scores, total: float32(math.NaN())}, scores
		entry.normalise(&normalised, legal)
		for m, got := range normalised {
			if want := float64(scores[m]) - math.Log(total); math.Abs(float64(got)-want) > 0.002 {
				t.Fatalf("move %d of %v among %b: %g, want %g", m, scores, legal, got, want)
			}
		}
	}
}
