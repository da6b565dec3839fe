package kernel

import "math"

// Exp returns eˣ for x ≤ 0, with a relative error under 1e-5, several times
// faster than math.Exp. It stops falling at x = −20, which keeps gradients clear
// of denormal numbers.
func Exp(x float32) float32 {
	const least = -20
	if x < least {
		x = least
	}
	// x = n·ln 2 + r, and the Taylor series is short for |r| ≤ ½ ln 2.
	n := int32(x*math.Log2E - 0.5)
	r := x - float32(n)*math.Ln2
	series := 1 + r + r*r*(1.0/2+r*(1.0/6)+r*r*(1.0/24+r*(1.0/120)))
	return series * math.Float32frombits(uint32(n+127)<<23)
}
