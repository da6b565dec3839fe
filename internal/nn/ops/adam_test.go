package ops

import (
	"math"
	"testing"

	"github.com/nlpodyssey/spago/optimizers/adam"

	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func TestFusedAdamMatchesSpago(t *testing.T) {
	const rate, beta2, decay = 0.01, 0.99, 0.1
	layer := func(seed uint64) *Linear { return NewLinear(Random(toy.Rand(seed)), []int{16}, []int{32}) }
	ours, theirs := layer(1), layer(1)
	fused, strategy := NewOptimizer(beta2, decay, 0), adam.New(adam.NewAdamWConfig(rate, 0.9, beta2, 1e-8, decay))
	for step := range uint64(10) {
		if step == 4 {
			fused = NewOptimizer(beta2, decay, 4)
		}
		fused.Begin(rate)
		fused.Update(ours.W, Values(layer(step+2).W))
		theirs.W.AccGrad(layer(step + 2).W.Value())
		if err := strategy.OptimizeParams(theirs.W); err != nil {
			t.Fatal(err)
		}
		strategy.IncExample()
	}
	for i, want := range Values(theirs.W).Data {
		if got := Values(ours.W).Data[i]; !(math.Abs(float64(got-want)) < 1e-5) {
			t.Fatalf("weight %d is %g, want %g", i, got, want)
		}
	}
}
