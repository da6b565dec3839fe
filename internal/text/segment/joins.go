package segment

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// An atomState is what is known of an atom and of the boundary before it.
type atomState struct {
	entry       entry // of the atom alone
	pair        usage // of this atom and the next as one string; set only in a row (rows.go)
	spacedShape uint8 // the atom's shape, and in the lowest bit whether a space precedes it
	// The best known tokens of several atoms that span the boundary, end at it and start at it.
	across, ending, starting match
	joined                   bool // the atom continues a token
	startsListed             bool // it starts a token of several atoms that a word list has
}

func (a *atomState) spaced() uint64 { return uint64(a.spacedShape & 1) }

// A match describes a known token of several atoms, and is 0 for none. Its low two
// bits are the token's tokenShare and the rest its length in atoms, so that max picks the longer token.
type match uint8

const longestMatch = 12 // in atoms

func newMatch(atoms int, e entry) match {
	const longestCounted = 6
	return match(min(atoms, longestCounted)<<2) | match(e.tokenShare())
}

func (m match) length() uint64 { return uint64(m >> 2) }

// read scans a text and looks its atoms up.
func (s *Segmenter) read(text string) {
	s.text.Read(text)
	s.hasHandle = false
	s.states = slices.Grow(s.states[:0], len(s.text.Atoms))[:len(s.text.Atoms)]
	clear(s.states)
	for i := range s.text.Atoms {
		a := &s.text.Atoms[i]
		state := &s.states[i]
		state.spacedShape = uint8(a.Shape)<<1 | uint8(bit(a.Spaced()))
		if a.Shape != scan.Edge {
			state.entry = s.model.lexicon.find(a.Key)
		}
		s.hasHandle = s.hasHandle || a.Shape == scan.Handle
	}
}

// extendKey adds an atom, and any space before it, to a key.
func (s *Segmenter) extendKey(key scan.Key, atom int) scan.Key {
	a := &s.text.Atoms[atom]
	if a.Gap == scan.Wrap {
		return key.Extend(s.text.Cells[a.First:a.End])
	}
	return key.Extend(s.text.Cells[s.text.Atoms[atom-1].End:a.End])
}

// matchLexicon marks the known tokens of several atoms.
func (s *Segmenter) matchLexicon() {
	atoms, states := s.text.Atoms, s.states
	for first := range states {
		key, e := atoms[first].Key, states[first].entry
		for last := first + 1; e&startsLongerToken != 0 && last-first < longestMatch && atoms[last].Shape != scan.Edge; last++ {
			key = s.extendKey(key, last)
			e = s.model.lexicon.find(key)
			if e.tokenShare() == 0 {
				continue
			}
			m := newMatch(last+1-first, e)
			states[first].starting = max(states[first].starting, m)
			states[last+1].ending = max(states[last+1].ending, m)
			for i := first + 1; i <= last; i++ {
				states[i].across = max(states[i].across, m)
			}
		}
	}
}

// joinBetweenSpaces makes a token of each piece between white space.
func (s *Segmenter) joinBetweenSpaces() {
	for i := range s.states {
		s.states[i].joined = s.text.Atoms[i].Gap == scan.NoGap
	}
}

// join decides which atoms continue a token.
func (s *Segmenter) join() {
	s.matchLexicon()
	for i := scan.Margin + 1; i < len(s.states)-scan.Margin; i++ {
		if !s.mayJoin(i) {
			continue
		}
		score := s.joinPrior(i)
		if !isCertain(score) {
			s.setJoinFeatures(i, score)
			score += s.model.joinWeights.Score(&s.features)
		}
		s.states[i].joined = score > 0
	}
	for first, end := range s.rows() {
		s.divideRow(first, end)
	}
}

// mayJoin reports whether the boundary before an atom needs a decision of its own.
// The others are cuts, or are decided with their row.
func (s *Segmenter) mayJoin(i int) bool {
	left, right := &s.text.Atoms[i-1], &s.text.Atoms[i]
	switch right.Gap {
	case scan.NoGap:
		// In a model of a script without spaces, the rows decide beside its characters.
		return !left.Shape.IsWholeToken() && !right.Shape.IsWholeToken() &&
			(!s.model.has(unspacedScript) || !left.Shape.IsUnspaced() && !right.Shape.IsUnspaced())
	case scan.OneSpace:
		return s.states[i].across != 0 && s.model.has(spacesInPhrases) && !s.inRow(i) ||
			s.model.has(spacesInNumbers) && isDigitGroup(left, right)
	}
	return false
}

// isDigitGroup reports the two halves of a number such as "10 000".
func isDigitGroup(left, right *scan.Atom) bool {
	return right.Shape == scan.ThreeDigits && left.Shape.IsNumber() && left.Shape <= scan.ThreeDigits
}
