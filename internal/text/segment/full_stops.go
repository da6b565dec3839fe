package segment

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A stopKind is what the words around a full stop suggest of it. The priors of joins
// and of sentence ends both start from it.
type stopKind uint8

const (
	plainStop    stopKind = iota
	doubtfulStop          // after what may be an abbreviation or an ordinal
	innerStop             // after an abbreviation, and the sentence goes on
	finalStop             // after an abbreviation, and a sentence or nothing follows
)

// stopKind judges the full stop that is an atom.
func (s *Segmenter) stopKind(stop int) stopKind {
	atoms := s.text.Atoms
	word, next := &atoms[stop-1], &atoms[stop+1]
	if atoms[stop].Gap != scan.NoGap || !word.Shape.IsAlphanumeric() {
		return plainStop
	}
	opens := s.opensSentence(stop + 1)
	if word.Shape.IsNumber() {
		if s.model.has(dottedOrdinals) && isSmallNumber(word) && word.Spaced() && next.Shape.IsWord() && !opens {
			return doubtfulStop
		}
		return plainStop
	}
	e, dotted := s.abbreviationBefore(stop)
	goesOn := next.Shape.StartsLower() || next.Shape.IsNumber() || next.Shape == scan.Comma || next.Shape == scan.Colon ||
		next.Shape == scan.OpeningBracket && atoms[stop+2].Shape.IsNumber()
	// After a number, a leading abbreviation is more likely a unit, as in "20 ms."
	mayLead := dotted || !opens && (goesOn || !atoms[stop-2].Shape.IsNumber())
	switch {
	case e.tag() == leadingRole && next.Shape != scan.Edge && mayLead:
		return innerStop
	case e&abbreviation == 0 && !dotted && word.Shape != scan.Initial && !s.isSpacedLetter(stop-1):
		return s.unknownStopKind(stop)
	case opens, e.tag() == closingRole && next.Shape.IsCapital():
		return finalStop
	case goesOn, word.Shape == scan.Initial && !dotted && e.frequency() < often:
		return innerStop
	}
	return doubtfulStop
}

// isSmallNumber reports one digit or two, as in a day, a month or the number of an item.
func isSmallNumber(a *scan.Atom) bool { return a.Shape == scan.Digit || a.Shape == scan.TwoDigits }

var etKey, alKey = keyOf("et"), keyOf("al")

// unknownStopKind judges a full stop after a word that is not known as an abbreviation.
func (s *Segmenter) unknownStopKind(stop int) stopKind {
	atoms, e := s.text.Atoms, s.states[stop-1].entry
	previous, word, next := &atoms[stop-2], &atoms[stop-1], &atoms[stop+1]
	isShort := word.Len() <= 4 && word.Shape != scan.Caseless
	switch {
	case next.Shape == scan.Comma:
		return doubtfulStop
	case word.Key == alKey && previous.Key == etKey && next.Shape != scan.Edge && !next.Shape.IsCapital():
		return innerStop
	case !next.Shape.IsNumber():
		return plainStop
	case word.Shape == scan.Letter && previous.Shape != scan.Apostrophe && !previous.Shape.IsNumber(): // "c. 1550"
		return innerStop
	case isShort && word.Shape == scan.Title && e.capitalShare() != often && !previous.Shape.IsTerminal(): // "see No. 7"
		return innerStop
	case e == 0 && next.Shape <= scan.ThreeDigits && atoms[stop+2].Shape == scan.Comma && atoms[stop+3].Spaced(): // "Hauptstr. 5, Bonn"
		return innerStop
	case isShort && (e.frequency() < often || word.Shape == scan.Title):
		return doubtfulStop
	}
	return plainStop
}

// isRomanNumeral reports a numeral of two letters or more. A single one may be an initial.
func (s *Segmenter) isRomanNumeral(i int) bool {
	a := &s.text.Atoms[i]
	isOtherLetter := func(c scan.Cell) bool { return !strings.ContainsRune("ivx", c.Rune) }
	return a.Shape == scan.Upper && !slices.ContainsFunc(s.text.Cells[a.First:a.End], isOtherLetter)
}

// isSpacedLetter reports a small letter in an abbreviation such as "u. a." or "p. ej.".
func (s *Segmenter) isSpacedLetter(i int) bool {
	atoms := s.text.Atoms
	isSecond := atoms[i-2].Shape == scan.Letter && atoms[i-1].Shape == scan.Stop
	isFirst := atoms[i+2].Shape.IsWord() && atoms[i+2].Len() <= 2 && atoms[i+3].Shape == scan.Stop
	return atoms[i].Shape == scan.Letter && atoms[i].Spaced() && (isFirst || isSecond)
}

// The lexicon has an abbreviation that ends compounds under a key such as that of "*str".
// Each has compoundEndLength letters.
var compoundEndKey = keyOf("*")

const compoundEndLength = 3

// abbreviationBefore looks up the word before a full stop. It is dotted if it has
// full stops inside, as "U.S" and "Ph.D" do.
func (s *Segmenter) abbreviationBefore(stop int) (e entry, dotted bool) {
	const mostParts = 5
	first := stop - 1
	for stop-first < 2*mostParts && s.text.Atoms[first-1].Shape == scan.Stop && s.isInnerMark(first-1) {
		first -= 2
	}
	cells := s.text.Cells[s.text.Atoms[first].First:s.text.Atoms[stop].First]
	if first < stop-1 {
		return s.model.lexicon.find(keyOfCells(cells)), true
	}
	if stem := len(cells) - compoundEndLength; stem > 0 && s.model.lexicon.find(compoundEndKey.Extend(cells[stem:])).tag() == compoundEndRole {
		return abbreviation | trailingRole, false
	}
	return s.states[first].entry, false
}

// opensSentence reports the end of the text, or a common word that has its capital
// only at the start of a sentence.
func (s *Segmenter) opensSentence(i int) bool {
	if s.text.Atoms[i].Shape == scan.OpeningQuote {
		i++
	}
	e, shape := s.states[i].entry, s.text.Atoms[i].Shape
	switch {
	case shape == scan.Edge:
		return true
	case !shape.IsCapital(), shape == scan.Upper, shape == scan.Initial && s.text.Atoms[i+1].Shape == scan.Stop:
		return false
	}
	isOpener := e.openerShare() == often || e.openerShare() != seldom && e.isFunctionWord()
	return e.capitalShare() == seldom && e.frequency() == often && isOpener
}
