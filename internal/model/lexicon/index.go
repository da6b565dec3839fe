// Package lexicon turns words into the rows of the network's tables.
package lexicon

import (
	"maps"
	"slices"
)

// An Index numbers a fixed list of strings.
type Index struct {
	Keys []string
	ids  map[string]int32
}

// NewIndex numbers keys in order.
func NewIndex(keys []string) Index {
	ids := make(map[string]int32, len(keys))
	for i, key := range keys {
		ids[key] = int32(i)
	}
	return Index{Keys: keys, ids: ids}
}

// id returns a key's number, if it has one.
func (x *Index) id(key []byte) (int32, bool) {
	id, ok := x.ids[string(key)]
	return id, ok
}

// Counts tallies strings.
type Counts map[string]int

// AtLeast returns the strings seen n times or more, the most frequent first,
// which keeps the busy rows of a table together in memory.
func (c Counts) AtLeast(n int) []string {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(key string) bool { return c[key] < n })
	slices.SortStableFunc(keys, func(a, b string) int { return c[b] - c[a] })
	return keys
}
