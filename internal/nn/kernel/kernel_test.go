package kernel

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const sentinel = 12345

// eachSet runs test once with every kernel set that this CPU has.
func eachSet(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	defer func(s set) { active = s }(active)
	for _, active = range available {
		t.Run(active.name, test)
	}
}

func random(rng *rand.Rand, n int) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(rng.NormFloat64())
	}
	return v
}

// fenced returns a random matrix whose rows are misaligned and have sentinels
// between them.
func fenced(rng *rand.Rand, rows, cols int) Matrix {
	const gap = 3
	whole := View(slices.Repeat([]float32{sentinel}, (rows+1)*(cols+gap)), cols+gap)
	m := whole.RowRange(0, rows).ColRange(1, cols)
	for i := range rows {
		copy(m.Row(i), random(rng, cols))
	}
	return m
}

func transposed(m Matrix) Matrix {
	var t Matrix
	t.Resize(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			t.Row(j)[i] = v
		}
	}
	return t
}

func checkProduct(t *testing.T, what string, c, init, a, b Matrix, tolerance float64) {
	t.Helper()
	for at, got := range c.Data {
		i, j := at/c.Stride, at%c.Stride
		want := float64(sentinel)
		if i < c.Rows && j < c.Cols {
			want = 0
			if init.Data != nil {
				want = float64(init.Row(i)[j])
			}
			for k, x := range a.Row(i) {
				want += float64(x) * float64(b.Row(k)[j])
			}
		}
		if !(math.Abs(float64(got)-want) <= tolerance) {
			t.Fatalf("%s %d×%d×%d: c[%d][%d] = %g, want %g", what, a.Rows, a.Cols, b.Cols, i, j, got, want)
		}
	}
}

func TestProductsMatchTheDefinition(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for precision, tolerance := range map[Precision]float64{Float32: 1e-4, Parsing: 1e-2, Training: 0.15, Int8: 0.7} {
			var packed Packed
			for _, rows := range []int{1, 2, 3, 4, 5, 6, 7, 17, rowBlock + 1} {
				for _, cols := range []int{16, 48, 64, 80} {
					a, b, c := fenced(rng, rows, 48), fenced(rng, 48, cols), fenced(rng, rows, cols)
					bias := Repeated(random(rng, cols), rows)
					packed.Pack(b, precision)
					Mul(c, bias, a, &packed)
					checkProduct(t, "bias + a·b", c, bias, a, b, tolerance)

					before := transposed(transposed(c))
					packed.PackTransposed(transposed(b), precision)
					Mul(c, c, a, &packed)
					checkProduct(t, "c + a·bᵀ", c, before, a, b, tolerance)

					if precision == Int8 {
						continue
					}
					b, c = fenced(rng, rows, cols), fenced(rng, a.Cols, cols)
					packed.Pack(b, precision)
					MulTransposed(c, a, &packed)
					checkProduct(t, "aᵀ·b", c, Matrix{}, transposed(a), b, 2*tolerance)
				}
			}
		}
	})
}

// levels returns n varied bytes, with the extremes first.
func levels(n int) []byte {
	b := []byte{0, 127, 128, 255, 0x87, 0x78}
	for len(b) < n {
		b = append(b, byte(37*len(b)))
	}
	return b
}

// vectorKernels call each kernel with buffers of at least 4n values.
var vectorKernels = map[string]func(n int, v [][]float32){
	"Add":          func(n int, v [][]float32) { Add(v[0][:n], v[1]) },
	"Multiply":     func(n int, v [][]float32) { Multiply(v[0][:n], v[1], v[2]) },
	"SumReLU":      func(n int, v [][]float32) { SumReLU(v[0][:n], v[1], v[2], v[3], v[4]) },
	"MaskInactive": func(n int, v [][]float32) { MaskInactive(v[0][:n], v[1]) },
	"Score3": func(n int, v [][]float32) {
		v[0][0], v[0][1], v[0][2] = Score3(v[0], v[1][:n], v[2], v[3], v[4])
	},
	"Cell": func(n int, v [][]float32) {
		v[2][0], v[2][1], v[2][3*n], v[2][3*n+1] = 1e9, -1e9, 40, -40
		Cell(v[0][:n], v[1], v[2], v[3])
	},
	"RoughCells": func(n int, v [][]float32) {
		gates := View(slices.Concat(v[2][:4*n], v[3][:4*n]), 4*n)
		gates.Data[0], gates.Data[1], gates.Data[3*n], gates.Data[3*n+1] = 1e9, -1e9, 40, -40
		RoughCells(View(v[0][:2*n], n), View(v[1][:4*n], 2*n).ColRange(n, n), gates)
	},
	"AddBytes":   func(n int, v [][]float32) { AddBytes(v[0][:n], levels(n), v[1][0]) },
	"AddNibbles": func(n int, v [][]float32) { AddNibbles(v[0][:n], levels(n), v[1][0]) },
	"Argmax": func(n int, v [][]float32) {
		for length := 1; length <= n; length++ {
			v[0][length] = float32(Argmax(v[1][length:][:length]))
			v[2][length] = float32(Argmax(slices.Repeat(v[3][:length], 2)))
		}
	},
	"CellGradient": func(n int, v [][]float32) { CellGradient(v[0], v[1], v[2], v[3][:n], v[4]) },
	"Adam": func(n int, v [][]float32) {
		Multiply(v[3][:n], v[3], v[3])
		Adam(v[0][:n], v[1], v[2], v[3], NewAdamStep(0.9, 0.99, 1e-8, 0.1, 0.01))
	},
	"Mul": func(n int, v [][]float32) {
		var packed Packed
		packed.Pack(View(v[0][:4*n], n), Portable)
		Mul(View(v[1][:3*n], n), Matrix{}, View(v[2][:12], 4), &packed)
	},
}

// outcome returns all buffers, margins included, after one call under a set.
func outcome(s set, call func(int, [][]float32), n int) []float32 {
	defer func(s set) { active = s }(active)
	active = s
	rng, buffers := rand.New(rand.NewPCG(2, uint64(n))), make([][]float32, 5)
	for i := range buffers {
		buffers[i] = random(rng, 4*n+Align)[1:]
	}
	call(n, buffers)
	return slices.Concat(buffers...)
}

func TestSIMDMatchesPlainGo(t *testing.T) {
	if len(available) == 1 {
		t.Skip("no SIMD kernels in this build")
	}
	for _, s := range available[:len(available)-1] {
		t.Run(s.name, func(t *testing.T) {
			for name, call := range vectorKernels {
				for _, n := range []int{16, 32, 80, 208} {
					got := outcome(s, call, n)
					for i, want := range outcome(plain, call, n) {
						if !(math.Abs(float64(got[i]-want)) <= 1e-4*(1+math.Abs(float64(want)))) {
							t.Fatalf("%s, length %d: value %d is %g, want %g", name, n, i, got[i], want)
						}
					}
				}
			}
		})
	}
}

func TestEverySetParsesWithTheBitsOfPlainGo(t *testing.T) {
	for _, s := range available[:len(available)-1] {
		for _, name := range []string{"Add", "SumReLU", "MaskInactive", "Score3", "RoughCells", "AddBytes", "AddNibbles", "Argmax", "Mul"} {
			for _, n := range []int{16, 80, 208} {
				if call := vectorKernels[name]; !slices.Equal(outcome(s, call, n), outcome(plain, call, n)) {
					t.Errorf("%s differs under %s at length %d", name, s.name, n)
				}
			}
		}
	}
}

func TestRoundingTellsWhichSetsGiveTheSameBits(t *testing.T) {
	if len(available) == 1 {
		t.Skip("no SIMD kernels in this build")
	}
	calls := maps.Clone(vectorKernels)
	for _, precision := range []Precision{Parsing, Int8} {
		calls[fmt.Sprint("Mul in precision ", precision)] = func(n int, v [][]float32) {
			var packed Packed
			packed.Pack(View(slices.Repeat(v[0][:n+1], n)[:n*n], n), precision)
			Mul(View(v[1][:3*n], n), Matrix{}, View(v[2][:3*n], n), &packed)
		}
	}
	for i, s := range available {
		for _, other := range available[:i] {
			var differing []string
			for name, call := range calls {
				if !slices.Equal(outcome(s, call, 80), outcome(other, call, 80)) {
					differing = append(differing, name)
				}
			}
			if (s.rounding == other.rounding) != (differing == nil) {
				t.Errorf("%s rounds as %q and %s as %q, and they differ in %q", s.name, s.rounding, other.name, other.rounding, differing)
			}
		}
	}
}

func TestArgmaxFindsTheFirstHighestInEveryPlace(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		for length := 1; length <= 35; length++ {
			for want := range length {
				// Higher scores lie just outside.
				scores := slices.Repeat([]float32{1}, length+2)[1:][:length]
				for i := range scores {
					scores[i] = float32(math.Inf(-1))
				}
				scores[want], scores[(want+length)/2] = -2, -2
				if got := Argmax(scores); got != want {
					t.Fatalf("Argmax(%v) = %d", scores, got)
				}
				for i := range want + 1 {
					scores[i] = float32(math.NaN())
				}
				if got := Argmax(scores); got < 0 || got >= length {
					t.Fatalf("Argmax(%v) = %d", scores, got)
				}
			}
		}
	})
}

func TestEverySIMDProductHasAPeakToMeasure(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		if got, simd := Spin(3), active.name != plain.name; (got > 0) != simd {
			t.Errorf("Spin did %d operations", got)
		}
		if got, simd := SpinInt8(3), active.name != plain.name; (got > 0) != simd {
			t.Errorf("SpinInt8 did %d operations", got)
		}
	})
}

func TestRowDoesNotDependOnItsBatch(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 3))
		a, whole, single := fenced(rng, 11, 80), fenced(rng, 11, 80), fenced(rng, 1, 80)
		var packed Packed
		packed.Pack(fenced(rng, 80, 80), Parsing)
		Mul(whole, Matrix{}, a, &packed)
		for i := range a.Rows {
			Mul(single, Matrix{}, a.RowRange(i, 1), &packed)
			if !slices.Equal(single.Row(0), whole.Row(i)) {
				t.Errorf("row %d differs when multiplied alone", i)
			}
		}
	})
}

func TestTanhIsAccurate(t *testing.T) {
	for x := -20.0; x < 20; x += 0.003 {
		if got := float64(tanh(float32(x))); math.Abs(got-math.Tanh(x)) > 1e-5 || math.Abs(got) > 1 {
			t.Fatalf("tanh(%g) = %g, want %g", x, got, math.Tanh(x))
		}
		if got := float64(roughTanh(float32(x))); math.Abs(got-math.Tanh(x)) > 2e-3 || math.Abs(got) > 1 {
			t.Fatalf("roughTanh(%g) = %g, want %g", x, got, math.Tanh(x))
		}
	}
}

func TestExpIsAccurate(t *testing.T) {
	for x := -20.0; x <= 0; x += 0.003 {
		if got := float64(Exp(float32(x))); math.Abs(got/math.Exp(x)-1) > 1e-5 {
			t.Fatalf("Exp(%g) = %g, want %g", x, got, math.Exp(x))
		}
	}
}

// Equal factors of one sign are the worst case for the sums of an integer product.
func TestNoScaleOverflowsOrVanishes(t *testing.T) {
	const depth = 4096
	eachSet(t, func(t *testing.T) {
		for _, x := range []float32{0, 1e-8, -1, 1e8} {
			for _, filled := range []int{1, depth} {
				a, c := View(make([]float32, depth), depth), View(make([]float32, Align), Align)
				copy(a.Data, slices.Repeat([]float32{x}, filled))
				b := make([]float32, depth*Align)
				copy(b, slices.Repeat([]float32{x}, filled*Align))
				var packed Packed
				packed.Pack(View(b, Align), Parsing)
				Mul(c, Matrix{}, a, &packed)
				if want := float64(x) * float64(x) * float64(filled); !(math.Abs(float64(c.Data[0])-want) <= want/100) {
					t.Errorf("%d squares of %g sum to %g", filled, x, c.Data[0])
				}
			}
		}
	})
}

func BenchmarkMul(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, precision := range []Precision{Float32, Parsing, Int8} {
		for _, shape := range [][3]int{{1, 64, 256}, {24, 64, 256}, {512, 128, 256}, {16, 192, 768}, {1000, 384, 768}} {
			rows, depth, cols := shape[0], shape[1], shape[2]
			b.Run(fmt.Sprintf("precision%d/%dx%dx%d", precision, rows, depth, cols), func(b *testing.B) {
				var packed Packed
				packed.Pack(View(random(rng, depth*cols), cols), precision)
				a, c := View(random(rng, rows*depth), depth), View(random(rng, rows*cols), cols)
				for b.Loop() {
					Mul(c, Matrix{}, a, &packed)
				}
				b.ReportMetric(2e-9*float64(b.N*rows*depth*cols)/b.Elapsed().Seconds(), "GFLOP/s")
			})
		}
	}
}
