package kernel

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
	p.reset(b.Rows, b.Cols, precision)
	width, depth := active.panelWidth, p.depth()
	for k := range depth {
		for col := 0; col < b.Cols; col += width {
			n := min(width, b.Cols-col)
			dst := p.data[col*depth+k*width:][:n]
			if p.halved {
				pairRows(dst, b.ColRange(col, n), 2*k)
			} else {
				copy(dst, b.Row(k)[col:])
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
	for i := range a.Rows {
		active.narrow(p.scratch.Row(i), a.Row(i))
	}
	return p.scratch
}

// paired returns a with each two adjacent rows in one.
func (p *Packed) paired(a Matrix) Matrix {
	p.scratch.Resize((a.Rows+1)/2, a.Cols)
	for i := range p.scratch.Rows {
		pairRows(p.scratch.Row(i), a, 2*i)
	}
	return p.scratch
}

// pairRows joins rows first and first+1 of m; a missing last row is zero.
func pairRows(dst []float32, m Matrix, first int) {
	if first+1 < m.Rows {
		active.pair(dst, m.Row(first), m.Row(first+1))
		return
	}
	clear(dst)
	active.pair(dst, m.Row(first), dst)
}

const transposeBlock = 8

func transposeGo(dst []float32, dstStride int, src []float32, srcStride int) {
	for i := range transposeBlock {
		for j, v := range src[i*srcStride:][:transposeBlock] {
			dst[j*dstStride+i] = v
		}
	}
}
