package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/portable"
)

// panelInt8Reference defines the 8-bit product.
func panelInt8Reference(c, init, a, b []float32, rows, _, depth, cStride, initStride, aRow, _ int) {
	for i := range rows {
		for j := range Align {
			sum := 0
			for k := range depth {
				left, right := math.Float32bits(a[i*aRow+k]), math.Float32bits(b[k*Align+j])
				for shift := 0; shift < 32; shift += 8 {
					sum += int(int8(left>>shift)) * int(int8(right>>shift))
				}
			}
			c[i*cStride+j] = portable.FMA(float32(sum)*b[depth*Align+j], a[i*aRow+depth], init[i*initStride+j])
		}
	}
}

// checkInt8 compares all that a product leaves in its buffers with the reference,
// bit for bit, under each set.
func checkInt8(t *testing.T, product func(n int, v [][]float32), n int) {
	t.Helper()
	reference := plain
	reference.formats[Int8] = int8Format(Align, Align, panelInt8Reference, narrowInt8Go, narrowInt8Go)
	want := outcome(reference, product, n)
	for _, s := range available {
		if !slices.Equal(outcome(s, product, n), want) {
			t.Errorf("%s differs from the reference at size %d", s.name, n)
		}
	}
}

// The reference adds in full width, so it also shows that no 16-bit sum overflows.
func TestInt8ProductsEqualTheirReferenceAtTheExtremes(t *testing.T) {
	product := func(n int, v [][]float32) {
		const rows = 13
		a, b := View(slices.Repeat(v[0][:n+1], rows)[:rows*n], n), View(slices.Repeat(v[1][:n+3], 32)[:32*n], n)
		copy(a.Row(0), slices.Repeat([]float32{1}, n))
		copy(a.Row(1), slices.Repeat([]float32{-2, -2, 0, 0}, n/4))
		copy(a.Row(2), append([]float32{3, 3}, make([]float32, n)...))
		clear(a.Row(3))
		copy(b.Data, a.Data)
		var packed Packed
		packed.PackTransposed(b, Int8)
		v[2] = make([]float32, rows*32)
		Mul(View(v[2], 32), Repeated(v[3][:32], rows), a, &packed)
	}
	for _, depth := range []int{16, 48, 192, 4096} {
		checkInt8(t, product, depth)
	}
}

// The widths end at each vector of the widest panel, and pass the longest span.
func TestInt8ProductsEqualTheirReferenceInEveryShape(t *testing.T) {
	product := func(cols int, v [][]float32) {
		const depth = 32
		rng := rand.New(rand.NewPCG(5, uint64(cols)))
		var packed Packed
		packed.Pack(fenced(rng, depth, cols), Int8)
		for _, rows := range []int{1, 2, 3, 4, 5, 6, 13} {
			c := fenced(rng, rows, cols)
			for _, init := range []Matrix{{}, c, fenced(rng, rows, cols+Align).ColRange(0, cols)} {
				Mul(c, init, fenced(rng, rows, depth), &packed)
				v[0] = append(v[0], c.Data...)
			}
		}
	}
	for _, cols := range []int{16, 32, 48, 64, 80, len(zeros) + 16} {
		checkInt8(t, product, cols)
	}
}
