package segment

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// Where spaces do not show the words, raw text cannot be counted word by word. But a
// string that is a word has many different neighbours on both sides: its accessor
// variety (Feng, Chen, Deng and Zheng) is high.

// varieties count the different atoms before and after a string. The edge of a row
// counts as a new neighbour each time.
type varieties struct{ left, right uint16 }

// mostRowAtoms bounds the memory that counting takes.
const mostRowAtoms = 1_500_000

// addVarieties adds to a vocabulary the strings in the rows of raw text that are most like words.
func (t *trainer) addVarieties(ctx context.Context, b *vocabularyBuilder, paragraphs []string) error {
	counts, atoms := map[scan.Key]varieties{}, 0
	for _, paragraph := range paragraphs {
		if err := ctx.Err(); err != nil {
			return err
		}
		if atoms < mostRowAtoms {
			t.s.read(paragraph)
			for first, end := range t.s.rows() {
				t.s.countVarieties(counts, first, end)
				atoms += end - first
			}
		}
	}
	b.addVaried(counts, func(v varieties) uint16 { return min(v.left, v.right) }, mostStrings)
	return nil
}

// addStemVarieties counts the different prefixes and suffixes of the multiword rules that
// each stem has in raw text. A real stem has many, and so has a token that is one word.
func (t *trainer) addStemVarieties(b *vocabularyBuilder, text *textCounts, limit int) {
	s, counts := t.s, map[scan.Key]varieties{}
	for _, w := range text.order {
		s.text.ReadCells(w.form)
		cells := s.text.Cells[:len(s.text.Cells)-1]
		for _, side := range [...]byte{prefixSide, suffixSide} {
			s.prefixes = s.findRules(s.prefixes[:0], side, cells)
			for _, r := range slices.CompactFunc(s.prefixes[1:], func(a, b rule) bool { return a.cells == b.cells }) {
				stem := cells[r.cells:]
				if side == suffixSide {
					stem = cells[:len(cells)-r.cells]
				}
				counts[keyOfCells(stem)] = counts[keyOfCells(stem)].plus(side == prefixSide, side == suffixSide)
			}
		}
	}
	b.addVaried(counts, func(v varieties) uint16 { return v.left + v.right }, limit)
}

func (v varieties) plus(left, right bool) varieties {
	const most = 1 << 10
	return varieties{min(v.left+uint16(bit(left)), most), min(v.right+uint16(bit(right)), most)}
}

// addVaried gives the vocabulary's strings their varieties, and adds the other strings that
// rank highest until it has limit strings.
func (b *vocabularyBuilder) addVaried(counts map[scan.Key]varieties, rank func(varieties) uint16, limit int) {
	const leastRank = 2
	type ranked struct {
		key  scan.Key
		rank uint16
	}
	var order []ranked
	for key, v := range counts {
		if b.usages[key] != 0 || rank(v) >= leastRank {
			order = append(order, ranked{key, rank(v)})
		}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.rank, a.rank), compareKeys(a.key, b.key)) })
	level := func(variety uint16) usage { return min(usage(bits.Len16(variety)), varietyBits) }
	for _, r := range order {
		if v := counts[r.key]; b.usages[r.key] != 0 || len(b.keys) < limit {
			b.add(r.key, level(v.left)<<leftVarietyShift|level(v.right)<<rightVarietyShift)
		}
	}
}

// countVarieties counts the neighbours of the strings of two atoms or more in a row. When "abc"
// is seen for the first time, "ab" has a new right neighbour and "bc" a new left one.
func (s *Segmenter) countVarieties(counts map[scan.Key]varieties, first, end int) {
	add := func(key scan.Key, left, right bool) { counts[key] = counts[key].plus(left, right) }
	// The row is read backwards, so that the strings that start one atom later are known.
	var later, keys [longestUnknownWord + 2]scan.Key // by length
	for from := end - 1; from >= first; from-- {
		keys[1] = s.text.Atoms[from].Key
		for n := 2; n < len(keys) && from+n <= end; n++ {
			keys[n] = s.extendKey(keys[n-1], from+n-1)
			if _, seen := counts[keys[n]]; !seen && n > 2 {
				add(keys[n-1], false, true)
				add(later[n-1], true, false)
			}
			isCandidate := n <= longestUnknownWord
			add(keys[n], isCandidate && from == first, isCandidate && from+n == end)
		}
		later = keys
	}
}
