package linear

import (
	"math"
	"math/rand/v2"
)

// Settings say how to learn.
type Settings struct {
	Size, Epochs int
	Rate         float32
	Dropout      float32 // the share of features that each step leaves out
}

// A descent is the state of AdaGrad. In this package every product is rounded
// before it is added, so that processors with fused multiply-add give the same bytes.
type descent struct {
	Settings
	parameters         []parameter
	random             *rand.PCG
	lottery, threshold uint32
}

type parameter struct{ weight, squares float32 }

func newDescent(s Settings, seed uint64) descent {
	return descent{Settings: s, parameters: make([]parameter, s.Size), random: rand.NewPCG(seed, 0), threshold: uint32(s.Dropout * (1 << 32))}
}

// drawLots chooses the features that the next step leaves out.
func (d *descent) drawLots() { d.lottery = uint32(d.random.Uint64()) | 1 }

// share is 0 for a feature that is left out, and otherwise 1.
func (d *descent) share(hash uint32) float32 {
	return float32(1 - int32((uint64(hash*d.lottery)-uint64(d.threshold))>>63))
}

func (d *descent) update(slot int, gradient float32) {
	const damping = 0.5
	p := &d.parameters[slot]
	p.squares += float32(gradient * gradient)
	p.weight -= d.Rate * gradient / float32(math.Sqrt(float64(p.squares+damping)))
}

func (d *descent) weights() Weights {
	weights := make(Weights, d.Size)
	for i, p := range d.parameters {
		weights[i] = byte(int8(max(-127, min(127, math.Round(float64(p.weight*Unit*(1-d.Dropout)))))))
	}
	return weights
}
