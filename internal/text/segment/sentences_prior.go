package segment

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// quotativeParticles start the words that carry a Japanese sentence on after a quotation.
const quotativeParticles = "とっをの"

// endingPrior is the prior for a sentence to end after a unit.
func (s *Segmenter) endingPrior(i int, kind endingKind, sent *sentence) int {
	if !kind.isPunctuated() {
		return -2 * likely
	}
	atoms, next := s.text.Atoms, &s.units[i+1]
	right, terminal := &atoms[next.first], s.lastBeforeClosers(next.first-1)
	isStop, isClosed := atoms[terminal].Shape == scan.Stop, terminal < next.first-1
	switch {
	case right.Shape == scan.ClosingBracket || right.Shape == scan.ClosingQuote || right.Shape.IsPause():
		return -2 * likely
	case !isStop && right.Shape.IsDash() && atoms[next.end].Shape.StartsLower():
		return -4 * likely // "— Why? — she asked."
	case isClosed && strings.ContainsRune(quotativeParticles, s.firstRune(next.first)):
		return -certain
	case atoms[terminal].Shape == scan.WideStop:
		return likely
	case !isStop && isClosed && s.namesSpeaker(i+1):
		return -4 * likely
	case isStop:
		if prior := s.stopEndingPrior(i, terminal, sent); prior != 0 {
			return prior
		}
	}
	if right.Shape.StartsLower() {
		return -likely
	}
	return 2 * likely
}

// stopEndingPrior is endingPrior after a full stop. It is 0 if the stop tells nothing.
func (s *Segmenter) stopEndingPrior(i, stop int, sent *sentence) int {
	next := s.units[i+1].first
	word, right := &s.text.Atoms[stop-1], &s.text.Atoms[next]
	switch {
	case isSmallNumber(word) && right.Shape.StartsLower() && !s.model.has(endsAtAnySpace):
		return -4 * likely // an ordinal
	case word.Shape.IsNumber() && (i == sent.first+1 || !right.Spaced() && !right.Shape.IsCapital()):
		return -3 * likely // the number of an item, or part of a date
	case i <= sent.first+1 && s.isRomanNumeral(stop-1):
		return -certain // "II. Dünya Savaşı"
	}
	switch s.stopKind(stop) {
	case innerStop:
		return -certain
	case doubtfulStop:
		return -2 * likely
	case finalStop:
		return 3 * likely
	}
	const leastWords = 4
	if sent.words >= leastWords && sent.openBrackets == 0 && !sent.inQuotation && s.plainlyEnds(stop, next) {
		return certain
	}
	return 0
}

// plainlyEnds reports a full stop that any reader takes for the end of a sentence
// before an atom. Some treebanks go on there, because their unit is a speaker's turn.
func (s *Segmenter) plainlyEnds(stop, next int) bool {
	atoms := s.text.Atoms
	if !atoms[next].Spaced() || s.states[stop].joined || s.isInSocialPost(stop) {
		return false
	}
	if atoms[next].Shape == scan.OpeningQuote {
		next++
	}
	word := &atoms[stop-1]
	switch {
	case !atoms[next].Shape.IsCapital():
		return false
	case word.Shape == scan.ClosingQuote:
		return true
	case word.Shape.IsNumber():
		return atoms[next-1].Shape == scan.ClosingQuote // a quotation does not end on an ordinal
	}
	const longestAbbreviation = 4
	isFullWord := word.Len() > longestAbbreviation || s.states[stop-1].entry.frequency() >= sometimes
	return isFullWord && (word.Shape == scan.Lower || word.Shape == scan.Title)
}

// namesSpeaker reports a name and a verb that start at a unit and close a clause, as
// after the quotation in `"Why?" Ann asked.`
func (s *Segmenter) namesSpeaker(first int) bool {
	const longestName = 3
	atoms, verb := s.text.Atoms, first
	isName := func(u *unit) bool {
		shape := atoms[u.first].Shape
		return shape == scan.Initial || shape.IsCapital() && u.entry.capitalShare() != seldom
	}
	for verb-first < longestName && isName(&s.units[verb]) {
		verb++
	}
	u := &s.units[verb]
	if verb == first || atoms[u.first].Shape != scan.Lower || u.entry.tag() != verbTag && u.entry.tag() != noTag {
		return false
	}
	// The clause closes after the verb, or after one more word.
	return atoms[u.end].Shape.IsMark() || atoms[u.end].Shape == scan.Lower && atoms[u.end+1].Shape.IsMark()
}
