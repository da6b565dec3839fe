package keys

import "github.com/conllu-parse/conllu-parse/internal/text/nocopy"

// AppendNumbers appends what Find returns for each key. A look-up reads a slot, an
// end and some text, each of which may miss the cache. Here many keys take each
// step before any takes the next, so that their misses overlap.
func (t *Table) AppendNumbers(numbers []int32, keys [][]byte) []int32 {
	const atOnce = 32
	for len(keys) > 0 {
		some := keys[:min(len(keys), atOnce)]
		keys = keys[len(some):]
		var slots, candidates [atOnce]int
		var texts [atOnce]string
		var lastBytes [atOnce]byte
		for i, key := range some {
			slots[i], _ = t.start(nocopy.String(key))
		}
		if t.Len() > 0 {
			for i := range some {
				candidates[i] = max(int(t.slot(slots[i])&t.numberMask)-1, 0)
			}
			for i := range some {
				texts[i] = t.Key(candidates[i])
			}
			for i, text := range texts[:len(some)] {
				if text != "" {
					lastBytes[i] = text[len(text)-1]
				}
			}
		}
		for i, key := range some {
			number := candidates[i]
			if len(key) == 0 || lastBytes[i] != key[len(key)-1] || texts[i] != string(key) {
				number = t.FindBytes(key)
			}
			numbers = append(numbers, int32(number))
		}
	}
	return numbers
}
