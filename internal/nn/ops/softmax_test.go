package ops

import (
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

func TestTheScoreOfAClassThatIsNeverRightStopsFalling(t *testing.T) {
	const classes, wordsOfABatch, absent = 16, 1000, 2
	scores, gradient := NewParam(kernel.View(make([]float32, classes), classes)), make([]float32, classes)
	optimizer := NewOptimizer(0.99, 0, 0)
	for step := range 5000 {
		CrossEntropy(Values(scores).Data, gradient, step%absent)
		for class := range gradient {
			gradient[class] *= wordsOfABatch
		}
		optimizer.Begin(0.01)
		optimizer.Update(scores, kernel.View(gradient, classes))
	}
	if got := Values(scores).Data[absent]; got < -13 || got > -5 {
		t.Errorf("its score is %.1f", got)
	}
}
