package segment

import "github.com/conllu-parse/conllu-parse/internal/text/segment/scan"

// habits say which of the rarer candidates and priors a treebank needs.
type habits uint32

const (
	spacesInNumbers habits = 1 << iota // "10 000"
	spacesInPhrases                    // in a few known tokens, as Swedish "t ex"
	spacesInWords                      // between any two syllables, as in Vietnamese
	unspacedScript                     // words are not set off by spaces
	stopsApart                         // the full stop of an abbreviation is a token
	dottedOrdinals                     // "3. Mai"
	endsAtAnySpace                     // a sentence may end with no punctuation or capital
	endsAnywhere                       // and with no space either
)

// usage counts the evidence for habits.
type usage struct {
	units, sentences, unspaced   int
	inNumbers, inWords           int // spaces inside tokens
	stops, joinedStops, ordinals int // inside sentences
	endsAtSpaces, endsAtNothing  int // that are no candidates otherwise
}

// count looks at the right units that s holds.
func (u *usage) count(s *Segmenter) {
	atoms := s.text.Atoms
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		unit := &s.units[i]
		u.units++
		u.unspaced += int(flag(atoms[unit.first].Shape.IsUnspaced()))
		for j := unit.first + 1; j < unit.end; j++ {
			if atoms[j].Gap == scan.OneSpace {
				u.inNumbers += int(flag(isDigitGroup(&atoms[j-1], &atoms[j])))
				u.inWords += int(flag(atoms[j].Shape.IsWord()))
			}
		}
		last, next := unit.end-1, &atoms[unit.end]
		switch {
		case unit.ends && next.Shape != scan.Edge:
			if u.sentences++; s.endingKind(i) == noEnding {
				u.endsAtSpaces++
				u.endsAtNothing += int(flag(next.Gap == scan.NoGap))
			}
		case atoms[last].Shape != scan.Stop || atoms[last].Spaced() || !next.Spaced() || !next.Shape.IsAlphanumeric():
		case atoms[last-1].Shape.IsWord():
			u.stops++
			u.joinedStops += int(flag(last > unit.first))
		case atoms[last-1].Shape.IsNumber() && atoms[last-2].Shape.IsSmall():
			u.ordinals++
		}
	}
}

func (u *usage) habits() (h habits) {
	for habit, holds := range map[habits]bool{
		spacesInNumbers: u.inNumbers >= 2,
		spacesInPhrases: u.inWords >= 2,
		spacesInWords:   50*u.inWords > u.units,
		unspacedScript:  20*u.unspaced > u.units,
		stopsApart:      u.stops > 5*u.joinedStops+5,
		dottedOrdinals:  500*u.ordinals > u.sentences,
		endsAtAnySpace:  20*u.endsAtSpaces > u.sentences,
		endsAnywhere:    4*u.endsAtNothing > u.sentences,
	} {
		if holds {
			h |= habit
		}
	}
	return h
}
