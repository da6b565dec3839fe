package kernel

import "github.com/conllu-parse/conllu-parse/internal/portable"

// A panelFunc sets c = init + a·b for the first cols columns of b, which is one
// panel or as many as its format's span holds. Element (i, k) of a is
// a[i*aRow+k*aStep]. Each sum runs in order of k, whatever the number of rows.
type panelFunc func(c, init, a, b []float32, rows, cols, depth, cStride, initStride, aRow, aStep int)

// rowBlock rows of the left factor stay in cache while all panels pass over
// them. It is a multiple of the kernels' six rows.
const rowBlock = 192

// zeros starts the sums of one span when there is no initial matrix.
var zeros [128]float32

// Mul sets c = init + a·b. The zero Matrix as init means none; init may be c.
func Mul(c, init, a Matrix, b *Packed) {
	scratch := borrow()
	defer scratches.Put(scratch)
	left := Factor{scratch: *scratch}
	left.Set(a, b)
	left.Mul(c, init, 0, b)
	*scratch = left.scratch
}

// A Factor is a left factor that is rounded once for several products.
type Factor struct {
	values, scratch Matrix
	cols            int
	format          *format
}

// Set takes a for products with matrices that are packed like b. It may keep a
// view of a.
func (f *Factor) Set(a Matrix, b *Packed) {
	a.mustHold(a.Rows, b.rows)
	f.values, f.cols, f.format = a, a.Cols, b.format
	if b.format.group > 1 {
		f.values = b.format.narrowed(&f.scratch, a, b.format.narrow)
	}
}

// SetCopy is Set, but keeps no view of a.
func (f *Factor) SetCopy(a Matrix, b *Packed) {
	f.Set(a, b)
	if b.format.group == 1 {
		f.scratch.Resize(a.Rows, a.Cols)
		for i := range a.Rows {
			copy(f.scratch.Row(i), a.Row(i))
		}
		f.values = f.scratch
	}
}

// Gather takes some rows of another factor, in the order given.
func (f *Factor) Gather(from *Factor, rows []int32) {
	f.scratch.Resize(len(rows), from.values.Cols)
	for i, row := range rows {
		copy(f.scratch.Row(i), from.values.Row(int(row)))
	}
	f.values, f.cols, f.format = f.scratch, from.cols, from.format
}

// Mul is the function Mul on as many of the factor's rows as c has, from first.
func (f *Factor) Mul(c, init Matrix, first int, b *Packed) {
	if f.format != b.format || f.cols != b.rows || first+c.Rows > f.values.Rows {
		panic("kernel: matrix shapes do not fit")
	}
	a := f.values.RowRange(first, c.Rows)
	product(c, init, a.Data, a.Stride, 1, b)
}

// MulTransposed sets c = aᵀ·b. The width of a must be aligned.
func MulTransposed(c, a Matrix, b *Packed) {
	a.mustHold(b.rows, c.Rows)
	if b.format.group > 1 {
		scratch := borrow()
		defer scratches.Put(scratch)
		a = b.format.paired(scratch, a)
	}
	product(c, Matrix{}, a.Data, 1, a.Stride, b)
}

func product(c, init Matrix, a []float32, aRow, aStep int, b *Packed) {
	c.mustHold(c.Rows, b.cols)
	if init.Data != nil {
		init.mustHold(c.Rows, c.Cols)
	}
	if b.rows == 0 {
		panic("kernel: empty product")
	}
	panel, span, depth, height := b.format.panel, b.format.span, b.format.depth(b.rows), b.format.height(b.rows)
	for row := 0; row < c.Rows; row += rowBlock {
		for col := 0; col < c.Cols; col += span {
			start := zeros[:]
			if init.Data != nil {
				start = init.Data[row*init.Stride+col:]
			}
			panel(c.Data[row*c.Stride+col:], start, a[row*aRow:], b.data[col*height:],
				min(rowBlock, c.Rows-row), min(span, c.Cols-col), depth, c.Stride, init.Stride, aRow, aStep)
		}
	}
}

func panelGo(c, init, a, b []float32, rows, _, depth, cStride, initStride, aRow, aStep int) {
	for i := range rows {
		sums := [Align]float32(init[i*initStride:])
		for k := range depth {
			x, weights := a[i*aRow+k*aStep], [Align]float32(b[k*Align:])
			for j := 0; j < Align; j += 4 {
				sums[j] += x * weights[j]
				sums[j+1] += x * weights[j+1]
				sums[j+2] += x * weights[j+2]
				sums[j+3] += x * weights[j+3]
			}
		}
		copy(c[i*cStride:], sums[:])
	}
}

// panelFusedGo rounds as the vector kernels do, at several times the cost of panelGo.
func panelFusedGo(c, init, a, b []float32, rows, _, depth, cStride, initStride, aRow, aStep int) {
	for i := range rows {
		sums := [Align]float32(init[i*initStride:])
		for k := range depth {
			x := a[i*aRow+k*aStep]
			for j, weight := range [Align]float32(b[k*Align:]) {
				sums[j] = portable.FMA(x, weight, sums[j])
			}
		}
		copy(c[i*cStride:], sums[:])
	}
}
