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
	focus    transition.Focus
	scores   transition.Scores
	// total is the logSum of the legal moves, or NaN until that is needed.
	total float32
}

func (m *memo) reset(scorer transition.Scorer) {
	m.scorer = scorer
	m.sentence++
}

// at returns the entry of a configuration, valid until the next call.
func (m *memo) at(f transition.Focus) *memoEntry {
	// Neighbouring configurations get neighbouring entries, so a short sentence
	// touches few cache lines.
	e := &m.entries[uint(f.B0*5+f.S0*3+f.S1*2+f.S2)%uint(len(m.entries))]
	if e.sentence != m.sentence || e.focus != f {
		e.sentence, e.focus, e.total = m.sentence, f, float32(math.NaN())
		e.scores = m.scorer.Score(f)
	}
	return e
}

// normalise turns a copy of the entry's scores into log-probabilities over the legal moves.
func (e *memoEntry) normalise(scores *transition.Scores, legal transition.Moves) {
	if math.IsNaN(float64(e.total)) {
		e.total = logSum(&e.scores, legal)
	}
	scores[0] -= e.total
	scores[1] -= e.total
	scores[2] -= e.total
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
