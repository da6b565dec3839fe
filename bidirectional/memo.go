package bidirectional

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/portable"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// A memo remembers one sentence's scores between rounds, which mostly revisit
// the same configurations. A collision costs only a second call of the scorer.
type memo struct {
	scorer   transition.Scorer
	sentence uint64
	entries  [512]memoEntry
}

// A memoEntry is small enough for a sentence's to stay in the first cache.
type memoEntry struct {
	sentence uint64
	focus    [4]int32
	scores   transition.Scores
	// total is the logSum of the legal moves, or NaN until that is needed.
	total float32
}

func (m *memo) reset(scorer transition.Scorer) {
	m.scorer = scorer
	m.sentence++
}

// at returns the entry of a configuration, valid until the next call.
func (m *memo) at(c *transition.Config) *memoEntry {
	f := c.Focus()
	focus := [4]int32{int32(f.S2), int32(f.S1), int32(f.S0), int32(f.B0)}
	// Neighbouring configurations get neighbouring entries, so a short sentence
	// touches few cache lines.
	entry := &m.entries[uint(f.B0*5+f.S0*3+f.S1*2+f.S2)%uint(len(m.entries))]
	if entry.sentence != m.sentence || entry.focus != focus {
		entry.sentence, entry.focus, entry.total = m.sentence, focus, float32(math.NaN())
		entry.scores = m.scorer.Score(f)
	}
	return entry
}

// logProbabilities returns the scores in c, normalised over the legal moves.
func (m *memo) logProbabilities(c *transition.Config, legal transition.Moves) transition.Scores {
	if isForced(legal) {
		return transition.Scores{}
	}
	e := m.at(c)
	if math.IsNaN(float64(e.total)) {
		e.total = logSum(&e.scores, legal)
	}
	return transition.Scores{e.scores[0] - e.total, e.scores[1] - e.total, e.scores[2] - e.total}
}

// isForced reports whether there is no choice of move.
func isForced(legal transition.Moves) bool { return legal&(legal-1) == 0 }

// negligible is the gap in score past which a move's probability, under 0.001,
// is not worth an exponential.
const negligible = 7

// logSum returns the logarithm of the summed exponentials of a set's scores.
func logSum(scores *transition.Scores, among transition.Moves) float32 {
	best, rest := scores.Best(among), 0.0
	for m := transition.Shift; m <= transition.Right; m++ {
		if gap := scores[best] - scores[m]; gap < negligible && m != best && among.Has(m) {
			rest += portable.Exp(float64(-gap))
		}
	}
	if rest == 0 {
		return scores[best]
	}
	return scores[best] + float32(portable.Log(1+rest))
}
