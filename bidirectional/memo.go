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

type memoEntry struct {
	sentence uint64
	key      focusKey
	scores   transition.Scores
	// total is the logSum of the legal moves, or NaN until that is needed.
	total float32
}

// A focusKey is a Focus in half the room, so that a sentence's entries stay in the first cache.
type focusKey struct{ s2, s1, s0, b0 int32 }

func keyOf(c *transition.Config) focusKey {
	f := c.Focus()
	return focusKey{int32(f.S2), int32(f.S1), int32(f.S0), int32(f.B0)}
}

func (m *memo) reset(scorer transition.Scorer) {
	m.scorer = scorer
	m.sentence++
}

// at returns the entry of a configuration, valid until the next call.
func (m *memo) at(k focusKey) *memoEntry {
	// Neighbouring configurations get neighbouring entries, so a short sentence
	// touches few cache lines.
	e := &m.entries[uint(k.b0*5+k.s0*3+k.s1*2+k.s2)%uint(len(m.entries))]
	if e.sentence != m.sentence || e.key.b0 != k.b0 || e.key.s0 != k.s0 || e.key.s1 != k.s1 || e.key.s2 != k.s2 {
		e.sentence, e.key, e.total = m.sentence, k, float32(math.NaN())
		e.scores = m.scorer.Score(transition.Focus{S2: int(k.s2), S1: int(k.s1), S0: int(k.s0), B0: int(k.b0)})
	}
	return e
}

// logProbabilities returns the scores in a configuration, normalised over the legal moves.
func (m *memo) logProbabilities(k focusKey, legal transition.Moves) transition.Scores {
	if isForced(legal) {
		return transition.Scores{}
	}
	e := m.at(k)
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
