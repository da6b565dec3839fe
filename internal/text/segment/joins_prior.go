package segment

import "github.com/conllu-parse/conllu-parse/internal/text/segment/scan"

// joinPrior is the prior for an atom to continue the token before it.
func (s *Segmenter) joinPrior(i int) int {
	atoms := s.text.Atoms
	left, right := &atoms[i-1], &atoms[i]
	switch {
	case left.Shape.IsUnspaced() && right.Shape.IsUnspaced():
		return certain // Chinese or the like, quoted in a language with spaces
	case right.Gap != scan.NoGap:
		if isDigitGroup(left, right) {
			return likely
		}
	case left.Shape == scan.Dash || right.Shape == scan.Dash:
		if !s.isInnerMark(i-1) && !s.isInnerMark(i) {
			return -certain
		}
	case s.isInsideLinked(i), s.startsDetached(i - 1), s.isStopBetweenLetters(i - 1), s.isStopBetweenLetters(i):
		return certain
	case s.startsDetached(i), s.startsLinked(i):
		return -certain
	case right.Shape == scan.Apostrophe && right.Quoted && !atoms[i+1].Shape.IsWord():
		return -certain // it closes a quotation
	case left.Shape.IsMark() && left.Shape != scan.Apostrophe && left.Gap == scan.NoGap && atoms[i-2].Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric():
		// A mark inside a word is mostly joined on both sides or on neither.
		if !s.states[i-1].joined {
			return -3 * likely
		}
		if left.Shape != scan.Stop || s.isInnerMark(i-1) {
			return 3 * likely
		}
	case left.Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric(), s.isInnerMark(i - 1), s.isInnerMark(i):
		// The order of shapes lets in the middle of "3.5", "3,5" and "3x5", and not a colon or a dash.
		isInNumber := left.Shape.IsNumber() && atoms[i+1].Shape.IsNumber() && right.Shape <= scan.Comma
		if isInNumber || right.Shape.IsQuote() { // the only inner quotation mark is that of a Hebrew acronym
			return 3 * likely
		}
		return likely
	case right.Shape == scan.Stop:
		return s.stopJoinPrior(i)
	case left.Key == right.Key && left.Shape != scan.Quote && !left.Shape.IsQuote() && !left.Shape.IsBracket():
		return likely // a doubled mark that is no quotation mark or bracket, as "!!"
	}
	return -likely
}

// stopJoinPrior is the prior for a full stop to belong to the word before it.
func (s *Segmenter) stopJoinPrior(stop int) int {
	kind := s.stopKind(stop)
	switch {
	case kind == plainStop:
		return -2 * likely
	case s.model.has(stopsApart):
		return -likely
	case kind == innerStop:
		return certain
	case kind == finalStop:
		if _, dotted := s.abbreviationBefore(stop); dotted {
			return certain
		}
		return likely
	}
	return 2 * likely
}

// isStopBetweenLetters reports the first full stop of an abbreviation such as "d.h.".
func (s *Segmenter) isStopBetweenLetters(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Stop && atoms[i-1].Shape == scan.Letter && atoms[i+1].Shape == scan.Letter &&
		atoms[i+2].Shape == scan.Stop && s.isInnerMark(i)
}

// startsDetached reports a mark that starts a listed token, such as French "-moi",
// and is inside no known one, such as "rendez-vous".
func (s *Segmenter) startsDetached(i int) bool {
	atoms := s.text.Atoms
	if atoms[i].Shape != scan.Hyphen && atoms[i].Shape != scan.Apostrophe || s.states[i].across != 0 || !atoms[i+1].Shape.IsWord() {
		return false
	}
	isInChain := atoms[i-2].Shape == scan.Hyphen || atoms[i+2].Shape == scan.Hyphen && !atoms[i+2].Spaced()
	return !isInChain && s.model.lexicon.find(s.extendKey(atoms[i].Key, i+1)).tag() == detachedRole
}

// startsLinked reports a hyphen that starts a listed token with a linking letter, such as French "-t-il".
func (s *Segmenter) startsLinked(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Hyphen && atoms[i+2].Shape == scan.Hyphen && atoms[i+3].Shape.IsWord() &&
		s.model.lexicon.find(keyOfCells(s.text.Cells[atoms[i].First:atoms[i+3].End])).tag() == detachedRole
}

// isInsideLinked reports the second, third or fourth atom of such a token.
func (s *Segmenter) isInsideLinked(i int) bool {
	return s.startsLinked(i-1) || s.startsLinked(i-2) || s.startsLinked(i-3)
}

// isInnerMark reports a mark, with no space on either side, that commonly stands
// inside a word or number.
func (s *Segmenter) isInnerMark(i int) bool {
	left, mark, right := &s.text.Atoms[i-1], &s.text.Atoms[i], &s.text.Atoms[i+1]
	switch {
	case mark.Gap != scan.NoGap || right.Gap != scan.NoGap:
		return false
	case left.Shape.IsNumber() && right.Shape.IsNumber():
		return mark.Shape == scan.Stop || mark.Shape.IsPause() || mark.Shape.IsDash()
	case mark.Shape.IsQuote(): // Hebrew puts one before the last letter of an acronym
		last := s.text.Cells[right.First].Rune
		return left.Shape == scan.Caseless && right.Shape == scan.Caseless && right.Len() == 1 && 'א' <= last && last <= 'ת'
	case mark.Shape == scan.Stop && left.Shape.IsNumber():
		return right.Shape == scan.Letter // "3.º"
	case mark.Shape == scan.Stop: // "Ph.D", "m.sh."
		isShort := right.Len() <= 2 || right.Len() == 3 && s.text.Atoms[i+2].Shape == scan.Stop
		return left.Shape.IsWord() && right.Shape.IsWord() && left.Len() <= 2 && isShort
	}
	return (mark.Shape == scan.Hyphen || mark.Shape == scan.Apostrophe) && left.Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric()
}
