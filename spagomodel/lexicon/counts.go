package lexicon

import (
	"maps"
	"slices"
)

// Counts tallies strings.
type Counts map[string]int

// AtLeast returns the strings seen n times or more, the most frequent first,
// which keeps the busy rows of a table together in memory.
func (c Counts) AtLeast(n int) []string {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(key string) bool { return c[key] < n })
	slices.SortStableFunc(keys, func(a, b string) int { return c[b] - c[a] })
	return keys
}
