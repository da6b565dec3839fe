package kernel

import "math"

// Precision is the number format in which a product's factors are multiplied.
// Sums are always float32.
type Precision uint8

const (
	// Float32 multiplies the factors as they are.
	Float32 Precision = iota
	// BFloat16 rounds the factors to 8 significant bits where the CPU has a
	// bfloat16 product, and is Float32 elsewhere. It is meant for training.
	BFloat16
)

// Packed is the right factor of a product, cut into panels of columns that the
// kernels read front to back. In bfloat16, each value holds two adjacent rows.
// A Float32 one may be used by many goroutines at once.
type Packed struct {
	data       []float32
	rows, cols int
	halved     bool
	scratch    Matrix // the other factor, or a source, in bfloat16
}

// depth is the number of stored rows.
func (p *Packed) depth() int {
	if p.halved {
		return (p.rows + 1) / 2
	}
	return p.rows
}

func (p *Packed) reset(rows, cols int, precision Precision) {
	if cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	p.rows, p.cols = rows, cols
	p.halved = precision == BFloat16 && active.panelBF16 != nil
	width := active.panelWidth
	p.data = resize(p.data, (cols+width-1)/width*width*p.depth())
	if cols%width != 0 {
		clear(p.data[cols/width*width*p.depth():])
	}
}

// Pack fills p from b.
func (p *Packed) Pack(b Matrix, precision Precision) {
	b.mustHold(b.Rows, b.Cols)
	p.reset(b.Rows, b.Cols, precision)
	// A few rows at a time keep both the reads and the writes nearly sequential.
	const rowsAtOnce = 8
	width, depth := active.panelWidth, p.depth()
	for row := 0; row < b.Rows; row += rowsAtOnce {
		rows := b.RowRange(row, min(rowsAtOnce, b.Rows-row))
		for col := 0; col < b.Cols; col += width {
			piece, panel := rows.ColRange(col, min(width, b.Cols-col)), p.data[col*depth:]
			if p.halved {
				pairRows(panel[row/2*width:], width, &piece)
				continue
			}
			for k := range piece.Rows {
				copy(panel[(row+k)*width:], piece.Row(k))
			}
		}
	}
}

// PackTransposed fills p from the transpose of b, both of whose sizes must be
// aligned.
func (p *Packed) PackTransposed(b Matrix, precision Precision) {
	if b.Cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	b.mustHold(b.Rows, b.Cols)
	p.reset(b.Cols, b.Rows, precision)
	if p.halved {
		b = p.narrowed(b)
	}
	width, depth := active.panelWidth, p.depth()
	for col := 0; col < p.cols; col += transposeBlock {
		panel := p.data[col/width*width*depth+col%width:]
		for k := 0; k < depth; k += transposeBlock {
			active.transpose(panel[k*width:], width, b.Data[col*b.Stride+k:], b.Stride)
		}
	}
}

// narrowed returns a with each two adjacent columns in one value.
func (p *Packed) narrowed(a Matrix) Matrix {
	if a.Cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	p.scratch.Resize(a.Rows, a.Cols/2)
	if a.Rows > 0 {
		active.narrow(p.scratch.Data, a.Data, a.Rows, a.Cols, p.scratch.Stride, a.Stride)
	}
	return p.scratch
}

// paired returns a with each two adjacent rows in one.
func (p *Packed) paired(a Matrix) Matrix {
	// The product walks down the columns; an odd number of cache lines in a row
	// spreads them over the cache's sets.
	p.scratch.Resize((a.Rows+1)/2, aligned(a.Row(0))|Align)
	pairRows(p.scratch.Data, p.scratch.Stride, &a)
	return p.scratch
}

// pairRows joins each two adjacent rows of m; a missing last row is zero.
func pairRows(dst []float32, dstStride int, m *Matrix) {
	if m.Rows > 1 {
		active.pair(dst, m.Data, m.Rows/2, m.Cols, dstStride, 2*m.Stride, m.Stride)
	}
	if m.Rows%2 == 1 {
		const half = 0x8000
		for j, v := range m.Row(m.Rows - 1) {
			dst[m.Rows/2*dstStride+j] = math.Float32frombits((math.Float32bits(v) + half) >> 16)
		}
	}
}

const transposeBlock = 8

func transposeGo(dst []float32, dstStride int, src []float32, srcStride int) {
	for i := range transposeBlock {
		for j, v := range src[i*srcStride:][:transposeBlock] {
			dst[j*dstStride+i] = v
		}
	}
}
