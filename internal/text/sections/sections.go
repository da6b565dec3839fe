// Package sections lays out the parts of a saved model one after another. Each
// follows its length, a little-endian number of 32 bits.
package sections

import "encoding/binary"

const lengthSize = 4

// Append appends the parts to dst.
func Append(dst []byte, parts ...[]byte) []byte {
	for _, part := range parts {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(len(part)))
		dst = append(dst, part...)
	}
	return dst
}

// Split returns the parts that Append wrote, as slices of data. It reports false
// unless data is exactly count parts.
func Split(data []byte, count int) ([][]byte, bool) {
	parts := make([][]byte, count)
	for i := range parts {
		if len(data) < lengthSize {
			return nil, false
		}
		length := binary.LittleEndian.Uint32(data)
		data = data[lengthSize:]
		if uint64(length) > uint64(len(data)) {
			return nil, false
		}
		parts[i] = data[:length:length]
		data = data[length:]
	}
	return parts, len(data) == 0
}
