// Package quantise stores tables of vectors at a byte a value, at half of one, or
// by product quantisation. They are used as a file holds them.
package quantise

import (
	"encoding/binary"
	"math"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

const scaleBytes = 4

// Rows holds vectors, each as a little-endian float32 scale followed by its
// signed levels. Model files hold Data as it is.
type Rows struct {
	Cols int
	// Nibbles means four bits a level, laid out as kernel.AddNibbles has them.
	// Cols must then be aligned.
	Nibbles bool
	Data    []byte
}

// RowSize returns the bytes of one vector.
func (r *Rows) RowSize() int {
	if r.Nibbles {
		return scaleBytes + r.Cols/2
	}
	return scaleBytes + r.Cols
}

// Len returns the number of vectors.
func (r *Rows) Len() int { return len(r.Data) / r.RowSize() }

func (r *Rows) vectors() (data []byte, size int) { return r.Data, r.RowSize() }

// Append adds a vector of Cols values.
func (r *Rows) Append(vector []float32) {
	var largest, squares float32
	for _, v := range vector {
		largest = max(largest, v, -v)
		squares += float32(v * v)
	}
	top, scale := float32(math.MaxInt8), largest/math.MaxInt8
	if r.Nibbles {
		// With so few levels, clipping the odd outlier loses less than making room for it.
		const deviations = 2.6
		top = 7
		scale = min(largest, deviations*float32(math.Sqrt(float64(squares)/float64(len(vector))))) / top
	}
	level := func(i int) byte {
		if scale > 0 {
			return byte(int8(math.Round(float64(min(max(vector[i]/scale, -top), top)))))
		}
		return 0
	}
	r.Data = binary.LittleEndian.AppendUint32(r.Data, math.Float32bits(scale))
	for i := range vector {
		if !r.Nibbles {
			r.Data = append(r.Data, level(i))
		} else if i%16 < 8 {
			r.Data = append(r.Data, level(i)&0xf|level(i+8)<<4)
		}
	}
}

func (r *Rows) row(i int) (scale float32, levels []byte) {
	size := r.RowSize()
	row := r.Data[i*size:][:size]
	return math.Float32frombits(binary.LittleEndian.Uint32(row)), row[scaleBytes:]
}

// Read writes vector i to dst, and zeros to the rest of dst.
func (r *Rows) Read(dst []float32, i int) {
	clear(dst)
	if r.Cols%kernel.Align == 0 {
		r.AddTo(dst[:r.Cols], i)
		return
	}
	scale, levels := r.row(i)
	for j, level := range levels {
		dst[j] = scale * float32(int8(level))
	}
}

// AddTo adds vector i to dst. Cols must be aligned.
func (r *Rows) AddTo(dst []float32, i int) {
	scale, levels := r.row(i)
	if r.Nibbles {
		kernel.AddNibbles(dst, levels, scale)
	} else {
		kernel.AddBytes(dst, levels, scale)
	}
}

// Scale multiplies every vector by factor.
func (r *Rows) Scale(factor float32) {
	for i := range r.Len() {
		scale, _ := r.row(i)
		binary.LittleEndian.PutUint32(r.Data[i*r.RowSize():], math.Float32bits(scale*factor))
	}
}

// Bounded reports whether every value is a number of at most the given size.
func (r *Rows) Bounded(limit float32) bool {
	for i := range r.Len() {
		if scale, _ := r.row(i); !isBounded(scale, limit) {
			return false
		}
	}
	return true
}

// isBounded is false for NaN too.
func isBounded(scale, limit float32) bool { return scale >= 0 && scale*math.MaxInt8 <= limit }
