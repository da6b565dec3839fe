package segment

import (
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// applyCertainJoins overrules the learned joins around the marks that any reader knows.
func (s *Segmenter) applyCertainJoins() {
	atoms := s.text.Atoms
	for i := scan.Margin + 1; i < len(atoms)-scan.Margin; i++ {
		if !atoms[i].Shape.IsMark() || atoms[i].Gap != scan.NoGap || !atoms[i-1].Shape.IsAlphanumeric() {
			continue
		}
		touchesWord := atoms[i+1].Gap == scan.NoGap && atoms[i+1].Shape.IsAlphanumeric()
		switch {
		case s.isInfix(i):
			s.states[i].joined, s.states[i+1].joined = true, touchesWord
		case !touchesWord:
			if s.isGenitiveMark(i) || s.closesDottedAbbreviation(i) {
				s.states[i].joined = true
			}
		case s.startsDetachedChain(i):
			s.states[i].joined, s.states[i+1].joined = false, true
		case atoms[i+2].Shape == scan.Apostrophe && s.model.lists.has(inDetached, s.extendKey(s.extendKey(atoms[i].Key, i+1), i+2)):
			s.makeToken(i, i+3) // "-m'" in "donne-m'en"
			i += 2
			continue
		case s.isDecimalMark(i), s.isInDate(i), s.startsListedEnding(i), s.isInDottedAbbreviation(i), s.startsClitic(i):
			s.states[i].joined, s.states[i+1].joined = true, true
		}
		// A token that the language lists as whole may start at the word before the mark.
		followsHyphen := atoms[i-1].Gap == scan.NoGap && atoms[i-2].Shape == scan.Hyphen
		if s.model.lists.whole != nil && !followsHyphen && (touchesWord || atoms[i].Shape == scan.Exclamation) {
			s.matchListed(s.model.lists.whole, i-1)
		}
	}
}

// isInfix reports a mark such as the Armenian question mark, which stands on a vowel.
func (s *Segmenter) isInfix(i int) bool {
	return s.model.lists.Infixes != nil && s.model.hasMultiwordTokens && s.model.lists.has(inInfixes, s.text.Atoms[i].Key)
}

// isDecimalMark reports the only point or comma of a number. Scripts without spaces are
// left to their treebanks, some of which cut numbers there.
func (s *Segmenter) isDecimalMark(i int) bool {
	atoms := s.text.Atoms
	isSeparator := func(j int) bool {
		return (atoms[j].Shape == scan.Stop || atoms[j].Shape == scan.Comma) && s.isInnerMark(j) && atoms[j-1].Shape.IsNumber() && atoms[j+1].Shape.IsNumber()
	}
	return isSeparator(i) && !s.model.has(unspacedScript) && !isSeparator(i-2) && !isSeparator(i+2)
}

// isInDate reports either separator of a date such as "12/03/2021" or "12.3.2021".
func (s *Segmenter) isInDate(i int) bool {
	atoms := s.text.Atoms
	if r := s.firstRune(i); r != '/' && r != '.' || !atoms[i-1].Shape.IsNumber() || s.model.has(stopsApart) {
		return false
	}
	startsDate := func(day int) bool {
		for j := day + 1; j < day+dateAtoms; j++ {
			if atoms[j].Gap != scan.NoGap {
				return false
			}
		}
		month, year := day+2, day+4
		separatorsAgree := atoms[month-1].Key == atoms[year-1].Key
		return isSmallNumber(&atoms[day]) && isSmallNumber(&atoms[month]) && atoms[year].Shape == scan.FourDigits && separatorsAgree
	}
	return startsDate(i-1) || startsDate(i-3)
}

// dateAtoms is the length of a date: three numbers, and the two separators between them.
const dateAtoms = 5

// startsListedEnding reports the mark of "Lehrer:innen", "14:e" or "étudiant·e·s".
func (s *Segmenter) startsListedEnding(i int) bool {
	const longestEnding = 6
	mark, ending, l := &s.text.Atoms[i], &s.text.Atoms[i+1], s.model.lists
	if !ending.Shape.StartsLower() {
		return false
	}
	return s.firstRune(i) == '·' && s.text.Atoms[i-1].Shape.IsWord() ||
		l.has(inEndings, s.extendKey(mark.Key, i+1)) || l.has(inEndings, mark.Key) && ending.Len() <= longestEnding
}

// isGenitiveMark reports the apostrophe of Danish "Mads'".
func (s *Segmenter) isGenitiveMark(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Apostrophe && !atoms[i].Quoted && atoms[i-1].Shape.IsCapital() && atoms[i+1].Shape.IsAlphanumeric() &&
		s.model.lists.has(inGenitives, scan.Key(0).Add(s.text.Cells[atoms[i].First-1].Rune))
}

// isInDottedAbbreviation reports an inner full stop of "z.B." or "i.d.R.", unless the
// treebank makes tokens of such stops.
func (s *Segmenter) isInDottedAbbreviation(i int) bool {
	atoms := s.text.Atoms
	if atoms[i].Shape != scan.Stop || s.model.has(stopsApart) || !s.isInnerMark(i) || !atoms[i-1].Shape.IsWord() {
		return false
	}
	const reach = 10 // atoms in which to look for the last full stop
	last := i + 2
	for last < i+reach && atoms[last].Shape == scan.Stop && s.isInnerMark(last) {
		last += 2
	}
	return s.closesDottedAbbreviation(last)
}

// closesDottedAbbreviation reports the last full stop of a listed abbreviation such as "z.B.".
func (s *Segmenter) closesDottedAbbreviation(i int) bool {
	if a := &s.text.Atoms[i]; a.Shape != scan.Stop || a.Gap != scan.NoGap || s.text.Atoms[i-2].Shape != scan.Stop {
		return false
	}
	e, dotted := s.abbreviationBefore(i)
	return dotted && e.isListedAbbreviation() && !s.model.has(stopsApart)
}

// startsDetachedChain reports either hyphen of "donne-le-moi", where a word ends with two
// of the language's detached tokens.
func (s *Segmenter) startsDetachedChain(i int) bool {
	atoms := s.text.Atoms
	isDetached := func(j int) bool {
		return atoms[j].Shape == scan.Hyphen && s.isInnerMark(j) && s.model.lists.has(inDetached, s.extendKey(atoms[j].Key, j+1))
	}
	endsWord := func(j int) bool { return atoms[j].Shape != scan.Hyphen || atoms[j].Spaced() }
	return s.model.lists.Detached != nil && isDetached(i) && (isDetached(i+2) && endsWord(i+4) || isDetached(i-2) && endsWord(i+2))
}

// startsClitic reports a hyphen or an apostrophe of a token such as "enviar-lhe-ei" or
// "shouldn't've", which must be whole before it can be expanded.
func (s *Segmenter) startsClitic(i int) bool {
	const mostAtoms = 7
	atoms := s.text.Atoms
	if !s.model.lists.clitics.holdMarks || !s.model.hasMultiwordTokens || atoms[i].Shape != scan.Hyphen && atoms[i].Shape != scan.Apostrophe {
		return false
	}
	first, end := i-1, i+2
	for end-first < mostAtoms && atoms[end].Shape == atoms[i].Shape && s.isInnerMark(end) {
		end += 2
	}
	for end-first < mostAtoms && atoms[first-1].Shape == atoms[i].Shape && s.isInnerMark(first-1) {
		first -= 2
	}
	split, found := s.findClitics(atoms[first].First, atoms[end-1].End)
	return found && split.hostEnd <= atoms[i].First
}
