package linear

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Settings say how to learn.
type Settings struct {
	Size, Epochs int // Size is the number of weights
	Rate         float32
	Dropout      float32 // the share of features that each step leaves out
	// Damping is added to AdaGrad's sum of squared gradients, and so shortens the
	// first steps. 0 means defaultDamping.
	Damping float32
	// Start, if not nil, has the Size weights to start from.
	Start Weights
}

const defaultDamping = 0.5

// A descent is the state of AdaGrad (Duchi et al. 2011). In this package every
// product is rounded before it is added, so that processors with fused
// multiply-add give the same bytes.
type descent struct {
	Settings
	parameters []parameter
	random     *rand.PCG
	// A step drops the features whose hash, times the multiplier, is under the threshold.
	multiplier, threshold uint32
}

type parameter struct{ weight, squares float32 }

func newDescent(s Settings, seed uint64) descent {
	s.Damping = cmp.Or(s.Damping, defaultDamping)
	d := descent{Settings: s, parameters: make([]parameter, s.Size), random: rand.NewPCG(seed, 0), threshold: uint32(s.Dropout * (1 << 32))}
	for i, weight := range s.Start {
		d.parameters[i].weight = float32(int8(weight)) / Unit
	}
	return d
}

// drawDropout chooses the features that the next step leaves out.
func (d *descent) drawDropout() { d.multiplier = uint32(d.random.Uint64()) | 1 }

// kept is 0 for a feature that is left out, and otherwise 1. It has no branch,
// since one on a random condition would be slow.
func (d *descent) kept(hash uint32) float32 {
	return float32(1 - int32((uint64(hash*d.multiplier)-uint64(d.threshold))>>63))
}

// addWeights adds to a score the weights of the features that are kept.
func (d *descent) addWeights(score float32, hashes []uint32) float32 {
	for _, hash := range hashes {
		score += float32(d.parameters[slot(hash, len(d.parameters))].weight * d.kept(hash))
	}
	return score
}

// update moves the weights of the features that are kept against the gradient.
func (d *descent) update(hashes []uint32, gradient float32) {
	for _, hash := range hashes {
		if d.kept(hash) == 0 {
			continue
		}
		p := &d.parameters[slot(hash, len(d.parameters))]
		p.squares += float32(gradient * gradient)
		p.weight -= d.Rate * gradient / float32(math.Sqrt(float64(p.squares+d.Damping)))
	}
}

// weights rounds the parameters to bytes, scaled for use without dropout.
func (d *descent) weights() Weights {
	weights := make(Weights, d.Size)
	for i, p := range d.parameters {
		rounded := math.Round(float64(p.weight * Unit * (1 - d.Dropout)))
		weights[i] = byte(int8(max(-math.MaxInt8, min(math.MaxInt8, rounded))))
	}
	return weights
}
