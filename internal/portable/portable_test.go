package portable

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestExpAndLogAreAccurate(t *testing.T) {
	for x := -699.0; x < 699; x += 0.0371 {
		y := math.Exp(x)
		if got := Exp(x); !(math.Abs(got/y-1) < 1e-10) {
			t.Fatalf("Exp(%g) = %g, want %g", x, got, y)
		}
		if got := Log(y); !(math.Abs(got/x-1) < 1e-10) {
			t.Fatalf("Log(%g) = %g, want %g", y, got, x)
		}
	}
}

func TestSpecialCases(t *testing.T) {
	inf := math.Inf(1)
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Log(1), 0}, {Log(0), -inf}, {Log(inf), inf},
		{math.Round(Log(0x1p-1070) / math.Ln2), -1070},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %g, want %g", i, c[0], c[1])
		}
	}
	for i, got := range []float64{Exp(math.NaN()), Log(math.NaN()), Log(-1)} {
		if !math.IsNaN(got) {
			t.Errorf("case %d: got %g, want NaN", i, got)
		}
	}
}

func TestFMARoundsOnce(t *testing.T) {
	// In float64, the first two sums fall exactly halfway between two float32.
	cases := [][3]float32{{1 + 0x1p-12, 1 + 0x1p-12, 0x1p-80}, {1 + 0x1p-12, 1 + 0x3p-12, -0x1p-80}, {2, 3, 4}, {0x1p-75, 0x1p-75, 0}}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		cases = append(cases, [3]float32{float32(rng.NormFloat64()), float32(rng.NormFloat64()), float32(rng.NormFloat64())})
	}
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(400) }
	for _, c := range cases {
		sum := exact(c[0])
		want, _ := sum.Add(sum.Mul(sum, exact(c[1])), exact(c[2])).Float32()
		if got := FMA(c[0], c[1], c[2]); got != want {
			t.Errorf("FMA(%x, %x, %x) = %x, want %x", c[0], c[1], c[2], got, want)
		}
	}
}
