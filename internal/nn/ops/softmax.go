package ops

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// Odds returns a class's probability as a share of the best class's, for the gap of 0 or less
// between their scores. A negligible share is exactly 0. Adam takes full steps on the smallest
// steady gradient, so a rare class's weights would otherwise fall for ever, until they left
// no precision for the others in the 8-bit products of the backward pass.
func Odds(gap float32) float32 {
	const negligible = -12
	if gap < negligible {
		return 0
	}
	return kernel.Exp(gap)
}

// CrossEntropy returns the negative log-likelihood of class want under the
// softmax of scores, and writes its gradient.
func CrossEntropy(scores, gradient []float32, want int) float32 {
	best, sum := scores[kernel.Argmax(scores)], float32(0)
	gradient = gradient[:len(scores)]
	for i, score := range scores {
		gradient[i] = Odds(score - best)
		sum += gradient[i]
	}
	share := 1 / sum
	for i := range gradient {
		gradient[i] *= share
	}
	gradient[want]--
	return best - scores[want] + float32(math.Log(float64(sum)))
}
