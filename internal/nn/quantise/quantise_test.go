package quantise

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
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

// Each vector is one of a few far centres plus noise, so both codebooks are needed.
func TestCodesComeBackClose(t *testing.T) {
	const rows, cols, width = 1000, 16, 6
	rng, m := rand.New(rand.NewPCG(2, 2)), kernel.View(make([]float32, rows*cols), cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	for i := range rows {
		m.Row(i)[i%cols] += 20
	}
	codes, err := OpenCodes(NewCodes(m, width).Bytes(), rows, cols)
	if err != nil {
		t.Fatal(err)
	}
	table, squares, got := NewTable(cols, &Rows{Cols: cols}, codes), 0.0, make([]float32, cols)
	for i := range table.Len() {
		table.Read(got, i)
		for j, v := range m.Row(i) {
			squares += math.Pow(float64(got[j]-v), 2)
		}
	}
	if mean := squares / (rows * cols); !(mean < 0.05) || table.Len() != rows {
		t.Errorf("a mean squared error of %g in %d rows", mean, table.Len())
	}
}
