package segment

import (
	"regexp"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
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
		if s.inHeading || sent.openBrackets > 0 && s.closerAfter(next) > 0 {
			return mustGoOn
		}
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

// isInEllipsis reports a place inside ". . .", or after a "[…]" or "(!)" that stands
// inside a sentence.
func (s *Segmenter) isInEllipsis(p *place) bool {
	atoms := s.text.Atoms
	if atoms[p.terminal].Shape == scan.Stop && atoms[p.next].Shape == scan.Stop && !p.isClosed() {
		return atoms[p.terminal-1].Shape == scan.Stop || atoms[p.next+1].Shape == scan.Stop
	}
	first := p.terminal
	for first > p.terminal-3 && atoms[first-1].Shape == scan.Stop {
		first--
	}
	if p.isClosed() && atoms[first-1].Shape == scan.Opening && atoms[p.terminal+1].Shape == scan.Closing {
		isOmission := atoms[p.terminal].Shape != scan.Exclamation
		return (isOmission || s.usesCapitals(p.sentence)) && !s.showsOpening(s.afterOpeners(p.next))
	}
	return first < p.terminal && s.isSmall(p.next) && s.usesCapitals(p.sentence)
}

// isInTitle reports a terminal mark in brackets or quotation marks that open inside the
// sentence, close soon, and are followed by more of it: 《你好！春天》这本书.
func (s *Segmenter) isInTitle(p *place) bool {
	atoms, first := s.text.Atoms, s.units[p.sentence.first].first
	opener, closer := p.terminal, s.closerAfter(p.terminal)
	if closer == 0 {
		return false
	}
	for opener > max(first, p.terminal-pairReach) && !s.opensPair(opener) && !s.closesPair(opener) {
		opener--
	}
	if !s.opensPair(opener) || opener == p.terminal-1 {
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

// pairReach is how many atoms away the other of two brackets or quotation marks is looked for.
const pairReach = 14

// opensPair leaves out the Spanish "¿" and "¡", which no bracket closes.
func (s *Segmenter) opensPair(i int) bool {
	return s.text.Atoms[i].Shape == scan.OpeningQuote || s.text.Atoms[i].Shape == scan.Opening && s.afterOpeners(i) == i
}

func (s *Segmenter) closesPair(i int) bool {
	return s.text.Atoms[i].Shape == scan.ClosingQuote || s.text.Atoms[i].Shape == scan.Closing
}

// closerAfter returns the atom that soon closes a pair which is open at another, or 0.
func (s *Segmenter) closerAfter(from int) int {
	for i := from; i < from+pairReach && s.text.Atoms[i].Shape != scan.Edge && !s.opensPair(i); i++ {
		if s.closesPair(i) {
			return i
		}
	}
	return 0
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
	case next > p.next && atoms[next].Spaced():
		return undecided // a quotation mark between two spaces may be a closing one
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
	if next := &atoms[p.next]; !next.Spaced() && (next.Shape.IsNumber() || next.Shape == scan.Upper) {
		return mustGoOn // "POSIX.1", "ASP.NET"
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
	case isAbbreviation && e.tag() != leadingRole && word.Shape.IsSmall() && atoms[stop-2].Shape.IsNumber():
		// After a number it is a unit, as in "1957 г.", and belongs to nothing that follows.
		if atoms[p.next].Spaced() && s.showsOpening(p.next) {
			return mustEnd
		}
	case atoms[p.next].Shape == scan.Title && s.isTitle(stop-1) && !s.showsOpening(p.next):
		return mustGoOn
	}
	return undecided
}

// mayBeAbbreviation reports a short word that is not common, and that looks cut off or is
// missing from the vocabulary.
func (s *Segmenter) mayBeAbbreviation(i int) bool {
	const longestRare, longestUnknown = 4, 6
	a, e := &s.text.Atoms[i], s.states[i].entry
	if a.Shape == scan.Upper || e.frequency() == often || a.Len() > longestUnknown || a.Len() > longestRare && e != 0 {
		return false
	}
	isMissing := s.model.hasVocabulary() && a.Shape.IsSmall() && s.model.vocabulary.find(a.Key) == 0
	return isMissing || looksCutOff(s.text.Slice(a.First, a.End))
}

// cutOff matches the start of a word: three letters, four that are one closed syllable, or
// any that end with two consonants.
var cutOff = regexp.MustCompile(strings.NewReplacer("V", "["+vowels+"]", "C", "[^"+vowels+"]").Replace(`^.{1,3}$|^CVVC$|^CCVC$|CC$|x$`))

const vowels = "aeiouyæøаеиоуыэюяієїαεηιουω"

func looksCutOff(word string) bool {
	return cutOff.MatchString(strings.Map(unicode.ToLower, spelling.WithoutDiacritics(word)))
}

// isTitle reports a word with a capital that is listed as a leading abbreviation, even if it
// is a plain word in lower case, or that is short and rare and has an article: "el Cnel."
func (s *Segmenter) isTitle(i int) bool {
	const longest, rareLogCount = 4, 2
	atoms, article := s.text.Atoms, s.states[i-1].entry
	isRare := s.states[i].entry.frequency() < sometimes && s.model.vocabulary.find(atoms[i].Key).logCount() <= rareLogCount
	hasArticle := s.model.lists.ArticledTitles && (article.tag() == determinerTag || article&multiword != 0)
	return atoms[i].Shape == scan.Title && (s.model.lists.has(inLeading, atoms[i].Key) || atoms[i].Len() <= longest && isRare && hasArticle)
}

// judgeNumber decides on a full stop after digits or a Roman numeral.
func (s *Segmenter) judgeNumber(p *place) verdict {
	atoms, number := s.text.Atoms, p.terminal-1
	if s.inHeading && number == s.units[p.sentence.first].first+1 && atoms[number].Spaced() {
		return mustGoOn // "Chapter 2. The Arrival"
	}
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
		if !atoms[first].Shape.IsNumber() || atoms[first+1].Shape != scan.Stop || !isSmallNumber(&atoms[first+2]) || atoms[first+3].Shape != scan.Stop {
			continue
		}
		if atoms[first+2].Gap != atoms[first+4].Gap {
			continue // "in 2007. 11.3. The next section"
		}
		if atoms[first].Shape == scan.FourDigits && isSmallNumber(&atoms[first+4]) || isSmallNumber(&atoms[first]) && atoms[first+4].Shape == scan.FourDigits {
			return first + 5
		}
	}
	return 0
}
