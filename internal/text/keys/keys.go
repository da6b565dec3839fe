// Package keys numbers a fixed list of strings in a hash table. A file can hold
// the table, which is then used where it lies, or just the list, which is smaller.
package keys

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// A Table is laid out as the number of keys, the end of each key's text, the
// slots, and the text. The numbers are 32 bits and little-endian. A slot is 0, or
// a key's number plus 1 under the leading bits of its hash. The zero Table is empty.
type Table struct {
	data, ends, slots, text []byte
	numberMask              uint32
}

func slotCount(keys int) int { return keys + keys/2 + 1 }

var errDamaged = errors.New("a table of keys is inconsistent")

// New numbers keys in order. Of equal keys the first is found.
func New(keys []string) Table {
	textSize := 0
	for _, key := range keys {
		textSize += len(key)
	}
	t, end := allocate(len(keys), textSize), 0
	for i, key := range keys {
		end += copy(t.text[end:], key)
		t.setEnd(i, end)
	}
	t.fillSlots()
	return t
}

// allocate returns a table that still lacks its text, ends and slots.
func allocate(keys, textSize int) Table {
	data := make([]byte, 4*(1+keys+slotCount(keys))+textSize)
	binary.LittleEndian.PutUint32(data, uint32(keys))
	return layOut(data, keys)
}

func (t *Table) setEnd(i, end int) { binary.LittleEndian.PutUint32(t.ends[4*i:], uint32(end)) }

// fillSlots leaves out a key that is there already, since many equal keys would
// take quadratic time.
func (t *Table) fillSlots() {
	for i := range t.Len() {
		slot, mark, found := t.search(t.Key(i))
		if found < 0 {
			binary.LittleEndian.PutUint32(t.slots[4*slot:], mark|uint32(i+1))
		}
	}
}

func layOut(data []byte, keys int) Table {
	slots := 4 + 4*keys
	text := slots + 4*slotCount(keys)
	return Table{data, data[4:slots], data[slots:text], data[text:], 1<<bits.Len(uint(keys)) - 1}
}

// Open uses the result of Bytes, which must not change afterwards. No data,
// however damaged, can make the table panic or hang.
func Open(data []byte) (Table, error) {
	if len(data) < 4 {
		return Table{}, errDamaged
	}
	keys := int64(binary.LittleEndian.Uint32(data))
	if keys > int64(len(data))/8 || 4*(1+int(keys)+slotCount(int(keys))) > len(data) {
		return Table{}, errDamaged
	}
	t, last, used, highest := layOut(data, int(keys)), 0, 0, uint32(0)
	for i := range t.Len() {
		end := t.end(i)
		if end < last {
			return Table{}, errDamaged
		}
		last = end
	}
	for i := range len(t.slots) / 4 {
		slot := t.slot(i)
		used += int(min(slot, 1))
		highest = max(highest, slot&t.numberMask)
	}
	if last != len(t.text) || used > t.Len() || int(highest) > t.Len() {
		return Table{}, errDamaged
	}
	return t, nil
}

// Bytes returns the table as a file holds it.
func (t *Table) Bytes() []byte {
	if t.data == nil {
		return New(nil).data
	}
	return t.data
}

// Len returns the number of keys.
func (t *Table) Len() int { return len(t.ends) / 4 }

// Key returns key i.
func (t *Table) Key(i int) string {
	start := 0
	if i > 0 {
		start = t.end(i - 1)
	}
	return nocopy.String(t.text[start:t.end(i)])
}

// Keys returns a new list of all keys.
func (t *Table) Keys() []string {
	keys := make([]string, t.Len())
	for i := range keys {
		keys[i] = t.Key(i)
	}
	return keys
}

// Find returns a key's number, or -1.
func (t *Table) Find(key string) int {
	if t.data == nil {
		return -1
	}
	_, _, found := t.search(key)
	return found
}

// search returns a key's number or, with -1, the empty slot in which it belongs.
func (t *Table) search(key string) (slot int, mark uint32, found int) {
	for slot, mark = t.start(key); ; slot = t.next(slot) {
		entry := t.slot(slot)
		if entry == 0 {
			return slot, mark, -1
		}
		if i := int(entry&t.numberMask) - 1; entry&^t.numberMask == mark && i >= 0 && t.Key(i) == key {
			return slot, mark, i
		}
	}
}

// FindBytes is Find without a copy of the key.
func (t *Table) FindBytes(key []byte) int { return t.Find(nocopy.String(key)) }

func (t *Table) end(i int) int     { return int(binary.LittleEndian.Uint32(t.ends[4*i:])) }
func (t *Table) slot(i int) uint32 { return binary.LittleEndian.Uint32(t.slots[4*i:]) }

func (t *Table) next(slot int) int {
	if 4*(slot+1) == len(t.slots) {
		return 0
	}
	return slot + 1
}

// start hashes with FNV-1a, which is quickest on keys of a few bytes, and is part
// of the file format.
func (t *Table) start(key string) (slot int, mark uint32) {
	const basis, prime, golden = 14695981039346656037, 1099511628211, 0x9e3779b97f4a7c15
	hash := uint64(basis)
	for i := range len(key) {
		hash = (hash ^ uint64(key[i])) * prime
	}
	hash *= golden
	return int(hash >> 32 * uint64(len(t.slots)/4) >> 32), uint32(hash) &^ t.numberMask
}
