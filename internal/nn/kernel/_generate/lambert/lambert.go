// Package lambert holds the constants of the kernels' tanh, which is
// x·Numerator(x²)/Denominator(x²) for x clamped to ±Limit.
package lambert

import "slices"

// Limit is where the fraction reaches 1.
const Limit = 6.29

// RoughLimit is where the fraction of degree 5 over 4 does.
const RoughLimit = 3.64

// The polynomials' coefficients, highest power first.
var (
	Numerator   = []float32{1, 990, 135135, 4729725, 34459425}
	Denominator = []float32{45, 13860, 945945, 16216200, 34459425}
)

// Constants lists, once each, the values that tanh and sigmoid need.
func Constants() []float32 {
	return slices.Concat([]float32{Limit, -Limit, 0.5}, Numerator, Denominator[:len(Denominator)-1])
}
