package kernel

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/portable"
)

// An 8-bit product keeps four neighbours of each sum in the place of one
// float32. AVX2 is quick at it only if it may add in 16 bits, which it does
// apart for two halves of the sum: the first two bytes of every place, and the
// last two. Each factor is scaled so that neither half is longer than a fixed
// Euclidean length. Then, by Cauchy–Schwarz, neither half's total passes 16
// bits, whatever wraps round on the way, and wider adders give the same result.
//
// After a sum's values come their scale and, in the right factor, minus the
// total of each half, as two int16. Those undo an offset of 128 in the left factor,
// which x86 wants unsigned. arm64 and plain Go multiply signed bytes, and leave out both.
const (
	leftLength, rightLength = 203, 161 // their product is under 1<<15
	// Two products are added with saturation, so 2·255·rightLimit must be under 1<<15.
	leftLimit, rightLimit = 127, 64
	leastSquares          = 1e-24 // keeps the scale of zeros finite
)

// An int8Narrower rounds rows of src to bytes of at most limit, whose halves are
// at most length long before the rounding.
type int8Narrower func(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32)

func int8Format(width, span int, panel panelFunc, left, right int8Narrower) *format {
	bind := func(narrow int8Narrower, length, limit float32) narrowFunc {
		return func(dst, src []float32, rows, cols, dstStride, srcStride int) {
			// Rounding may lengthen a half by this much.
			slack := float32(math.Sqrt(float64(cols) / 8))
			narrow(dst, src, rows, cols, dstStride, srcStride, 1/(length-slack), 1/limit)
		}
	}
	return &format{
		width: width, span: span, group: 4, trailer: 2, panel: panel,
		narrow: bind(left, leftLength, leftLimit), narrowRight: bind(right, rightLength, rightLimit),
	}
}

var plainInt8 = int8Format(Align, Align, panelInt8Go, narrowInt8Go, narrowInt8Go)

// narrowInt8Go serves both factors, since neither needs an offset or totals.
func narrowInt8Go(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32) {
	for i := range rows {
		row, out := src[i*srcStride:][:cols], dst[i*dstStride:]
		var squares [Align]float32
		var largest float32
		for k, v := range row {
			squares[k%Align] += float32(v * v)
			largest = max(largest, v, -v)
		}
		// The squares are added in the order in which vector registers hold them.
		lane := func(j int) float32 { return (squares[j] + squares[j+8]) + (squares[j+4] + squares[j+12]) }
		longer := max(lane(0)+lane(1), lane(2)+lane(3))
		unit := max(float32(math.Sqrt(float64(longer+leastSquares)))*perLength, largest*perLimit)
		perUnit := 1 / unit
		for place := range cols / 4 {
			var bytes uint32
			for k, v := range [4]float32(row[4*place:]) {
				bytes |= uint32(uint8(int(math.RoundToEven(float64(v*perUnit))))) << (8 * k)
			}
			out[place] = math.Float32frombits(bytes)
		}
		out[cols/4] = unit
	}
}

// panelInt8Go multiplies three rows at once, whose values share an int64. No sum
// needs more than 17 bits, so they stay apart.
func panelInt8Go(c, init, a, b []float32, rows, _, depth, cStride, initStride, aRow, _ int) {
	const rowsAtOnce, laneBits = 3, 21
	scales := [Align]float32(b[depth*Align:])
	for first := 0; first < rows; first += rowsAtOnce {
		end := min(first+rowsAtOnce, rows)
		var sums [Align]int64
		for k := range depth {
			var x0, x1, x2, x3 int64
			for i := end - 1; i >= first; i-- {
				v0, v1, v2, v3 := levelsOf(a[i*aRow+k])
				x0, x1, x2, x3 = x0<<laneBits+v0, x1<<laneBits+v1, x2<<laneBits+v2, x3<<laneBits+v3
			}
			for j, place := range [Align]float32(b[k*Align:]) {
				w0, w1, w2, w3 := levelsOf(place)
				sums[j] += x0*w0 + x1*w1 + x2*w2 + x3*w3
			}
		}
		for i := first; i < end; i++ {
			results, rowScale := [Align]float32(init[i*initStride:]), a[i*aRow+depth]
			for j, lanes := range sums {
				sum := lanes << (64 - laneBits) >> (64 - laneBits)
				sums[j] = (lanes - sum) >> laneBits
				results[j] = portable.FMA(float32(sum)*scales[j], rowScale, results[j])
			}
			copy(c[i*cStride:], results[:])
		}
	}
}

// levelsOf returns the four signed bytes of a place.
func levelsOf(place float32) (first, second, third, fourth int64) {
	bytes := math.Float32bits(place)
	return int64(int8(bytes)), int64(int8(bytes >> 8)), int64(int8(bytes >> 16)), int64(int8(bytes >> 24))
}
