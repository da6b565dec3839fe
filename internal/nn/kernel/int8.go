package kernel

import "math"

// An 8-bit product keeps four neighbours of each sum in the place of one
// float32. AVX2 is quick at it only if it may add in 16 bits, which it does
// apart for two halves of the sum: the first two bytes of every place, and the
// last two. Each factor is scaled so that neither half is longer than a fixed
// Euclidean length. Then, by Cauchy–Schwarz, neither half's total passes 16
// bits, whatever wraps round on the way, and wider adders give the same result.
//
// After a sum's values come their scale and, in the right factor, minus the
// total of each half, as two int16. Those undo leftOffset. arm64 multiplies signed
// bytes, and leaves out both the offset and the totals.
const (
	leftLength, rightLength = 203, 161 // their product is under 1<<15
	// Two products are added with saturation, so 2·255·rightLimit must be under 1<<15.
	leftLimit, rightLimit = 127, 64
	leftOffset            = 128   // x86 wants one factor unsigned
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

// int8Reference defines the format. Plain Go is quicker in float32, so only tests use it.
var int8Reference = int8Format(Align, Align, panelInt8Go, narrowInt8Go(leftOffset), narrowInt8Go(0))

func narrowInt8Go(offset int) int8Narrower {
	return func(dst, src []float32, rows, cols, dstStride, srcStride int, perLength, perLimit float32) {
		for i := range rows {
			row, out := src[i*srcStride:][:cols], dst[i*dstStride:]
			var squares [Align]float32
			var largest float32
			for k, v := range row {
				squares[k%Align] += float32(v * v)
				largest = max(largest, v, -v)
			}
			lane := func(j int) float32 { return (squares[j] + squares[j+8]) + (squares[j+4] + squares[j+12]) }
			longer := max(lane(0)+lane(1), lane(2)+lane(3))
			unit := max(float32(math.Sqrt(float64(longer+leastSquares)))*perLength, largest*perLimit)
			var totals [2]int16
			for place := range cols / 4 {
				var bytes uint32
				for k, v := range row[4*place:][:4] {
					level := int(math.RoundToEven(float64(v * (1 / unit))))
					bytes |= uint32(uint8(level+offset)) << (8 * k)
					totals[k/2] -= int16(level)
				}
				out[place] = math.Float32frombits(bytes)
			}
			if out[cols/4] = unit; offset == 0 {
				out[cols/4+1] = math.Float32frombits(uint32(uint16(totals[0])) | uint32(uint16(totals[1]))<<16)
			}
		}
	}
}

func panelInt8Go(c, init, a, b []float32, rows, _, depth, cStride, initStride, aRow, _ int) {
	for i := range rows {
		for j := range Align {
			sum := 0
			for k := range depth {
				left, right := math.Float32bits(a[i*aRow+k]), math.Float32bits(b[k*Align+j])
				for shift := 0; shift < 32; shift += 8 {
					sum += (int(uint8(left>>shift)) - leftOffset) * int(int8(right>>shift))
				}
			}
			scaled := float32(sum) * b[depth*Align+j]
			c[i*cStride+j] = float32(math.FMA(float64(scaled), float64(a[i*aRow+depth]), float64(init[i*initStride+j])))
		}
	}
}
