package segment

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A verdict is what a certainty says of a place as the end of a sentence. Its value is the
// sign of the score that it stands for.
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
	terminal int // the last atom before it other than a closing mark; it need not be punctuation
	next     int // the atom after it
}

// isClosed reports closing marks between the terminal and the place.
func (p *place) isClosed() bool { return p.terminal < p.next-1 }

// certainEnding returns the verdict of the first certainty that has one on the place
// after a unit. The learned score decides only the places that are left.
func (s *Segmenter) certainEnding(i int, sent *sentence) verdict {
	next := s.units[i].end
	p := place{sentence: sent, unit: i, terminal: s.lastBeforeClosers(next - 1), next: next}
	if v := s.judgeListItem(&p); v != undecided {
		return v
	}
	shape := s.text.Atoms[p.terminal].Shape
	isListedTerminal := s.model.lists.Terminals != nil && s.model.lists.has(inTerminals, s.text.Atoms[p.terminal].Key)
	switch {
	case !shape.IsTerminal() && !isListedTerminal:
		if s.inHeading || sent.openBrackets > 0 && s.closerAfter(next) > 0 || s.isSpacedWideMark(&p) {
			return mustGoOn
		}
		return undecided
	case s.isInEllipsis(&p), s.isInQuotedTitle(&p), s.isBeforeSpeechTag(&p):
		return mustGoOn
	case s.states[s.units[i].first].startsListed && !p.isClosed() && s.units[i].first < p.terminal:
		return s.endsIfSentenceCapital(p.next) // the mark is part of a listed token
	case shape == scan.Stop:
		return s.judgeFullStop(&p)
	case shape == scan.Ellipsis && s.isLowerCase(p.next) && s.usesCapitals(sent):
		return mustGoOn
	case shape == scan.Exclamation || isListedTerminal:
		return s.judgeExclamation(&p)
	}
	return undecided
}

// isSpacedWideMark reports a space that the writer of Chinese or Japanese typed after a comma, a
// colon or a bracket. Their treebanks have hardly a space except between sentences.
func (s *Segmenter) isSpacedWideMark(p *place) bool {
	atoms := s.text.Atoms
	mark := atoms[p.next-1].Shape
	isWide := atoms[p.next].Shape.IsWide() || atoms[p.next-2].Shape.IsWide()
	return isWide && (mark == scan.Comma || atoms[p.next].Gap == scan.OneSpace && (mark == scan.Colon || mark.IsBracket()))
}

// endsIfSentenceCapital ends the sentence if the next word has a sentence's capital, and otherwise continues it.
func (s *Segmenter) endsIfSentenceCapital(next int) verdict {
	if s.hasSentenceCapital(s.afterOpeners(next)) {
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

// isLowerCase reports a word in lower case, in a script that opens its sentences with capitals.
func (s *Segmenter) isLowerCase(i int) bool {
	shape := s.text.Atoms[i].Shape
	return (shape == scan.Lower || shape == scan.Letter) && isLowerCaseLetter(s.firstRune(i))
}

// usesCapitals reports a sentence that opens with a capital. Its writer would give the next
// sentence one too, so a word in lower case starts none.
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
	first := p.terminal // moves back to the first of up to four full stops
	for first > p.terminal-3 && atoms[first-1].Shape == scan.Stop {
		first--
	}
	if p.isClosed() && atoms[first-1].Shape == scan.OpeningBracket && atoms[p.terminal+1].Shape == scan.ClosingBracket {
		isOmission := atoms[p.terminal].Shape != scan.Exclamation
		return (isOmission || s.usesCapitals(p.sentence)) && !s.hasSentenceCapital(s.afterOpeners(p.next))
	}
	return first < p.terminal && s.isLowerCase(p.next) && s.usesCapitals(p.sentence)
}

// isInQuotedTitle reports a terminal mark in brackets or quotation marks that open inside the
// sentence, close soon, and are followed by more of it: 《你好！春天》这本书.
func (s *Segmenter) isInQuotedTitle(p *place) bool {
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
	return isInside && p.next <= closer && !hasOwnEnd && (s.isLowerCase(closer+1) || after.Shape.IsPause() || after.Shape == scan.Stop)
}

// pairReach is how many atoms away the other of two brackets or quotation marks is looked for.
const pairReach = 14

// opensPair leaves out the Spanish "¿" and "¡", which no bracket closes.
func (s *Segmenter) opensPair(i int) bool {
	return s.text.Atoms[i].Shape == scan.OpeningQuote || s.text.Atoms[i].Shape == scan.OpeningBracket && s.afterOpeners(i) == i
}

func (s *Segmenter) closesPair(i int) bool {
	return s.text.Atoms[i].Shape == scan.ClosingQuote || s.text.Atoms[i].Shape == scan.ClosingBracket
}

// closerAfter returns the first closing bracket or quotation mark from an atom on. It returns 0
// if there is none within pairReach, or if an opening one comes first.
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
	if s.isLowerCase(next) {
		return atoms[p.terminal].Shape != scan.Stop || isQuoted && s.usesCapitals(p.sentence)
	}
	if l.has(inQuotatives, atoms[next].Key) {
		return true
	}
	// The clause is short, and is no introduction to a further quotation.
	const mostClauseWords, mostUnspacedCharacters = 5, 10
	longest := mostClauseWords
	if atoms[next].Shape.IsUnspaced() {
		longest = mostUnspacedCharacters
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
	case !atoms[p.next].Spaced() || s.isInSocialPost(p.next) || p.sentence.openBrackets > 0:
		return undecided
	case (atoms[next].Shape == scan.Caseless || atoms[next].Shape == scan.Syllable) && !p.isClosed() && !p.sentence.inQuotation:
		return mustEnd
	case !atoms[next].Shape.IsCapital(), p.sentence.inQuotation:
		return undecided
	case next > p.next && atoms[next].Spaced():
		return undecided // a quotation mark between two spaces may be a closing one
	case p.isClosed() && (!s.hasSentenceCapital(next) || s.namesSpeaker(p.unit+1)):
		return undecided
	}
	return mustEnd
}
