package quantise

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// centroids is the size of a codebook, whose entries one byte chooses among.
const centroids = 256

// Codes holds vectors by product quantisation of a residual. The first byte of a
// vector's code chooses a coarse centroid. The columns are cut into one part for
// each other byte, which chooses the entry of a second codebook to add there.
type Codes struct {
	coarse   Rows
	scale    float32 // of fine
	fine     []byte  // signed levels, a whole vector's for each entry
	codes    []byte
	width    int      // of a code
	choosers []uint16 // for each column, the byte of a code that chooses its fine entry
	data     []byte
}

// CodesSize returns the bytes that so many vectors take with codes of width bytes.
func CodesSize(rows, cols, width int) int {
	return centroids*(scaleBytes+cols) + scaleBytes + centroids*cols + rows*width
}

// OpenCodes uses the result of Bytes where it lies, and finds the width of the
// codes from its size. cols must be aligned.
func OpenCodes(data []byte, rows, cols int) (*Codes, error) {
	width := (len(data) - CodesSize(0, cols, 0)) / max(rows, 1)
	if width < 2 || width > cols || len(data) != CodesSize(rows, cols, width) {
		return nil, errors.New("its size does not fit its shape")
	}
	return layOutCodes(data, cols, width), nil
}

func layOutCodes(data []byte, cols, width int) *Codes {
	c := &Codes{coarse: Rows{Cols: cols}, width: width, data: data}
	take := func(n int) []byte {
		taken := data[:n]
		data = data[n:]
		return taken
	}
	c.coarse.Data = take(centroids * c.coarse.RowSize())
	c.scale = math.Float32frombits(binary.LittleEndian.Uint32(take(scaleBytes)))
	c.fine = take(centroids * cols)
	c.codes = data
	for part, end := range partBounds(cols, width-1)[1:] {
		for len(c.choosers) < end {
			c.choosers = append(c.choosers, uint16(1+part))
		}
	}
	return c
}

// partBounds cuts cols into parts of nearly equal size, and returns where each starts, and the end.
func partBounds(cols, parts int) []int {
	bounds := make([]int, parts+1)
	for i := range bounds {
		bounds[i] = i * cols / parts
	}
	return bounds
}

// Bytes returns the coarse codebook as Rows, the scale and the levels of the fine
// one, and the codes.
func (c *Codes) Bytes() []byte { return c.data }

func (c *Codes) vectors() (data []byte, size int) { return c.codes, c.width }

// Len returns the number of vectors.
func (c *Codes) Len() int { return len(c.codes) / c.width }

// AddTo adds vector i to dst.
func (c *Codes) AddTo(dst []float32, i int) {
	code := c.codes[i*c.width:][:c.width]
	c.coarse.AddTo(dst, int(code[0]))
	fine, scale, cols := c.fine, c.scale, len(c.choosers)
	dst = dst[:cols]
	for j, chooser := range c.choosers {
		dst[j] += float32(scale * float32(int8(fine[int(code[chooser])*cols+j])))
	}
}

// Bounded reports whether every value of the codebooks is a number of at most the given size.
func (c *Codes) Bounded(limit float32) bool {
	return c.coarse.Bounded(limit) && isBounded(c.scale, limit)
}

// NewCodes learns codebooks for the rows of m, and codes each in width bytes:
// from 2 to the width of m, which must be aligned.
func NewCodes(m kernel.Matrix, width int) *Codes {
	codes := make([]byte, m.Rows*width)
	coarse := Rows{Cols: m.Cols}
	codebook := kMeans(m)
	for i := range centroids {
		coarse.Append(codebook.Row(i))
		coarse.Read(codebook.Row(i), i)
	}
	var residuals kernel.Matrix
	residuals.Resize(m.Rows, m.Cols)
	eachNearest(m, codebook, func(row, centroid int) {
		codes[row*width] = byte(centroid)
		for j, v := range codebook.Row(centroid) {
			residuals.Row(row)[j] = m.Row(row)[j] - v
		}
	})

	bounds := partBounds(m.Cols, width-1)
	for part, first := range bounds[:width-1] {
		columns := residuals.ColRange(first, bounds[part+1]-first)
		entries := kMeans(columns)
		eachNearest(columns, entries, func(row, centroid int) { codes[row*width+1+part] = byte(centroid) })
		for i := range centroids {
			copy(codebook.Row(i)[first:], entries.Row(i))
		}
	}
	// As one long vector, the fine codebook gets one scale.
	fine := Rows{Cols: len(codebook.Data)}
	fine.Append(codebook.Data)
	return layOutCodes(append(append(coarse.Data, fine.Data...), codes...), m.Cols, width)
}
