package spagomodel

import (
	"math"
	"math/bits"

	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A choice is a configuration with more than one legal move.
type choice struct{ legal, correct transition.Moves }

// moveLoss returns the loss of a choice and writes its gradient over zeros.
func moveLoss(loss recipe.Loss, c choice, scores *transition.Scores, gradient []float32) float32 {
	if loss == recipe.Hinge {
		if c.correct == c.legal {
			return 0
		}
		right, wrong := scores.Best(c.correct), scores.Best(c.legal&^c.correct)
		violation := 1 - scores[right] + scores[wrong]
		if violation <= 0 {
			return 0
		}
		gradient[right], gradient[wrong] = -1, 1
		return violation
	}
	predicted, total := softmax(scores, c.legal)
	wanted, wantedTotal := softmax(scores, c.correct)
	if loss == recipe.Uniform {
		share := 1 / float32(bits.OnesCount8(uint8(c.correct)))
		wantedTotal = 0
		for m := range wanted {
			if c.correct.Has(transition.Move(m)) {
				wanted[m] = share
				wantedTotal += share * scores[m]
			}
		}
	}
	for m := range predicted {
		gradient[m] = predicted[m] - wanted[m]
	}
	return total - wantedTotal
}

// softmax returns the probabilities within a set, and the log of its summed
// exponentials.
func softmax(scores *transition.Scores, among transition.Moves) (transition.Scores, float32) {
	var p transition.Scores
	best := scores[scores.Best(among)]
	for m := range p {
		if among.Has(transition.Move(m)) {
			p[m] = kernel.Exp(scores[m] - best)
		}
	}
	sum := p[0] + p[1] + p[2]
	return transition.Scores{p[0] / sum, p[1] / sum, p[2] / sum}, best + float32(math.Log(float64(sum)))
}
