package keys

import "encoding/binary"

// longestShared bounds what a key may share with the one before it in a list, and
// so how much larger than its list a table can be.
const longestShared = 31

// List returns the keys without their hash table, in a form that compresses
// well where they are sorted. Each is a byte that counts the bytes which it shares
// with the start of the key before, the length of the rest as a varint, and the rest.
func (t *Table) List() []byte {
	var list []byte
	previous := ""
	for i := range t.Len() {
		key, shared := t.Key(i), 0
		for shared < min(len(key), len(previous), longestShared) && key[shared] == previous[shared] {
			shared++
		}
		list = append(list, byte(shared))
		list = binary.AppendUvarint(list, uint64(len(key)-shared))
		list = append(list, key[shared:]...)
		previous = key
	}
	return list
}

// FromList builds the table of the result of List.
func FromList(list []byte) (Table, error) {
	keys, textSize, previousSize := 0, 0, 0
	for rest := list; len(rest) > 0; keys++ {
		shared, own, after, ok := nextInList(rest)
		if !ok || shared > min(previousSize, longestShared) {
			return Table{}, errDamaged
		}
		rest, previousSize = after, shared+len(own)
		textSize += previousSize
	}
	t := allocate(keys, textSize)
	previous, end := 0, 0
	for i := range keys {
		shared, own, after, _ := nextInList(list)
		copy(t.text[end:], t.text[previous:previous+shared])
		copy(t.text[end+shared:], own)
		list, previous = after, end
		end += shared + len(own)
		t.setEnd(i, end)
	}
	t.fillSlots()
	return t, nil
}

func nextInList(list []byte) (shared int, own, rest []byte, ok bool) {
	size, n := binary.Uvarint(list[1:])
	if n <= 0 || size > uint64(len(list)-1-n) {
		return 0, nil, nil, false
	}
	rest = list[1+n:]
	return int(list[0]), rest[:size], rest[size:], true
}
