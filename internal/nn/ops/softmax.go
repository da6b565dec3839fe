package ops

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// CrossEntropy returns the negative log-likelihood of class want under the
// softmax of scores, and writes its gradient.
func CrossEntropy(scores, gradient []float32, want int) float32 {
	best, sum := scores[kernel.Argmax(scores)], float32(0)
	gradient = gradient[:len(scores)]
	for i, score := range scores {
		gradient[i] = kernel.Exp(score - best)
		sum += gradient[i]
	}
	share := 1 / sum
	for i := range gradient {
		gradient[i] *= share
	}
	gradient[want]--
	return best - scores[want] + float32(math.Log(float64(sum)))
}
