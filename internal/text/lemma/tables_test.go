package lemma

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFindAgreesWithAScanOfSavedRows(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, size := range []int{0, 1, 7, 500} {
		var keys []uint32
		for range size {
			key := random.Uint32()
			keys = append(keys, key, key^1, key^1<<9)
		}
		slices.Sort(keys)
		rows, _ := binary.Append(nil, binary.LittleEndian, keys)
		table, ok := openTable(toRows(toColumns(rows, headwordSize), headwordSize), headwordSize, headwordKeyMask)
		if !ok {
			t.Fatalf("%d rows did not open", len(keys))
		}
		for _, key := range append(slices.Clone(keys), 0, 1<<32-1, random.Uint32()) {
			var want []byte
			for _, other := range keys {
				if (key^other)&headwordKeyMask == 0 {
					want = binary.LittleEndian.AppendUint32(want, other)
				}
			}
			if got := table.find(key); !bytes.Equal(got, want) {
				t.Fatalf("%#x finds %x, not %x", key, got, want)
			}
		}
	}
}
