package kernel

// Packed is the right factor of a product, cut into panels of columns that the
// kernels read front to back. Many goroutines may multiply by it at once.
type Packed struct {
	data       []float32
	rows, cols int
	format     *format
}

func (p *Packed) reset(rows, cols int, precision Precision) {
	if cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	p.rows, p.cols, p.format = rows, cols, active.formats[precision]
	width, height := p.format.width, p.format.height(rows)
	p.data = resize(p.data, (cols+width-1)/width*width*height)
	if cols%width != 0 {
		clear(p.data[cols/width*width*height:])
	}
}

// Pack fills p from b.
func (p *Packed) Pack(b Matrix, precision Precision) {
	b.mustHold(b.Rows, b.Cols)
	f := active.formats[precision]
	if f.lay == nil {
		scratch := borrow()
		defer scratches.Put(scratch)
		scratch.setTransposed(b)
		p.PackTransposed(*scratch, precision)
		return
	}
	p.reset(b.Rows, b.Cols, precision)
	f.lay(panels{p.data, f.width, f.width, f.width * f.height(b.Rows)}, b)
}

// PackTransposed fills p from the transpose of b, both of whose sizes must be
// aligned.
func (p *Packed) PackTransposed(b Matrix, precision Precision) {
	if b.Cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	b.mustHold(b.Rows, b.Cols)
	p.reset(b.Cols, b.Rows, precision)
	if p.format.group > 1 {
		scratch := borrow()
		defer scratches.Put(scratch)
		b = p.format.narrowed(scratch, b, p.format.narrowRight)
	}
	width, height := p.format.width, p.format.height(p.rows)
	for col := 0; col < p.cols; col += transposeBlock {
		panel := p.data[col/width*width*height+col%width:]
		for k := 0; k < height; k += transposeBlock {
			active.transpose(panel[k*width:], width, b.Data[col*b.Stride+k:], b.Stride)
		}
	}
}

const transposeBlock = 8

func (m *Matrix) setTransposed(from Matrix) {
	if from.Rows%Align != 0 || from.Cols%Align != 0 {
		panic("kernel: matrix size is not aligned")
	}
	m.Resize(from.Cols, from.Rows)
	for j := 0; j < from.Cols; j += transposeBlock {
		for i := 0; i < from.Rows; i += transposeBlock {
			active.transpose(m.Data[j*m.Stride+i:], m.Stride, from.Data[i*from.Stride+j:], from.Stride)
		}
	}
}

func transposeGo(dst []float32, dstStride int, src []float32, srcStride int) {
	for i := range transposeBlock {
		for j, v := range src[i*srcStride:][:transposeBlock] {
			dst[j*dstStride+i] = v
		}
	}
}
