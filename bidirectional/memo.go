package bidirectional

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A memo remembers one sentence's scores between rounds, which mostly revisit
// the same configurations. A collision costs only a second call of the scorer.
type memo struct {
	scorer   transition.Scorer
	sentence uint64
	entries  [512]memoEntry
}

type memoEntry struct {
	sentence uint64
	focus    transition.Focus
	scores   transition.Scores
}

func (m *memo) reset(scorer transition.Scorer) {
	m.scorer = scorer
	m.sentence++
}

// logProbabilities returns the scores in c, normalised over the legal moves.
func (m *memo) logProbabilities(c *transition.Config, legal transition.Moves) transition.Scores {
	if legal&(legal-1) == 0 {
		return transition.Scores{}
	}
	focus := c.Focus()
	// Neighbouring configurations get neighbouring entries, so a short sentence
	// touches few cache lines.
	entry := &m.entries[uint(focus.B0*5+focus.S0*3+focus.S1*2+focus.S2)%uint(len(m.entries))]
	if entry.sentence != m.sentence || entry.focus != focus {
		entry.sentence, entry.focus, entry.scores = m.sentence, focus, normalised(m.scorer.Score(focus), legal)
	}
	return entry.scores
}

func normalised(scores transition.Scores, legal transition.Moves) transition.Scores {
	total := logSum(&scores, legal)
	return transition.Scores{scores[0] - total, scores[1] - total, scores[2] - total}
}

// negligible is the gap in score past which a move's probability, under 0.001,
// is not worth an exponential.
const negligible = 7

// logSum returns the logarithm of the summed exponentials of a set's scores.
func logSum(scores *transition.Scores, among transition.Moves) float32 {
	best, rest := scores.Best(among), 0.0
	for m := transition.Shift; m <= transition.Right; m++ {
		if gap := scores[best] - scores[m]; gap < negligible && m != best && among.Has(m) {
			rest += math.Exp(float64(-gap))
		}
	}
	if rest == 0 {
		return scores[best]
	}
	return scores[best] + float32(math.Log(1+rest))
}
