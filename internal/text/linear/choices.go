package linear

import (
	"context"
	"math/rand/v2"
)

// Examples are choices between doing nothing, which scores 0, and some
// alternatives. The zero value is empty.
type Examples struct {
	hashes       []uint32
	alternatives []alternative
	choices      []choice
	offered      int32 // the first alternative of the open choice
}

type alternative struct{ first, end, prior int32 }

type choice struct{ first, end, right int32 }

// None is the choice of no alternative.
const None = -1

// Offer adds an alternative to the open choice. The prior is added to its score,
// so that the weights learn only where a rule of thumb is wrong.
func (e *Examples) Offer(f *Features, prior int) {
	first := len(e.hashes)
	e.hashes = append(e.hashes, f.hashes()...)
	e.alternatives = append(e.alternatives, alternative{int32(first), int32(len(e.hashes)), int32(prior)})
}

// Choose closes the choice with the number of the right alternative, or None.
func (e *Examples) Choose(right int) {
	end := int32(len(e.alternatives))
	e.choices = append(e.choices, choice{e.offered, end, int32(right)})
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

// Learn minimises the log loss by AdaGrad.
func (e *Examples) Learn(ctx context.Context, s Settings, seed uint64) (Weights, error) {
	if len(e.choices) == 0 {
		return nil, ctx.Err()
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
	slots, ends []int // of the features that were not dropped
	odds        []float32
}

func (l *learner) step(c choice) {
	l.slots, l.ends, l.odds = l.slots[:0], l.ends[:0], l.odds[:0]
	l.drawLots()
	total := float32(1)
	for _, a := range l.alternatives[c.first:c.end] {
		score := float32(float32(a.prior) / Unit)
		for _, hash := range l.hashes[a.first:a.end] {
			if l.share(hash) != 0 {
				i := slot(hash, len(l.parameters))
				score += l.parameters[i].weight
				l.slots = append(l.slots, i)
			}
		}
		odds := exp(score)
		l.ends, l.odds, total = append(l.ends, len(l.slots)), append(l.odds, odds), total+odds
	}
	const negligible = 0.002
	first := 0
	for a, end := range l.ends {
		gradient := l.odds[a] / total
		if a == int(c.right) {
			gradient--
		}
		if gradient < -negligible || gradient > negligible {
			for _, i := range l.slots[first:end] {
				l.update(i, gradient)
			}
		}
		first = end
	}
}

// exp is near enough to math.Exp, whose last bits differ between processors.
func exp(x float32) float32 {
	const squarings = 10
	y := 1 + float32(max(-60, min(60, x))/(1<<squarings))
	for range squarings {
		y = float32(y * y)
	}
	return y
}
