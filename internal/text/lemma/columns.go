package lemma

import "encoding/binary"

// toColumns rearranges a table's rows so that they compress well: each key becomes its
// distance from the one before, and then all first bytes stand together, all second
// bytes, and so on.
func toColumns(rows []byte, rowSize int) []byte {
	columns, count := make([]byte, len(rows)), len(rows)/rowSize
	row, last := make([]byte, rowSize), uint32(0)
	for i := range count {
		copy(row, rows[i*rowSize:])
		key := binary.LittleEndian.Uint32(row)
		binary.LittleEndian.PutUint32(row, key-last)
		last = key
		for j, b := range row {
			columns[j*count+i] = b
		}
	}
	return columns
}

// toRows undoes toColumns.
func toRows(columns []byte, rowSize int) []byte {
	rows, count := make([]byte, len(columns)), len(columns)/rowSize
	for j := range rowSize {
		for i, b := range columns[j*count : (j+1)*count] {
			rows[i*rowSize+j] = b
		}
	}
	key := uint32(0)
	for i := range count {
		key += binary.LittleEndian.Uint32(rows[i*rowSize:])
		binary.LittleEndian.PutUint32(rows[i*rowSize:], key)
	}
	return rows
}
