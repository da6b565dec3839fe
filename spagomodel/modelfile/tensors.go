package modelfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/x448/float16"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
)

// An Encoding is a way to store a tensor.
type Encoding string

// The floats are little-endian. The integers are laid out as quantise.Rows.
const (
	Float32 Encoding = "float32"
	Float16 Encoding = "float16"
	Int8    Encoding = "int8"
	Int4    Encoding = "int4"
	// productCodes is laid out as quantise.Codes. It serves only tables of forms.
	productCodes Encoding = "codes"
)

const largestWeight = 65504 // of float16

var errNotFinite = errors.New("a weight is not a finite number")

func (e Encoding) quantised(cols int, data []byte) quantise.Rows {
	return quantise.Rows{Cols: cols, Nibbles: e == Int4, Data: data}
}

// size returns the bytes that a tensor takes, or -1 for an unknown encoding.
func (e Encoding) size(rows, cols int) int {
	switch e {
	case Float32:
		return 4 * rows * cols
	case Float16:
		return 2 * rows * cols
	case Int8, Int4:
		table := e.quantised(cols, nil)
		return rows * table.RowSize()
	}
	return -1
}

// AddTensor adds a dense matrix.
func (s *Sections) AddTensor(name string, m kernel.Matrix, e Encoding) {
	data := make([]byte, 0, e.size(m.Rows, m.Cols))
	switch e {
	case Float32:
		for _, v := range m.Data {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	case Float16:
		for _, v := range m.Data {
			data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(v).Bits())
		}
	default:
		table := e.quantised(m.Cols, data)
		for i := range m.Rows {
			table.Append(m.Row(i))
		}
		data = table.Data
	}
	s.addEncoded(name, m.Rows, m.Cols, e, data)
}

func (s *Sections) addEncoded(name string, rows, cols int, e Encoding, data []byte) {
	s.list = append(s.list, section{Name: name, Type: string(e), Shape: []int{rows, cols}, Size: len(data), data: data})
}

func (s *Sections) shaped(name string, rows, cols int) (Encoding, []byte) {
	found := s.needed(name)
	switch {
	case found == nil:
	case !slices.Equal(found.Shape, []int{rows, cols}):
		s.fail(name, fmt.Errorf("shape %.40s where [%d %d] is needed", fmt.Sprint(found.Shape), rows, cols))
	case Encoding(found.Type).size(rows, cols) != len(found.data):
		s.fail(name, fmt.Errorf("%d bytes are not its shape in type %.20q", len(found.data), found.Type))
	default:
		return Encoding(found.Type), found.data
	}
	return "", nil
}

// table returns a tensor of integers where it lies.
func (s *Sections) table(name string, rows, cols int) quantise.Rows {
	e, data := s.shaped(name, rows, cols)
	table := e.quantised(cols, data)
	if e != Int8 && e != Int4 {
		s.fail(name, errors.New("not a table of integers"))
	} else if !table.Bounded(largestWeight) {
		s.fail(name, errNotFinite)
	}
	return table
}

// Tensor decodes a tensor that must be there, with that shape.
func (s *Sections) Tensor(name string, rows, cols int) kernel.Matrix {
	var m kernel.Matrix
	e, data := s.shaped(name, rows, cols)
	if s.err != nil {
		return m
	}
	m.Resize(rows, cols)
	switch e {
	case Float32:
		for i := range m.Data {
			m.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case Float16:
		for i := range m.Data {
			m.Data[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	default:
		table := s.table(name, rows, cols)
		for i := range rows {
			table.Read(m.Row(i), i)
		}
		return m
	}
	if slices.ContainsFunc(m.Data, func(v float32) bool { return v-v != 0 }) {
		s.fail(name, errNotFinite)
	}
	return m
}
