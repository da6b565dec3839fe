package segment

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// itemMarker returns the end of the list marker that starts at an atom, such as "1.",
// "2.1.", "b)" or "(3)", and the atom with its last number or letter. Both are 0 if
// there is no marker.
func (s *Segmenter) itemMarker(i int) (end, counter int) {
	atoms := s.text.Atoms
	// isTight reports whether atom j is the mark r, with no space before it.
	isTight := func(j int, r rune) bool { return atoms[j].Gap == scan.NoGap && s.firstRune(j) == r }
	if s.firstRune(i) == '(' {
		i++
	}
	if !isSmallNumber(&atoms[i]) && atoms[i].Shape != scan.Letter {
		return 0, 0
	}
	const mostLevels = 5 // of a number such as "2.1.3"
	for level := 1; level < mostLevels && isTight(i+1, '.') && atoms[i+2].Gap == scan.NoGap && isSmallNumber(&atoms[i+2]); level++ {
		i += 2
	}
	end = i + 1
	if isTight(end, '.') {
		end++
	}
	if isTight(end, ')') {
		end++
	}
	if end == i+1 || !atoms[end].Spaced() {
		return 0, 0
	}
	return end, i
}

// judgeListItem keeps a marker with its item, and ends an item where the next starts
// in the same line, as in "1) Open it 2) Close it".
func (s *Segmenter) judgeListItem(p *place) verdict {
	atoms, opener := s.text.Atoms, s.units[p.sentence.first].first
	// Pass over the bullets, dashes or "#" that open the sentence. The item starts at first.
	sign, first := s.firstRune(opener), opener
	for atoms[first].Shape.IsMark() && s.firstRune(first) == sign && first <= p.next && strings.ContainsRune(bullets+dashes+"#", sign) {
		first++
	}
	isOneSign := first == opener+1 && atoms[opener].Shape != scan.Ruler
	switch {
	case first > p.next, first == p.next && (isOneSign || sign == '#'):
		return mustGoOn // inside a row of signs, or after a marker
	case isOneSign && sign != '·' && strings.ContainsRune(bullets, sign) && s.firstRune(p.next) == sign && atoms[p.next].Spaced():
		return mustEnd // the same bullet comes again
	}
	ownEnd, ownCounter := s.itemMarker(first)
	if p.next <= ownEnd && atoms[ownEnd].Shape != scan.Edge {
		return mustGoOn
	}
	end, counter := s.itemMarker(p.next)
	switch {
	case end == 0 || !atoms[p.next].Spaced():
		return undecided
	case s.firstRune(p.next-1) == ':' && s.isLowerCase(end), atoms[p.next-1].Shape == scan.Comma:
		return mustGoOn // "You need: 1) flour, 2) eggs"
	case ownEnd > 0 && !s.units[p.unit].entry.needsComplement() && atoms[end].Shape.IsCapital() && atoms[ownEnd].Shape.IsCapital() && s.isNextInSequence(ownCounter, counter):
		return mustEnd // this sentence is an item, the next marker counts on from its own, and both have capitals
	}
	return undecided
}

// isNextInSequence reports that one marker's number or letter is the next after another's.
func (s *Segmenter) isNextInSequence(earlier, later int) bool {
	// For a letter the value means nothing, but the next letter's is still greater by one.
	value := func(i int) (n rune) {
		for _, r := range s.text.Slice(s.text.Atoms[i].First, s.text.Atoms[i].End) {
			n = 10*n + r - '0'
		}
		return n
	}
	return value(later) == value(earlier)+1
}
