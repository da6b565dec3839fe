package lemma

import (
	"encoding/binary"
	"math"
)

// An entry is one reading of a form: the edit and casing that give its lemma when it
// has this shape and these tags. A form's entries stand commonest first.
type entry struct {
	key uint32 // the fingerprint of the form in lower case
	edit
	casing casing
	shape  shape
	pos    pos
	tags   tagHash
}

// An entry's row is its key, its suffix rule, and 32 bits that hold the prefix rule
// in their lowest byte and then the other fields at these places.
const (
	entrySize   = 4 + 2 + 4
	casingShift = 8
	shapeShift  = casingShift + casingBits
	posShift    = shapeShift + shapeBits
	tagsShift   = posShift + posBits
)

func (e entry) appendRow(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, e.key)
	dst = binary.LittleEndian.AppendUint16(dst, e.suffix)
	rest := uint32(e.prefix) | uint32(e.casing)<<casingShift | uint32(e.shape)<<shapeShift | uint32(e.pos)<<posShift | uint32(e.tags)<<tagsShift
	return binary.LittleEndian.AppendUint32(dst, rest)
}

func readEntry(row []byte) entry {
	rest := binary.LittleEndian.Uint32(row[6:])
	return entry{
		key:    binary.LittleEndian.Uint32(row),
		edit:   edit{uint8(rest), binary.LittleEndian.Uint16(row[4:])},
		casing: casing(rest >> casingShift & (1<<casingBits - 1)),
		shape:  shape(rest >> shapeShift & (1<<shapeBits - 1)),
		pos:    pos(rest >> posShift & posMask),
		tags:   tagHash(rest >> tagsShift),
	}
}

// differsFrom reports whether two readings of a form could give it different lemmas.
func (e entry) differsFrom(other entry) bool {
	return e.edit != other.edit || e.shape == other.shape && e.casing != other.casing
}

// A headword says that a lemma exists. Its leading bits are those of the fingerprint
// of the lemma in lower case; its casing and then its pos follow.
type headword uint32

const (
	headwordSize    = 4
	headwordKeyMask = math.MaxUint32 &^ (1<<(casingBits+posBits) - 1)
)

func headwordOf(lower string, c casing, p pos) headword {
	return headword(fingerprint(lower)&headwordKeyMask | uint32(c)<<posBits | uint32(p))
}

// letterHeadword says, in the same table, that a letter belongs to the language.
func letterHeadword(r rune) headword {
	return headword(combine(hash("letter"), uint64(r)) >> 32 & headwordKeyMask)
}

func readHeadword(row []byte) headword { return headword(binary.LittleEndian.Uint32(row)) }

func (h headword) casing() casing { return casing(h >> posBits & (1<<casingBits - 1)) }
func (h headword) pos() pos       { return pos(h & posMask) }

// A table holds rows of one size, sorted by the 32-bit key that each starts with.
type table struct {
	rows    []byte
	rowSize int
	keyMask uint32   // the leading bits of a key, which find compares
	starts  []uint32 // the offset of the first row for each value of the leading indexBits
}

const indexBits = 13

// openTable reports false unless the rows are whole and sorted.
func openTable(rows []byte, rowSize int, keyMask uint32) (table, bool) {
	t := table{rows, rowSize, keyMask, make([]uint32, 1<<indexBits+1)}
	if len(rows)%rowSize != 0 {
		return t, false
	}
	last := uint32(0)
	for i := 0; i < len(rows); i += rowSize {
		key := binary.LittleEndian.Uint32(rows[i:])
		if key < last {
			return t, false
		}
		last = key
		t.starts[key>>(32-indexBits)+1] += uint32(rowSize)
	}
	for i := range 1 << indexBits {
		t.starts[i+1] += t.starts[i]
	}
	return t, true
}

// find returns the rows with a key.
func (t *table) find(key uint32) []byte {
	key &= t.keyMask
	bucket := key >> (32 - indexBits)
	rows := t.rows[t.starts[bucket]:t.starts[bucket+1]]
	for len(rows) > 0 && binary.LittleEndian.Uint32(rows)&t.keyMask != key {
		rows = rows[t.rowSize:]
	}
	end := 0
	for end < len(rows) && binary.LittleEndian.Uint32(rows[end:])&t.keyMask == key {
		end += t.rowSize
	}
	return rows[:end]
}
