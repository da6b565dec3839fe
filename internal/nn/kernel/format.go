package kernel

import "sync"

// Precision says how finely a product's factors are kept. Results are always
// float32. Those of Int8 and Portable are the same on every CPU.
type Precision uint8

const (
	// Float32 multiplies the factors as they are.
	Float32 Precision = iota
	// Parsing may round the factors to 16-bit integers, with a scale for each row
	// of the left one and each column of the right one.
	Parsing
	// Training may round them as far as bfloat16.
	Training
	// Int8 rounds them to 8-bit integers, scaled as for Parsing, which is about
	// twice as fast and errs by some 3% of a typical result. It does not serve
	// MulTransposed.
	Int8
	// Portable is Float32 with the same bits on every CPU, which is slow in plain Go.
	Portable
	precisions
)

type narrowFunc func(dst, src []float32, rows, cols, dstStride, srcStride int)

// A format is one way to store factors and multiply them.
type format struct {
	width int // of a panel
	span  int // the most columns that one call of panel takes: a multiple of width
	group int // the neighbours of a sum that share the place of one float32
	panel panelFunc
	// lay stores a matrix whose sums run down its columns. Where it is nil, the
	// matrix is transposed first.
	lay func(dst panels, m Matrix)
	// narrow and narrowRight store a left and a right factor whose sums run along
	// its rows. They are nil where group is 1.
	narrow, narrowRight narrowFunc
	// trailer places follow the values of each sum. The first holds their scale.
	trailer int
}

// depth returns the steps of a sum of n products.
func (f *format) depth(n int) int { return (n + f.group - 1) >> (f.group / 2) }

// height returns the places that such a sum's values take.
func (f *format) height(n int) int {
	return (f.depth(n) + f.trailer + transposeBlock - 1) &^ (transposeBlock - 1)
}

func (f *format) narrowed(scratch *Matrix, a Matrix, narrow narrowFunc) Matrix {
	if a.Cols%Align != 0 {
		panic("kernel: matrix width is not aligned")
	}
	scratch.Resize(a.Rows, f.height(a.Cols))
	if a.Rows > 0 {
		narrow(scratch.Data, a.Data, a.Rows, a.Cols, scratch.Stride, a.Stride)
	}
	return *scratch
}

func (f *format) paired(scratch *Matrix, a Matrix) Matrix {
	// The product walks down the columns; an odd number of cache lines in a row
	// spreads them over the cache's sets.
	scratch.Resize(f.height(a.Rows), aligned(a.Row(0))|Align)
	f.lay(panels{scratch.Data, f.width, scratch.Stride, f.width}, a)
	return *scratch
}

var scratches = sync.Pool{New: func() any { return new(Matrix) }}

func borrow() *Matrix { return scratches.Get().(*Matrix) }

// panels is a matrix whose columns are cut into groups of width.
type panels struct {
	data                          []float32
	width, rowStride, panelStride int
}

// at returns the data from a row of the panel that starts at col.
func (p *panels) at(row, col int) []float32 {
	return p.data[col/p.width*p.panelStride+row*p.rowStride:]
}

// eachPiece visits m a few rows of one panel at a time, which keeps both reads
// and writes nearly sequential.
func (p *panels) eachPiece(m Matrix, visit func(row, col int, piece Matrix)) {
	const rowsAtOnce = 8
	for row := 0; row < m.Rows; row += rowsAtOnce {
		rows := m.RowRange(row, min(rowsAtOnce, m.Rows-row))
		for col := 0; col < m.Cols; col += p.width {
			visit(row, col, rows.ColRange(col, min(p.width, m.Cols-col)))
		}
	}
}

func float32Format(width int, panel panelFunc) *format {
	return &format{width: width, span: width, group: 1, panel: panel, lay: func(dst panels, m Matrix) {
		dst.eachPiece(m, func(row, col int, piece Matrix) {
			to := dst.at(row, col)
			for k := range piece.Rows {
				copy(to[k*dst.rowStride:], piece.Row(k))
			}
		})
	}}
}
