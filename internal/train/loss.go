package train

import (
	"math"
	"math/bits"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A choice is a configuration with more than one legal move.
type choice struct {
	legal, correct transition.Moves
	// second is correct with this share of the probability.
	second transition.Moves
	share  float32
}

// loss writes its gradient over zeros, as do the other losses.
func (c choice) loss(kind recipe.Loss, scores, gradient []float32) float32 {
	loss := moveLoss(kind, c, (*transition.Scores)(scores), gradient)
	if c.share == 0 || c.second == c.correct {
		return loss
	}
	var other transition.Scores
	loss += c.share * (moveLoss(kind, choice{legal: c.legal, correct: c.second}, (*transition.Scores)(scores), other[:]) - loss)
	for m, g := range other {
		gradient[m] += c.share * (g - gradient[m])
	}
	return loss
}

// loss is the cross-entropy among all the scores.
func (c softClass) loss(scores, gradient []float32) float32 {
	if c.class == none {
		return 0
	}
	loss := ops.CrossEntropy(scores, gradient, int(c.class))
	if c.share > 0 && c.second != none {
		gradient[c.class] += c.share
		gradient[c.second] -= c.share
		loss += c.share * (scores[c.class] - scores[c.second])
	}
	return loss
}

// marginalLoss is the negative log-likelihood of some classes together.
func marginalLoss(classes []int32, scores, gradient []float32) float32 {
	loss := ops.CrossEntropy(scores, gradient, int(classes[0]))
	if len(classes) == 1 {
		return loss
	}
	// Take back the first class's target, and share it out in proportion to probability.
	gradient[classes[0]]++
	best, sum := scores[classes[0]], float32(0)
	for _, class := range classes {
		best = max(best, scores[class])
	}
	for _, class := range classes {
		sum += ops.Odds(scores[class] - best)
	}
	for _, class := range classes {
		gradient[class] -= ops.Odds(scores[class]-best) / sum
	}
	return loss + scores[classes[0]] - best - float32(math.Log(float64(sum)))
}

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
			p[m] = ops.Odds(scores[m] - best)
		}
	}
	sum := p[0] + p[1] + p[2]
	return transition.Scores{p[0] / sum, p[1] / sum, p[2] / sum}, best + float32(math.Log(float64(sum)))
}
