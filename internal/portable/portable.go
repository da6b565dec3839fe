// Package portable holds arithmetic that gives the same bits on every CPU.
//
// Go's own does not in two ways. The functions of package math, except Sqrt, FMA
// and those that only round or compare, have assembly for some CPUs. And the
// compiler may fuse a*b + c into one instruction that rounds once, which it does
// for arm64 and GOAMD64=v3. An explicit conversion, as in float32(a*b) + c,
// forbids that. Code that runs while parsing must keep to both rules.
package portable

import "math"

const (
	mantissaBits = 52
	exponentBias = 1023
)

// Exp returns eˣ with a relative error under 1e-10. It returns 0 below -700 and
// +Inf above 700.
func Exp(x float64) float64 {
	const limit = 700
	switch {
	case x < -limit:
		return 0
	case !(x <= limit):
		return x * math.Inf(1)
	}
	// x = n·ln 2 + r, and the Taylor series is short for |r| ≤ ½ ln 2.
	biased := uint64(int64(float64(x*math.Log2E) + (exponentBias + 0.5)))
	r := x - float64(float64(int64(biased)-exponentBias)*math.Ln2)
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	low := line(1+r, r2, line(1.0/2, r, 1.0/6))
	middle := line(line(1.0/24, r, 1.0/120), r2, line(1.0/720, r, 1.0/5040))
	high := line(1.0/40320, r, 1.0/362880)
	return float64(line(low, r4, line(middle, r4, high)) * math.Float64frombits(biased<<mantissaBits))
}

// Log returns the natural logarithm with a relative error under 1e-10. Its special
// cases are those of math.Log.
func Log(x float64) float64 {
	const leastNormal = 0x1p-1022
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case !(x <= math.MaxFloat64):
		return x
	case x < leastNormal:
		return Log(x*(1<<mantissaBits)) - mantissaBits*math.Ln2
	}
	// x = 2ⁿ·m for m between √½ and √2, and ln m = 2·artanh(s).
	bits := math.Float64bits(x)
	n := int64(bits-math.Float64bits(math.Sqrt2/2)) >> mantissaBits
	m := math.Float64frombits(bits - uint64(n)<<mantissaBits)
	s := (m - 1) / (m + 1)
	s2 := float64(s * s)
	s4 := float64(s2 * s2)
	series := line(line(2, s2, 2.0/3), s4, line(line(2.0/5, s2, 2.0/7), s4, line(2.0/9, s2, 2.0/11)))
	return line(float64(s*series), float64(n), math.Ln2)
}

// line returns start + x·slope, rounded twice.
func line(start, x, slope float64) float64 { return start + float64(x*slope) }

// FMA returns a·b + c, rounded once, as the vector instructions compute it. It touches no
// shared memory, and the race detector would make it ten times as slow.
//
//go:norace
func FMA(a, b, c float32) float32 {
	// The product is exact in float64. Rounding the sum first to float64 and then to
	// float32 can go wrong only if the first leaves it halfway between two float32,
	// and then so many of its last bits are zeros.
	const lastBits = 1<<28 - 1
	product := float64(float64(a) * float64(b))
	sum := product + float64(c)
	if math.Float64bits(sum)&lastBits == 0 {
		return float32(offTheTie(sum, product, float64(c)))
	}
	return float32(sum)
}

// offTheTie moves the rounded sum of a and b one step towards their true sum.
func offTheTie(sum, a, b float64) float64 {
	// This is Knuth's exact error of an addition.
	roundedB := sum - a
	lost := (a - (sum - roundedB)) + (b - roundedB)
	if lost > 0 || lost < 0 {
		return math.Nextafter(sum, lost*math.Inf(1))
	}
	return sum
}
