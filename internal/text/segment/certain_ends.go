package segment

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A verdict is what a certainty says of a place as the end of a sentence.
type verdict int8

const (
	undecided verdict = 0
	mustEnd   verdict = 1
	mustGoOn  verdict = -1
)

// A place is the boundary after a unit, where a sentence might end.
type place struct {
	sentence *sentence
	unit     int
	terminal int // the last atom before it that is no closing mark
	next     int // the atom after it
}

// isClosed reports closing marks between the terminal and the place.
func (p *place) isClosed() bool { return p.terminal < p.next-1 }

// certainEnding returns the verdict of the first certainty that has one on the place
// after a unit. The learned score decides only the places that are left.
func (s *Segmenter) certainEnding(i int, sent *sentence) verdict {
	next := s.units[i].end
	p := place{sent, i, s.lastBeforeClosers(next - 1), next}
	if v := s.judgeListItem(&p); v != undecided {
		return v
	}
	shape := s.text.Atoms[p.terminal].Shape
	isListedTerminal := s.model.lists.Terminals != nil && s.model.lists.has(inTerminals, s.text.Atoms[p.terminal].Key)
	switch {
	case !shape.IsTerminal() && !isListedTerminal:
		return undecided
	case s.isInEllipsis(&p), s.isInTitle(&p), s.isBeforeSpeechTag(&p):
		return mustGoOn
	case s.states[s.units[i].first].startsListed && !p.isClosed() && s.units[i].first < p.terminal:
		return s.endsIfOpening(p.next) // the mark is part of a listed token
	case shape == scan.Stop:
		return s.judgeFullStop(&p)
	case shape == scan.Ellipsis && s.isSmall(p.next) && s.usesCapitals(sent):
		return mustGoOn
	case shape == scan.Exclamation || isListedTerminal:
		return s.judgeExclamation(&p)
	}
	return undecided
}

func (s *Segmenter) endsIfOpening(next int) verdict {
	if s.showsOpening(s.afterOpeners(next)) {
		return mustEnd
	}
	return mustGoOn
}

// afterOpeners passes over a quotation mark and a Spanish "¿" or "¡".
func (s *Segmenter) afterOpeners(i int) int {
	if s.text.Atoms[i].Shape == scan.OpeningQuote {
		i++
	}
	if r := s.firstRune(i); r == '¿' || r == '¡' {
		i++
	}
	return i
}

// isSmall reports a word in lower case, in a script that opens its sentences with capitals.
func (s *Segmenter) isSmall(i int) bool {
	shape := s.text.Atoms[i].Shape
	return (shape == scan.Lower || shape == scan.Letter) && isSmallLetter(s.firstRune(i))
}

// usesCapitals reports a sentence that opens with a capital. The next one would too.
func (s *Segmenter) usesCapitals(sent *sentence) bool {
	return s.text.Atoms[s.afterOpeners(s.units[sent.first].first)].Shape.IsCapital()
}

// itemMarker returns the end of the list marker that starts at an atom, such as "1.",
// "2.1.", "b)" or "(3)", and the atom with its last number or letter. Both are 0 if
// there is no marker.
func (s *Segmenter) itemMarker(i int) (end, counter int) {
	atoms := s.text.Atoms
	isTight := func(j int, r rune) bool { return atoms[j].Gap == scan.NoGap && s.firstRune(j) == r }
	if s.firstRune(i) == '(' {
		i++
	}
	if shape := atoms[i].Shape; shape != scan.Digit && shape != scan.TwoDigits && shape != scan.Letter {
		return 0, 0
	}
	for atoms[i].Shape.IsNumber() && isTight(i+1, '.') && atoms[i+2].Gap == scan.NoGap && atoms[i+2].Shape.IsNumber() && atoms[i+2].Len() <= 2 {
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
	atoms, first := s.text.Atoms, s.units[p.sentence.first].first
	if r := s.firstRune(first); atoms[first].Shape.IsMark() && strings.ContainsRune(bullets+dashes+"#", r) {
		first++
		if r == '#' && s.firstRune(first) == r {
			first++ // two are two atoms, and more are one
		}
		if first >= p.next && (atoms[first-1].Shape != scan.Ruler || r == '#') {
			return mustGoOn
		}
		if r != '·' && strings.ContainsRune(bullets, r) && s.firstRune(p.next) == r && atoms[p.next].Spaced() {
			return mustEnd
		}
	}
	ownEnd, ownCounter := s.itemMarker(first)
	if p.next <= ownEnd && atoms[ownEnd].Shape != scan.Edge {
		return mustGoOn
	}
	end, counter := s.itemMarker(p.next)
	switch {
	case end == 0 || !atoms[p.next].Spaced():
		return undecided
	case s.firstRune(p.next-1) == ':' && s.isSmall(end), atoms[p.next-1].Shape == scan.Comma:
		return mustGoOn // "You need: 1) flour, 2) eggs"
	case ownEnd > 0 && !s.units[p.unit].entry.needsComplement() && atoms[end].Shape.IsCapital() && atoms[ownEnd].Shape.IsCapital() && s.countsOn(ownCounter, counter):
		return mustEnd
	}
	return undecided
}

// countsOn reports that one marker's number or letter is the next after another's.
func (s *Segmenter) countsOn(earlier, later int) bool {
	value := func(i int) (n rune) {
		for _, r := range s.text.Slice(s.text.Atoms[i].First, s.text.Atoms[i].End) {
			n = 10*n + r - '0'
		}
		return n
	}
	return value(later) == value(earlier)+1
}

// isInEllipsis reports a place inside ". . .", or after a "[…]" or "(!)" that stands
// inside a sentence.
func (s *Segmenter) isInEllipsis(p *place) bool {
	atoms := s.text.Atoms
	if atoms[p.terminal].Shape == scan.Stop && atoms[p.next].Shape == scan.Stop && !p.isClosed() {
		return true
	}
	first := p.terminal
	for first > p.terminal-3 && atoms[first-1].Shape == scan.Stop {
		first--
	}
	if p.isClosed() && atoms[first-1].Shape == scan.Opening && atoms[p.terminal+1].Shape == scan.Closing {
		return !s.showsOpening(s.afterOpeners(p.next))
	}
	return first < p.terminal && s.isSmall(p.next) && s.usesCapitals(p.sentence)
}

// isInTitle reports a terminal mark in brackets or quotation marks that open inside the
// sentence, close soon, and are followed by more of it: 《你好！春天》这本书.
func (s *Segmenter) isInTitle(p *place) bool {
	const reach = 14 // atoms on each side
	atoms, first := s.text.Atoms, s.units[p.sentence.first].first
	opens := func(i int) bool {
		return atoms[i].Shape == scan.OpeningQuote || atoms[i].Shape == scan.Opening && s.afterOpeners(i) == i
	}
	closes := func(i int) bool { return atoms[i].Shape == scan.ClosingQuote || atoms[i].Shape == scan.Closing }
	opener, closer := p.terminal, p.terminal
	for opener >= max(first, p.terminal-reach) && !opens(opener) && !closes(opener) {
		opener--
	}
	for closer < p.terminal+reach && atoms[closer].Shape != scan.Edge && !opens(closer) && !closes(closer) {
		closer++
	}
	if opener < first || !opens(opener) || !closes(closer) {
		return false
	}
	after := &atoms[closer+1]
	if strings.ContainsRune("《〈", s.firstRune(opener)) {
		return p.next <= closer || !after.Spaced()
	}
	isInside := opener > first && atoms[opener-1].Shape.IsAlphanumeric()
	hasOwnEnd := atoms[closer-1].Shape == scan.Stop
	return isInside && p.next <= closer && !hasOwnEnd && (s.isSmall(closer+1) || after.Shape.IsPause() || after.Shape == scan.Stop)
}

// isBeforeSpeechTag reports the end of a quotation that a clause such as "she asked" follows.
func (s *Segmenter) isBeforeSpeechTag(p *place) bool {
	atoms, next, l := s.text.Atoms, p.next, s.model.lists
	isQuoted := p.isClosed() && (atoms[p.next-1].Shape == scan.ClosingQuote || atoms[p.next-1].Shape == scan.Apostrophe)
	if atoms[next].Shape.IsDash() {
		next++
	} else if !isQuoted {
		return false
	}
	if s.isSmall(next) {
		return atoms[p.terminal].Shape != scan.Stop || isQuoted && s.usesCapitals(p.sentence)
	}
	if l.has(inQuotatives, atoms[next].Key) {
		return true
	}
	// The clause is short, and is no introduction to a further quotation.
	longest := 5
	if atoms[next].Shape.IsUnspaced() {
		longest = 10
	}
	hasVerb := false
	for i := next; i < next+longest && l.SpeechVerbs != nil; i++ {
		if shape := atoms[i].Shape; shape.IsMark() || shape == scan.Edge {
			return hasVerb && (shape.IsTerminal() || shape == scan.Comma && atoms[i+1].Shape != scan.OpeningQuote || shape == scan.Edge)
		}
		hasVerb = hasVerb || l.has(inSpeechVerbs, atoms[i].Key)
	}
	return false
}

// judgeExclamation ends a sentence at "!" or "?" before a capital.
func (s *Segmenter) judgeExclamation(p *place) verdict {
	atoms, next := s.text.Atoms, s.afterOpeners(p.next)
	switch {
	case !atoms[p.next].Spaced() || s.isInPost(p.next) || p.sentence.openBrackets > 0:
		return undecided
	case (atoms[next].Shape == scan.Caseless || atoms[next].Shape == scan.Syllable) && !p.isClosed() && !p.sentence.inQuotation:
		return mustEnd
	case !atoms[next].Shape.IsCapital(), p.sentence.inQuotation:
		return undecided
	case p.isClosed() && (!s.showsOpening(next) || s.namesSpeaker(p.unit+1)):
		return undecided
	}
	return mustEnd
}

// judgeFullStop decides on the full stops of dates, ordinals and abbreviations.
func (s *Segmenter) judgeFullStop(p *place) verdict {
	atoms, stop := s.text.Atoms, p.terminal
	word := &atoms[stop-1]
	if p.isClosed() || atoms[stop].Gap != scan.NoGap || !word.Shape.IsAlphanumeric() {
		return undecided
	}
	if word.Shape.IsNumber() || s.isRomanNumeral(stop-1) {
		return s.judgeNumber(p)
	}
	e, dotted := s.abbreviationBefore(stop)
	isAbbreviation := dotted || e&abbreviation != 0
	switch {
	case s.isSmall(p.next):
		if isAbbreviation || s.mayBeAbbreviation(stop-1) && s.usesCapitals(p.sentence) {
			return mustGoOn
		}
	case isAbbreviation && e.tag() != leadingRole && word.Shape != scan.Initial && atoms[p.next].Spaced():
		// After a number it is a unit, as in "1957 г.", and belongs to nothing that follows.
		isUnit := atoms[stop-2].Shape.IsNumber() && word.Shape.IsSmall()
		if (isUnit || e.tag() == trailingRole) && s.showsOpening(p.next) {
			return mustEnd
		}
	case s.isUnknownTitle(stop-1) && atoms[p.next].Shape == scan.Title && !s.showsOpening(p.next):
		return mustGoOn
	}
	return undecided
}

// mayBeAbbreviation reports a very short word that is not common, or a short one that is unknown.
func (s *Segmenter) mayBeAbbreviation(i int) bool {
	const longestRare, longestUnknown = 4, 6
	a, e := &s.text.Atoms[i], s.states[i].entry
	return a.Shape != scan.Upper && (a.Len() <= longestRare && e.frequency() < often ||
		a.Len() <= longestUnknown && e == 0 && s.model.vocabulary.find(a.Key) == 0)
}

// isUnknownTitle reports a short, rare word with a capital after an article, as in "el Cnel."
func (s *Segmenter) isUnknownTitle(i int) bool {
	const longest, rareLogCount = 4, 2
	atoms, article := s.text.Atoms, s.states[i-1].entry
	isRare := s.states[i].entry.frequency() < sometimes && s.model.vocabulary.find(atoms[i].Key).logCount() <= rareLogCount
	return atoms[i].Shape == scan.Title && atoms[i].Len() <= longest && isRare && s.model.lists.ArticledTitles &&
		(article.tag() == determinerTag || article&multiword != 0)
}

// judgeNumber decides on a full stop after digits or a Roman numeral.
func (s *Segmenter) judgeNumber(p *place) verdict {
	atoms, number := s.text.Atoms, p.terminal-1
	if date := s.dateEnd(number); date > 0 {
		if p.next < date || !atoms[p.next].Shape.IsCapital() {
			return mustGoOn
		}
		return undecided
	}
	if !s.model.lists.DottedOrdinals || !atoms[number].Spaced() || atoms[number].Shape == scan.FourDigits {
		return undecided
	}
	previous := s.states[number-1].entry
	switch {
	case s.isSmall(p.next) && s.usesCapitals(p.sentence):
		return mustGoOn
	case !atoms[p.next].Shape.IsCapital():
		return undecided
	case !atoms[number].Shape.IsNumber():
		return s.endsIfOpening(p.next) // "Wilhelm II. Norwegen"
	case previous.tag() == determinerTag && !s.opensSentence(p.next):
		return mustGoOn // "der 3. Mai"
	case atoms[number-1].Shape == scan.Title && number-1 > s.units[p.sentence.first].first && s.showsOpening(p.next):
		return mustEnd // "Gleis 2. Bitte"
	}
	return undecided
}

// dateEnd returns the end of the date such as "2024. 3. 15." or "15. 3. 2024" that a
// number is in, or 0.
func (s *Segmenter) dateEnd(number int) int {
	atoms := s.text.Atoms
	for first := max(number-4, scan.Margin); first <= number; first++ {
		if !atoms[first].Shape.IsNumber() || atoms[first+1].Shape != scan.Stop || !isDayOrMonth(&atoms[first+2]) || atoms[first+3].Shape != scan.Stop {
			continue
		}
		if atoms[first+2].Gap != atoms[first+4].Gap {
			continue // "in 2007. 11.3. The next section"
		}
		if atoms[first].Shape == scan.FourDigits && isDayOrMonth(&atoms[first+4]) || isDayOrMonth(&atoms[first]) && atoms[first+4].Shape == scan.FourDigits {
			return first + 5
		}
	}
	return 0
}
