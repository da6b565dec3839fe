package segment

import (
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A place is what is known of an atom and of the boundary before it.
type place struct {
	entry entry // of the atom alone
	look  uint8 // the atom's shape, and whether a space precedes it
	// The strongest known tokens of several atoms that span the boundary, end at
	// it and start at it.
	across, ending, starting match
	joined                   bool
}

// A match is a token's length in atoms over its cohesion, or 0.
type match uint8

const longestMatch = 12 // in atoms

func newMatch(atoms int, e entry) match { return match(min(atoms, 6)<<2) | match(e.cohesion()) }

func (m match) length() uint64 { return uint64(m >> 2) }

// read scans a text and looks its atoms up.
func (s *Segmenter) read(text string) {
	s.text.Read(text)
	s.places, s.hasHandle = s.places[:0], false
	for i := range s.text.Atoms {
		a := &s.text.Atoms[i]
		p := place{look: uint8(a.Shape) << 1}
		if a.Spaced() {
			p.look++
		}
		if a.Shape != scan.Edge {
			p.entry = s.model.lexicon.find(a.Key)
		}
		s.hasHandle = s.hasHandle || a.Shape == scan.Handle
		s.places = append(s.places, p)
	}
}

// extend adds an atom, and any space before it, to a key.
func (s *Segmenter) extend(key scan.Key, atom int) scan.Key {
	if a := &s.text.Atoms[atom]; a.Gap == scan.Wrap {
		return key.Extend(s.text.Cells[a.First:a.End])
	}
	return key.Extend(s.text.Cells[s.text.Atoms[atom-1].End:s.text.Atoms[atom].End])
}

// matchLexicon marks the known tokens of several atoms.
func (s *Segmenter) matchLexicon() {
	atoms, places := s.text.Atoms, s.places
	for first := range places {
		key, e := atoms[first].Key, places[first].entry
		for last := first + 1; e&continued != 0 && last-first < longestMatch && atoms[last].Shape != scan.Edge; last++ {
			key = s.extend(key, last)
			if e = s.model.lexicon.find(key); e.cohesion() == 0 {
				continue
			}
			m := newMatch(last+1-first, e)
			places[first].starting = max(places[first].starting, m)
			places[last+1].ending = max(places[last+1].ending, m)
			for i := first + 1; i <= last; i++ {
				places[i].across = max(places[i].across, m)
			}
		}
	}
}

func (s *Segmenter) joinUnspaced() {
	for i := range s.places {
		s.places[i].joined = s.text.Atoms[i].Gap == scan.NoGap
	}
}

// join decides which atoms continue a token.
func (s *Segmenter) join() {
	s.matchLexicon()
	for i := scan.Margin + 1; i < len(s.places)-scan.Margin; i++ {
		if !s.mayJoin(i) {
			continue
		}
		score := s.guessJoin(i)
		if !isCertain(score) {
			s.describeJoin(i, score)
			score += s.model.joins.Score(&s.features)
		}
		s.places[i].joined = score > 0
	}
	for first, end := range s.rows() {
		s.divide(first, end)
	}
}

// mayJoin reports whether the boundary before an atom needs a decision of its own.
func (s *Segmenter) mayJoin(i int) bool {
	left, right := &s.text.Atoms[i-1], &s.text.Atoms[i]
	switch right.Gap {
	case scan.NoGap:
		return max(left.Shape, right.Shape) < scan.Emoji &&
			(s.model.habits&unspacedScript == 0 || !left.Shape.IsUnspaced() && !right.Shape.IsUnspaced())
	case scan.OneSpace:
		return s.places[i].across != 0 && s.model.habits&spacesInPhrases != 0 && !s.inRow(i) ||
			s.model.habits&spacesInNumbers != 0 && isDigitGroup(left, right)
	}
	return false
}

func isDigitGroup(left, right *scan.Atom) bool {
	return right.Shape == scan.ThreeDigits && left.Shape.IsNumber() && left.Shape <= scan.ThreeDigits
}

// looks packs the looks of Atoms[first:end], of which there are at most 8.
func (s *Segmenter) looks(first, end int) (packed uint64) {
	for i := first; i < end; i++ {
		packed = packed<<8 | uint64(s.places[i].look)
	}
	return packed
}

// spelling is an atom's key, and whether a space precedes it.
func (s *Segmenter) spelling(i int) uint64 {
	return uint64(s.text.Atoms[i].Key) + uint64(s.places[i].look&1)
}

// describeJoin sets the features of the boundary before an atom.
func (s *Segmenter) describeJoin(i, guess int) {
	f, atoms, p := &s.features, s.text.Atoms, &s.places[i]
	l3, l2, l1 := s.spelling(i-3), s.spelling(i-2), uint64(atoms[i-1].Key)
	r1, r2, r3 := s.spelling(i), s.spelling(i+1), s.spelling(i+2)
	left := atoms[i-1].Shape
	pair, shapes := linear.Pair(l1, r1), uint64(left)<<8|uint64(p.look)

	f.Reset(0)
	f.Add(shapes, 0)
	f.Add(s.looks(i-2, i+1), 0)
	f.Add(s.looks(i-1, i+2), 0)
	f.Add(s.looks(i-2, i+2), 0)
	f.Add(l1, uint64(p.look))
	f.Add(r1, uint64(left))
	f.Add(pair, 0)
	f.Add(l2, l1)
	f.Add(r1, r2)
	f.Add(pair, l2)
	f.Add(pair, r2)
	f.Add(shapes, uint64(p.across))

	word, next := s.places[i-1].entry, s.places[i+1].entry
	length := uint64(min(atoms[i-1].End-atoms[i-1].First, 6))
	known := uint64(word&abbreviation) | word.frequency()
	f.Group(2)
	f.Add(uint64(guess), 0)
	f.Add(uint64(guess), shapes)
	f.Add(r1, uint64(guess))
	f.Add(r1, uint64(p.across))
	f.Add(l1, uint64(p.across))
	f.Add(s.looks(i-3, i+3), 0)
	f.Add(r1, s.looks(i-1, i+2))
	f.Add(l1, s.looks(i-2, i+2))
	f.Add(pair, uint64(s.places[i+1].look))
	f.Add(pair, uint64(s.places[i-2].look))
	f.Add(linear.Pair(r1, r2), r3)
	f.Add(linear.Pair(l3, l2), l1)
	f.Add(r1, known<<16|length<<8|uint64(left))
	f.Add(r1, known<<16|next.casing()<<8|uint64(s.places[i+1].look))
	f.Add(r1, word.tag()<<16|next.tag()<<8|uint64(s.places[i+1].look))
	f.Add(l1, s.places[i-2].entry.tag()<<16|p.entry.tag()<<8|uint64(p.look))
	f.Add(r1, uint64(s.text.Cells[atoms[i-1].End-1].Rune)<<2|flag(atoms[i].Quoted)<<1|uint64(s.places[i+1].look&1))
	f.Add(l1, uint64(s.text.Cells[atoms[i].First].Rune))
	f.Add(l1, flag(s.places[i-1].joined)<<8|uint64(atoms[i].Shape))
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// A prior is added to a score, and so decides what the treebank has no example of.
// A certain one is a rule: the weights are neither asked nor taught.
const (
	likely  = 2 * linear.Unit
	certain = 20 * linear.Unit
)

func isCertain(prior int) bool { return prior <= -certain || prior >= certain }

// guessJoin is the prior of the boundary before an atom.
func (s *Segmenter) guessJoin(i int) int {
	atoms := s.text.Atoms
	left, right := &atoms[i-1], &atoms[i]
	switch {
	case left.Shape.IsUnspaced() && right.Shape.IsUnspaced():
		return certain // a quotation in a foreign script
	case right.Gap != scan.NoGap:
		if isDigitGroup(left, right) {
			return likely
		}
	case left.Shape == scan.Dash || right.Shape == scan.Dash:
		if !s.isInner(i-1) && !s.isInner(i) {
			return -certain
		}
	case s.isInsideLinked(i), s.startsDetached(i - 1), s.isBetweenLetters(i - 1), s.isBetweenLetters(i):
		return certain
	case s.startsDetached(i), s.startsLinked(i):
		return -certain
	case right.Shape == scan.Apostrophe && right.Quoted && !atoms[i+1].Shape.IsWord():
		return -certain
	case left.Shape.IsMark() && left.Shape != scan.Apostrophe && left.Gap == scan.NoGap && atoms[i-2].Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric():
		// A mark inside a word is mostly joined on both sides or on neither.
		if !s.places[i-1].joined {
			return -3 * likely
		}
		if left.Shape != scan.Stop || s.isInner(i-1) {
			return 3 * likely
		}
	case left.Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric(), s.isInner(i - 1), s.isInner(i):
		if left.Shape.IsNumber() && atoms[i+1].Shape.IsNumber() && right.Shape <= scan.Comma || isQuote(right.Shape) {
			return 3 * likely
		}
		return likely
	case right.Shape == scan.Stop:
		return s.guessStop(i)
	case left.Key == right.Key && (left.Shape < scan.Quote || left.Shape > scan.Closing):
		return likely
	}
	return -likely
}

// isBetweenLetters reports the first full stop of an abbreviation such as "d.h.".
func (s *Segmenter) isBetweenLetters(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Stop && atoms[i-1].Shape == scan.Letter && atoms[i+1].Shape == scan.Letter && atoms[i+2].Shape == scan.Stop && s.isInner(i)
}

// startsDetached reports a mark that starts a listed token, such as French "-moi",
// and is inside no known one, such as "rendez-vous".
func (s *Segmenter) startsDetached(i int) bool {
	atoms := s.text.Atoms
	return (atoms[i].Shape == scan.Hyphen || atoms[i].Shape == scan.Apostrophe) && s.places[i].across == 0 &&
		atoms[i+1].Shape.IsWord() && (atoms[i+2].Shape != scan.Hyphen || atoms[i+2].Spaced()) && atoms[i-2].Shape != scan.Hyphen &&
		s.model.lexicon.find(s.extend(atoms[i].Key, i+1)).tag() == detachedTag
}

// startsLinked reports a hyphen that starts a listed token with a linking letter, such as French "-t-il".
func (s *Segmenter) startsLinked(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Hyphen && atoms[i+2].Shape == scan.Hyphen && atoms[i+3].Shape.IsWord() &&
		s.model.lexicon.find(scan.Key(0).Extend(s.text.Cells[atoms[i].First:atoms[i+3].End])).tag() == detachedTag
}

func (s *Segmenter) isInsideLinked(i int) bool {
	return s.startsLinked(i-1) || s.startsLinked(i-2) || s.startsLinked(i-3)
}

func isQuote(shape scan.Shape) bool { return shape == scan.OpeningQuote || shape == scan.ClosingQuote }

func isHebrew(r rune) bool { return 'א' <= r && r <= 'ת' }

// guessStop is the prior for a full stop to belong to the word before it.
func (s *Segmenter) guessStop(i int) int {
	kind := s.stopKind(i)
	switch {
	case kind == plainStop:
		return -2 * likely
	case s.model.habits&stopsApart != 0:
		return -likely
	case kind == innerStop:
		return certain
	case kind == finalStop:
		if _, dotted := s.abbreviationBefore(i); dotted {
			return certain
		}
		return likely
	}
	return 2 * likely
}

// isInner reports a mark that commonly stands inside a word or number, with no space.
func (s *Segmenter) isInner(i int) bool {
	left, mark, right := &s.text.Atoms[i-1], &s.text.Atoms[i], &s.text.Atoms[i+1]
	if mark.Gap != scan.NoGap || right.Gap != scan.NoGap {
		return false
	}
	if left.Shape.IsNumber() && right.Shape.IsNumber() {
		return mark.Shape == scan.Stop || scan.Comma <= mark.Shape && mark.Shape <= scan.Dash
	}
	if isQuote(mark.Shape) { // Hebrew puts one before the last letter of an acronym
		return left.Shape == scan.Caseless && right.Shape == scan.Caseless && right.End == right.First+1 && isHebrew(s.text.Cells[right.First].Rune)
	}
	if mark.Shape == scan.Stop && left.Shape.IsNumber() {
		return right.Shape == scan.Letter // "3.º"
	}
	if mark.Shape == scan.Stop {
		return left.Shape.IsWord() && right.Shape.IsWord() && left.End-left.First <= 2 && (right.End-right.First <= 2 || right.End-right.First == 3 && s.text.Atoms[i+2].Shape == scan.Stop)
	}
	return (mark.Shape == scan.Hyphen || mark.Shape == scan.Apostrophe) && left.Shape.IsAlphanumeric() && right.Shape.IsAlphanumeric()
}
