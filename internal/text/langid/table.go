package langid

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// A hash stands for a sequence of letters.
type hash uint64

const emptyHash hash = 1

func (h hash) with(r rune) hash {
	const multiplier = 0x9e3779b97f4a7c15
	return (h ^ h>>29 ^ hash(r)<<8) * multiplier
}

// top returns the hash's highest bits, which are the best mixed.
func (h hash) top(bits int) int { return int(h >> (64 - bits)) }

// The letters of a word are scored between wordStart and wordEnd. wholeWord starts
// the key of a listed word, to keep it apart from the n-gram of the same letters.
const wordStart, wordEnd, wholeWord = '^', '$', '='

func hashOf(letters []rune) hash {
	h := emptyHash
	for _, r := range letters {
		h = h.with(r)
	}
	return h
}

// A class is a language in one script, by its place in the table.
type class uint8

const (
	mostClasses     = 128
	bucketBits      = 15
	fingerprintBits = 16
	bloomByteBits   = 14

	offsetBytes = 4
	headerBytes = 3 // of an entry: its fingerprint, and how many weights follow
)

// An Identifier is a table of n-grams and their weights in each language. It is read
// in place, and is safe for use by many goroutines. Its file holds, in this order:
//
//   - a line with each class's language code, separated by spaces;
//   - a signed byte for each class, which is added to the score of every word;
//   - a Bloom filter of the common English words;
//   - the offset of each bucket of entries, and of their end;
//   - the entries: a fingerprint, a count, and that many pairs of class and weight.
//
// Numbers are little-endian.
type Identifier struct {
	codes          []string
	english        class
	base           [mostClasses]int16
	commonEnglish  []byte
	offsets, items []byte
}

// Open reads a file that Train made. It trusts the file, which is part of the program.
func Open(file []byte) *Identifier {
	take := func(n int) []byte {
		part := file[:n]
		file = file[n:]
		return part
	}
	id := &Identifier{codes: strings.Fields(string(take(slices.Index(file, '\n') + 1)))}
	id.english = class(slices.Index(id.codes, English))
	for c, weight := range take(len(id.codes)) {
		id.base[c] = int16(int8(weight))
	}
	id.commonEnglish = take(1 << bloomByteBits)
	id.offsets = take((1<<bucketBits + 1) * offsetBytes)
	id.items = file
	return id
}

// bloomBits returns the two bits that stand for a word in the set of common English words.
func bloomBits(h hash) (byteIndex int, mask byte) {
	const bitsEach = 3 // to choose a bit of a byte
	choice := h.top(bloomByteBits + 2*bitsEach)
	return choice >> (2 * bitsEach), 1<<(choice%8) | 1<<(choice/8%8)
}

// isCommonEnglish is also true of about one other word in forty.
func (id *Identifier) isCommonEnglish(h hash) bool {
	index, mask := bloomBits(h)
	return id.commonEnglish[index]&mask == mask
}

// weights returns a key's pairs of class and weight, or nil if no class has it.
func (id *Identifier) weights(key hash) []byte {
	offsets := id.offsets[key.top(bucketBits)*offsetBytes:]
	bucket := id.items[binary.LittleEndian.Uint32(offsets):binary.LittleEndian.Uint32(offsets[offsetBytes:])]
	fingerprint := uint16(key.top(bucketBits + fingerprintBits))
	for len(bucket) > 0 {
		end := headerBytes + 2*int(bucket[headerBytes-1])
		if binary.LittleEndian.Uint16(bucket) == fingerprint {
			return bucket[headerBytes:end]
		}
		bucket = bucket[end:]
	}
	return nil
}

// A tableWriter collects the parts of an Identifier's file.
type tableWriter struct {
	codes         []string
	base          []byte
	commonEnglish [1 << bloomByteBits]byte
	entries       map[int][]byte // by bucket and fingerprint
}

// addClass starts the class that addWeight then adds to.
func (t *tableWriter) addClass(code string, base int8) {
	t.codes = append(t.codes, code)
	t.base = append(t.base, byte(base))
}

func (t *tableWriter) addWeight(key hash, weight int8) {
	place := key.top(bucketBits + fingerprintBits)
	t.entries[place] = append(t.entries[place], byte(len(t.codes)-1), byte(weight))
}

func (t *tableWriter) addCommonEnglish(h hash) {
	index, mask := bloomBits(h)
	t.commonEnglish[index] |= mask
}

func (t *tableWriter) bytes() []byte {
	var offsets, items []byte
	places := slices.Sorted(maps.Keys(t.entries))
	for bucket := range 1<<bucketBits + 1 {
		offsets = binary.LittleEndian.AppendUint32(offsets, uint32(len(items)))
		for len(places) > 0 && places[0]>>fingerprintBits == bucket {
			pairs := t.entries[places[0]]
			items = binary.LittleEndian.AppendUint16(items, uint16(places[0]))
			items = append(items, byte(len(pairs)/2))
			items = append(items, pairs...)
			places = places[1:]
		}
	}
	return slices.Concat([]byte(strings.Join(t.codes, " ")+"\n"), t.base, t.commonEnglish[:], offsets, items)
}
