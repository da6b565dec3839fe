package segment

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A stopKind is what the words around a full stop suggest of it.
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
		if s.model.habits&dottedOrdinals != 0 && word.Shape < scan.ThreeDigits && word.Spaced() && next.Shape.IsWord() && !opens {
			return doubtfulStop
		}
		return plainStop
	}
	e, dotted := s.abbreviationBefore(stop)
	goesOn := next.Shape.IsSmall() || next.Shape.IsNumber() || next.Shape == scan.Comma || next.Shape == scan.Colon ||
		next.Shape == scan.Opening && atoms[stop+2].Shape.IsNumber()
	switch {
	case e.tag() == leadingTag && next.Shape != scan.Edge && (dotted || !opens && (goesOn || !atoms[stop-2].Shape.IsNumber())):
		return innerStop
	case e&abbreviation == 0 && !dotted && word.Shape != scan.Initial && !s.isSpacedLetter(stop-1):
		return s.unknownStopKind(stop)
	case opens, e.tag() == closingTag && next.Shape.IsCapital():
		return finalStop
	case goesOn, word.Shape == scan.Initial && !dotted && e.frequency() < 3:
		return innerStop
	}
	return doubtfulStop
}

// isRomanNumeral leaves single letters to be initials.
func (s *Segmenter) isRomanNumeral(i int) bool {
	cells := s.text.Cells[s.text.Atoms[i].First:s.text.Atoms[i].End]
	return s.text.Atoms[i].Shape == scan.Upper && !slices.ContainsFunc(cells, func(c scan.Cell) bool { return !strings.ContainsRune("ivx", c.Rune) })
}

// isSpacedLetter reports a small letter in an abbreviation such as "u. a." or "p. ej.".
func (s *Segmenter) isSpacedLetter(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Letter && atoms[i].Spaced() && (atoms[i-2].Shape == scan.Letter && atoms[i-1].Shape == scan.Stop ||
		atoms[i+2].Shape.IsWord() && atoms[i+2].End-atoms[i+2].First <= 2 && atoms[i+3].Shape == scan.Stop)
}

var et, al = keyOf("et"), keyOf("al")

// unknownStopKind judges a full stop after a word that is not known as an abbreviation.
func (s *Segmenter) unknownStopKind(stop int) stopKind {
	atoms, e := s.text.Atoms, s.places[stop-1].entry
	word, next := &atoms[stop-1], &atoms[stop+1]
	isShort := word.End-word.First <= 4 && word.Shape != scan.Caseless
	switch {
	case next.Shape == scan.Comma:
		return doubtfulStop
	case word.Key == al && atoms[stop-2].Key == et && next.Shape != scan.Edge && !next.Shape.IsCapital():
		return innerStop
	case !next.Shape.IsNumber():
	case word.Shape == scan.Letter && atoms[stop-2].Shape != scan.Apostrophe && !atoms[stop-2].Shape.IsNumber(): // "c. 1550"
		return innerStop
	case isShort && word.Shape == scan.Title && e.capital() != 3 && !atoms[stop-2].Shape.IsTerminal(): // "see No. 7"
		return innerStop
	case e == 0 && next.Shape <= scan.ThreeDigits && atoms[stop+2].Shape == scan.Comma && atoms[stop+3].Spaced(): // "Hauptstr. 5, Bonn"
		return innerStop
	case isShort && (e.frequency() < 3 || word.Shape == scan.Title):
		return doubtfulStop
	}
	return plainStop
}

// abbreviationBefore looks up the word before a full stop, which is dotted if it
// is like "U.S" or "Ph.D".
func (s *Segmenter) abbreviationBefore(stop int) (e entry, dotted bool) {
	const mostParts = 5
	first := stop - 1
	for stop-first < 2*mostParts && s.text.Atoms[first-1].Shape == scan.Stop && s.isInner(first-1) {
		first -= 2
	}
	cells := s.text.Cells[s.text.Atoms[first].First:s.text.Atoms[stop].First]
	switch {
	case first < stop-1:
		return s.model.lexicon.find(scan.Key(0).Extend(cells)), true
	case len(cells) > 3 && s.model.lexicon.find(compoundEnd.Extend(cells[len(cells)-3:])).tag() == endingTag: // "Hauptstr"
		return abbreviation | trailingTag, false
	}
	return s.places[first].entry, false
}

// compoundEnd starts the key of a language's ending.
var compoundEnd = keyOf("*")

// opensSentence reports the end of the text, or a word that has its capital only
// at the start of a sentence.
func (s *Segmenter) opensSentence(i int) bool {
	if s.text.Atoms[i].Shape == scan.OpeningQuote {
		i++
	}
	e, shape := s.places[i].entry, s.text.Atoms[i].Shape
	if shape == scan.Initial && s.text.Atoms[i+1].Shape == scan.Stop {
		return false
	}
	return shape == scan.Edge || shape.IsCapital() && shape != scan.Upper && e.capital() == 1 && e.frequency() == 3 &&
		(e.starter() == 3 || e.starter() != 1 && isFunctionWord(e))
}
