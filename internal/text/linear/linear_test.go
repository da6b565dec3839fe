package linear

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSolveAgreesWithTryingEveryDivision(t *testing.T) {
	const items = 7
	random := rand.New(rand.NewPCG(1, 2))
	var d Division
	for range 100 {
		var cuts [items]int
		var pieces [items][items + 1]int
		d.Reset(items)
		for first := range items {
			cuts[first] = (random.IntN(200) - 100) * min(first, 1)
			d.ScoreCut(first, cuts[first])
			for end := first + 1; end <= items; end++ {
				pieces[first][end] = random.IntN(200) - 100
				d.ScorePiece(first, end, pieces[first][end])
			}
		}
		var best func(first int) int
		best = func(first int) int {
			score := cuts[first] + pieces[first][items]
			for end := first + 1; end < items; end++ {
				score = max(score, cuts[first]+pieces[first][end]+best(end))
			}
			return score
		}
		d.Solve()
		got := 0
		for end := items; end > 0; end = d.Start(end) {
			got += cuts[d.Start(end)] + pieces[d.Start(end)][end]
		}
		if got != best(0) {
			t.Fatalf("the division scores %d, and the best %d", got, best(0))
		}
	}
}

func TestChoicesLearnTheOddsThatThePriorLacks(t *testing.T) {
	var f Features
	var e Examples
	f.Reset(0)
	f.Add(1, 2)
	for i := range 400 {
		e.Answer(&f, -Unit, i%4 > 0)
	}
	weights, err := e.Learn(t.Context(), Settings{Size: 16, Epochs: 10, Rate: 0.3}, 1)
	if got, want := float64(weights.Score(&f))/Unit, math.Log(3)+1; err != nil || math.Abs(got-want) > 0.15 {
		t.Errorf("the weight is %v, not %v (%v)", got, want, err)
	}
}

func TestRightAlternativesShareTheirProbability(t *testing.T) {
	const first, second, third = 0, 1 << 30, 2 << 30
	var e Examples
	choose := func(isRight func(int) bool) {
		for _, hash := range []uint32{first, second, third} {
			e.OfferHashes([]uint32{hash}, 0)
		}
		e.ChooseAny(isRight)
	}
	choose(func(int) bool { return true })
	choose(func(int) bool { return false })
	if e.Size() != 0 {
		t.Errorf("choices that teach nothing kept %d features", e.Size())
	}
	// The second is right whenever the first is, so it should take all the probability.
	for range 50 {
		choose(func(i int) bool { return i < 2 })
		choose(func(i int) bool { return i == 1 })
	}
	const untouched = 17
	weights, err := e.Learn(t.Context(), Settings{Size: 4, Epochs: 5, Rate: 0.3, Start: Weights{0, 0, 0, untouched}}, 1)
	if err != nil || int(int8(weights[1]))-int(int8(weights[0])) < 3*Unit || int8(weights[2]) >= int8(weights[0]) || weights[3] != untouched {
		t.Errorf("the weights are %v (%v)", weights, err)
	}
}

// With dropout each step sees only some of the features, so their learned weights are too large.
func TestDropoutLeavesOutItsShareAndTheWeightsMakeUpForIt(t *testing.T) {
	const steps = 4000
	d := newDescent(Settings{Size: 1, Dropout: 0.25, Start: Weights{Unit}}, 1)
	var sum float32
	for range steps {
		d.drawDropout()
		sum += d.addWeights(0, []uint32{0x9e3779b9})
	}
	if mean, saved := sum/steps, d.weights()[0]; math.Abs(float64(mean)-0.75) > 0.03 || saved != Unit*3/4 {
		t.Errorf("a weight of 1 counts %v on average, and is saved as %d/%d", mean, saved, Unit)
	}
}
