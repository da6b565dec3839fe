package lemma

import (
	"encoding/binary"
	"math"
	"math/bits"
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
	keyMask uint32 // the leading bits of a key, which find compares
	// The keys' leading bits number the buckets, of which there is one for about four rows.
	buckets     []bucket
	bucketShift int
}

type bucket struct {
	start uint32 // the offset of its first row
	// filter has a bit for each value that the next five bits of its keys have. Most keys
	// that are looked for are absent, and this spares reading rows for nearly all of those.
	filter uint32
}

const filterBits = 5

func (t *table) filterBit(key uint32) uint32 {
	return 1 << (key >> (t.bucketShift - filterBits) & (1<<filterBits - 1))
}

// openTable reports false unless the rows are whole and sorted.
func openTable(rows []byte, rowSize int, keyMask uint32) (table, bool) {
	const mostBucketBits = 16   // which, with the filter's, every keyMask covers
	const mostRowsPerBucket = 6 // on average
	bucketBits := min(bits.Len(uint(len(rows)/rowSize/mostRowsPerBucket)), mostBucketBits)
	t := table{
		rows: rows, rowSize: rowSize, keyMask: keyMask, bucketShift: 32 - bucketBits,
		buckets: make([]bucket, 1<<bucketBits+1), // the last only marks the end of the rows
	}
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
		t.buckets[key>>t.bucketShift].filter |= t.filterBit(key)
		t.buckets[key>>t.bucketShift+1].start += uint32(rowSize)
	}
	for i := range 1 << bucketBits {
		t.buckets[i+1].start += t.buckets[i].start
	}
	return t, true
}

// find returns the rows with a key.
func (t *table) find(key uint32) []byte {
	key &= t.keyMask
	i := key >> t.bucketShift
	if t.buckets[i].filter&t.filterBit(key) == 0 {
		return nil
	}
	rows := t.rows[t.buckets[i].start:t.buckets[i+1].start]
	for len(rows) > 0 && binary.LittleEndian.Uint32(rows)&t.keyMask != key {
		rows = rows[t.rowSize:]
	}
	end := 0
	for end < len(rows) && binary.LittleEndian.Uint32(rows[end:])&t.keyMask == key {
		end += t.rowSize
	}
	return rows[:end]
}
