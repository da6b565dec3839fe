package kernel

import (
	"math"
	"unsafe"

	"github.com/conllu-parse/conllu-parse/internal/portable"
)

// aligned returns the length of v, which must be a positive multiple of Align.
func aligned(v []float32) int {
	if len(v) == 0 || len(v)%Align != 0 {
		panic("kernel: vector length is not aligned")
	}
	return len(v)
}

// Add adds src to dst.
func Add(dst, src []float32) { active.add(dst, src[:aligned(dst)]) }

func addGo(dst, src []float32) {
	for i, v := range src {
		dst[i] += v
	}
}

// AddBytes adds scale times each of levels, read as a signed byte, to dst.
func AddBytes(dst []float32, levels []byte, scale float32) {
	active.addBytes(dst, levels[:aligned(dst)], scale)
}

func addBytesGo(dst []float32, levels []byte, scale float32) {
	for i, level := range levels {
		dst[i] = portable.FMA(scale, float32(int8(level)), dst[i])
	}
}

// AddNibbles is AddBytes for signed 4-bit levels. Each eight bytes hold sixteen:
// the first eight in their low halves, and the others in their high halves.
func AddNibbles(dst []float32, levels []byte, scale float32) {
	active.addNibbles(dst, levels[:aligned(dst)/2], scale)
}

func addNibblesGo(dst []float32, levels []byte, scale float32) {
	for i, pair := range levels {
		low := i + i/8*8
		dst[low] = portable.FMA(scale, float32(int8(pair<<4)>>4), dst[low])
		dst[low+8] = portable.FMA(scale, float32(int8(pair)>>4), dst[low+8])
	}
}

// Argmax returns the place of the first highest score. The length need not be
// aligned. It returns a valid place even if scores are NaN.
func Argmax(scores []float32) int {
	if len(scores) < Align/2 {
		return argmaxGo(scores)
	}
	return active.argmax(scores)
}

func argmaxGo(scores []float32) int {
	best, bestScore := 0, scores[0]
	for i, score := range scores {
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// Multiply sets dst to the element-wise product of a and b.
func Multiply(dst, a, b []float32) {
	n := aligned(dst)
	active.multiply(dst, a[:n], b[:n])
}

func multiplyGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

// SumReLU sets dst = max(0, a+b+c+d).
func SumReLU(dst, a, b, c, d []float32) {
	n := aligned(dst)
	active.sumReLU(dst, a[:n], b[:n], c[:n], d[:n])
}

func sumReLUGo(dst, a, b, c, d []float32) {
	for i := range dst {
		dst[i] = max(0, a[i]+b[i]+c[i]+d[i])
	}
}

// MaskInactive zeroes grad wherever activation is not positive.
func MaskInactive(grad, activation []float32) { active.maskInactive(grad, activation[:aligned(grad)]) }

func maskInactiveGo(grad, activation []float32) {
	for i, v := range activation {
		if v <= 0 {
			grad[i] = 0
		}
	}
}

// Score3 returns the dot products of max(0, a+b+c+d) with the three vectors
// that weights holds one after another.
func Score3(weights, a, b, c, d []float32) (x, y, z float32) {
	n := aligned(a)
	_, _, _, _ = weights[3*n-1], b[n-1], c[n-1], d[n-1]
	return active.score3(&weights[0], &a[0], &b[0], &c[0], &d[0], n)
}

// score3Go keeps eight sums for each product, as a vector register does. It takes
// pointers because the assembly is so short that passing it slices would show.
func score3Go(weights, a, b, c, d *float32, n int) (x, y, z float32) {
	const lanes = 8
	var sums [3][lanes]float32
	all, terms := unsafe.Slice(weights, 3*n), [4][]float32{unsafe.Slice(a, n), unsafe.Slice(b, n), unsafe.Slice(c, n), unsafe.Slice(d, n)}
	for i := range n {
		if hidden := terms[0][i] + terms[1][i] + terms[2][i] + terms[3][i]; hidden > 0 {
			for j := range sums {
				sums[j][i%lanes] = portable.FMA(hidden, all[j*n+i], sums[j][i%lanes])
			}
		}
	}
	total := func(s [lanes]float32) float32 {
		return ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]))
	}
	return total(sums[0]), total(sums[1]), total(sums[2])
}

// AdamStep holds the constants of one Adam update.
type AdamStep struct{ constants [5]float32 }

// NewAdamStep takes alpha, the step size corrected for bias, and decay, the
// share of alpha by which weights shrink.
func NewAdamStep(beta1, beta2, epsilon, alpha, decay float64) *AdamStep {
	return &AdamStep{[5]float32{float32(beta1), float32(beta2), float32(epsilon), float32(alpha), float32(decay)}}
}

// Adding and subtracting adamFlush rounds the fading moments of idle weights
// before they become denormal, which is slow on many CPUs. Zero stays zero.
const adamFlush = 1e-20

// Adam updates weights and their two moments in one pass.
func Adam(weights, grad, mean, square []float32, step *AdamStep) {
	n := aligned(weights)
	active.adam(weights, grad[:n], mean[:n], square[:n], &step.constants)
}

func adamGo(weights, grad, mean, square []float32, step *[5]float32) {
	beta1, beta2, epsilon, alpha, decay := step[0], step[1], step[2], step[3], step[4]
	for i, g := range grad {
		mean[i] = g + beta1*(mean[i]-g) + adamFlush - adamFlush
		square[i] = g*g + beta2*(square[i]-g*g) + adamFlush - adamFlush
		root := float32(math.Sqrt(float64(square[i])))
		weights[i] -= alpha * (mean[i]/(root+epsilon) + decay*weights[i])
	}
}
