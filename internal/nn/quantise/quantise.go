// Package quantise stores tables of vectors at a byte a value.
package quantise

import (
	"encoding/binary"
	"math"
)

const scaleBytes = 4

// Rows holds vectors, each as a little-endian float32 scale followed by one
// signed byte a value. Model files hold Data as it is.
type Rows struct {
	Cols int
	Data []byte
}

// Size returns the length of Data for a table of the given shape.
func Size(rows, cols int) int { return rows * (scaleBytes + cols) }

// Len returns the number of vectors.
func (r *Rows) Len() int { return len(r.Data) / Size(1, r.Cols) }

// Append adds a vector of Cols values.
func (r *Rows) Append(vector []float32) {
	var largest float32
	for _, v := range vector {
		largest = max(largest, v, -v)
	}
	scale := largest / math.MaxInt8
	r.Data = binary.LittleEndian.AppendUint32(r.Data, math.Float32bits(scale))
	for _, v := range vector {
		var level int8
		if scale > 0 {
			level = int8(math.Round(float64(v / scale)))
		}
		r.Data = append(r.Data, byte(level))
	}
}

func (r *Rows) row(i int) (scale float32, levels []byte) {
	row := r.Data[Size(i, r.Cols):]
	return math.Float32frombits(binary.LittleEndian.Uint32(row)), row[scaleBytes:][:r.Cols]
}

// Read writes vector i to dst, and zeros to the rest of dst.
func (r *Rows) Read(dst []float32, i int) {
	scale, levels := r.row(i)
	clear(dst[len(levels):])
	for j, level := range levels {
		dst[j] = scale * float32(int8(level))
	}
}

// Scale multiplies every vector by factor.
func (r *Rows) Scale(factor float32) {
	for i := range r.Len() {
		scale, _ := r.row(i)
		binary.LittleEndian.PutUint32(r.Data[Size(i, r.Cols):], math.Float32bits(scale*factor))
	}
}

// Bounded reports whether every value is a number of at most the given size.
func (r *Rows) Bounded(limit float32) bool {
	for i := range r.Len() {
		if scale, _ := r.row(i); !(scale >= 0 && scale*math.MaxInt8 <= limit) {
			return false
		}
	}
	return true
}
