package quantise

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRowsComeBackClose(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		rows  Rows
		error float64 // relative, as a root mean square
	}{{Rows{Cols: 5}, 0.01}, {Rows{Cols: 48}, 0.01}, {Rows{Cols: 48, Nibbles: true}, 0.13}} {
		vectors := [][]float32{make([]float32, c.rows.Cols)}
		for range 20 {
			v := make([]float32, c.rows.Cols)
			for i := range v {
				v[i] = float32(rng.NormFloat64())
			}
			vectors = append(vectors, v)
		}
		for _, v := range vectors {
			c.rows.Append(v)
		}
		squares, got := 0.0, make([]float32, c.rows.Cols)
		for i, v := range vectors {
			c.rows.Read(got, i)
			for j := range v {
				squares += math.Pow(float64(got[j]-v[j]), 2)
			}
		}
		if e := math.Sqrt(squares / float64(20*c.rows.Cols)); !(e < c.error) || c.rows.Len() != len(vectors) {
			t.Errorf("%d columns, nibbles %v: error %g in %d rows", c.rows.Cols, c.rows.Nibbles, e, c.rows.Len())
		}
	}
}
