package kernel

import "unsafe"

// A Matrix is a row-major view of float32 values.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// View lays a matrix with the given width over data.
func View(data []float32, cols int) Matrix {
	return Matrix{Data: data, Rows: len(data) / cols, Cols: cols, Stride: cols}
}

// Resize makes m a dense rows×cols matrix with unspecified contents, reusing
// its memory where that is large enough.
func (m *Matrix) Resize(rows, cols int) {
	*m = Matrix{Data: resize(m.Data, rows*cols), Rows: rows, Cols: cols, Stride: cols}
}

// Row returns row i.
func (m *Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of n rows, starting at first.
func (m Matrix) RowRange(first, n int) Matrix {
	if n > 0 {
		m.Data = m.Data[first*m.Stride:]
	}
	m.Rows = n
	return m
}

// ColRange returns a view of n columns, starting at first.
func (m Matrix) ColRange(first, n int) Matrix {
	m.Data, m.Cols = m.Data[first:], n
	return m
}

// Repeated returns a view in which each of n rows is the given one.
func Repeated(row []float32, n int) Matrix {
	return Matrix{Data: row, Rows: n, Cols: len(row)}
}

// mustHold panics unless m is rows×cols and lies within its slice, which the
// assembly takes on trust.
func (m *Matrix) mustHold(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || rows > 0 && (rows-1)*m.Stride+cols > len(m.Data) {
		panic("kernel: matrix shapes do not fit")
	}
}

// resize returns n values that start on a cache line. Growth leaves headroom,
// so that slowly rising sizes do not allocate each time.
func resize(data []float32, n int) []float32 {
	if n <= cap(data) {
		return data[:n]
	}
	const lineBytes, lineValues = 64, 16
	room := n
	if cap(data) > 0 {
		room += n / 4
	}
	data = make([]float32, room+lineValues)
	skip := int(-uintptr(unsafe.Pointer(&data[0])) % lineBytes / 4)
	return data[skip : skip+n]
}
