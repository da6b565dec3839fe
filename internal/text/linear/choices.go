package linear

import (
	"context"
	"math/rand/v2"
)

// Examples are choices among alternatives, each of which is a list of features.
// The zero value is empty.
type Examples struct {
	hashes       []uint32
	alternatives []alternative
	choices      []choice
	offered      int32 // the first alternative of the open choice
}

// An alternative's features are hashes[first:end].
type alternative struct {
	first, end, prior int32
	right             bool
}

// A choice is among alternatives[first:end].
type choice struct {
	first, end int32
	optional   bool // choosing none of them, which scores 0, is an alternative too
}

// None is the choice of no alternative.
const None = -1

// Offer adds an alternative to the open choice. The prior is added to its score,
// so that the weights learn only where a rule of thumb is wrong.
func (e *Examples) Offer(f *Features, prior int) { e.OfferHashes(f.hashes(), prior) }

// OfferHashes is Offer for a caller that hashes its own features. The leading bits
// of a hash choose its weight.
func (e *Examples) OfferHashes(hashes []uint32, prior int) {
	first := len(e.hashes)
	e.hashes = append(e.hashes, hashes...)
	e.alternatives = append(e.alternatives, alternative{first: int32(first), end: int32(len(e.hashes)), prior: int32(prior)})
}

// Choose closes the choice with the number of the right alternative, or None.
func (e *Examples) Choose(right int) {
	if right != None {
		e.alternatives[int(e.offered)+right].right = true
	}
	e.close(true)
}

// ChooseAny closes a choice in which one alternative must be taken, and several
// may be right. If all are right or all are wrong it teaches nothing, and is dropped.
func (e *Examples) ChooseAny(isRight func(alternative int) bool) {
	open, rights := e.alternatives[e.offered:], 0
	for i := range open {
		open[i].right = isRight(i)
		if open[i].right {
			rights++
		}
	}
	if 0 < rights && rights < len(open) {
		e.close(false)
	} else if len(open) > 0 {
		e.hashes = e.hashes[:open[0].first]
		e.alternatives = e.alternatives[:e.offered]
	}
}

func (e *Examples) close(optional bool) {
	end := int32(len(e.alternatives))
	e.choices = append(e.choices, choice{e.offered, end, optional})
	e.offered = end
}

// Answer adds a question of yes or no.
func (e *Examples) Answer(f *Features, prior int, yes bool) {
	e.Offer(f, prior)
	if yes {
		e.Choose(0)
	} else {
		e.Choose(None)
	}
}

// Size returns the number of features in all the examples.
func (e *Examples) Size() int { return len(e.hashes) }

// Learn minimises the log loss by AdaGrad. Without examples it returns s.Start.
func (e *Examples) Learn(ctx context.Context, s Settings, seed uint64) (Weights, error) {
	if len(e.choices) == 0 {
		return s.Start, ctx.Err()
	}
	l := learner{Examples: e, descent: newDescent(s, seed)}
	order := rand.New(l.random)
	for range s.Epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		order.Shuffle(len(e.choices), func(i, j int) { e.choices[i], e.choices[j] = e.choices[j], e.choices[i] })
		for _, c := range e.choices {
			l.step(c)
		}
	}
	return l.weights(), nil
}

type learner struct {
	*Examples
	descent
	odds []float32 // of each alternative of the choice in hand
}

func (l *learner) step(c choice) {
	const negligible = 0.002
	alternatives := l.alternatives[c.first:c.end]
	l.drawDropout()
	l.odds = l.odds[:0]
	var total, totalRight float32
	if c.optional {
		total = 1
	}
	for _, a := range alternatives {
		odds := exp(l.addWeights(float32(float32(a.prior)/Unit), l.hashes[a.first:a.end]))
		l.odds = append(l.odds, odds)
		total += odds
		if a.right {
			totalRight += odds
		}
	}
	for i, a := range alternatives {
		gradient := l.odds[i] / total
		if a.right {
			gradient -= l.odds[i] / totalRight
		}
		if gradient < -negligible || gradient > negligible {
			l.update(l.hashes[a.first:a.end], gradient)
		}
	}
}

// exp is near enough to math.Exp, whose last bits differ between processors.
func exp(x float32) float32 {
	const squarings, limit = 10, 60
	y := 1 + float32(max(-limit, min(limit, x))/(1<<squarings))
	for range squarings {
		y = float32(y * y)
	}
	return y
}
