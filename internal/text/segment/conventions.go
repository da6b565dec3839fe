package segment

import "github.com/conllu-parse/conllu-parse/internal/text/segment/scan"

// conventions are flags for how a treebank is tokenised. They switch on the
// candidates and priors that only some treebanks need.
type conventions uint32

const (
	spacesInNumbers conventions = 1 << iota // "10 000" is one token
	spacesInPhrases                         // a few known tokens hold a space, as Swedish "t ex"
	spacesInWords                           // any two syllables may be one token, as in Vietnamese
	unspacedScript                          // words are not set off by spaces
	stopsApart                              // the full stop of an abbreviation is a token of its own
	dottedOrdinals                          // ordinals have a full stop, as in "3. Mai"
	endsAtAnySpace                          // a sentence may end with no punctuation or capital
	endsAnywhere                            // a sentence may even end with no space
	manyClitics                             // a large share of tokens are several words, as in Hebrew
	knowsHosts                              // the vocabulary marks the hosts of clitics
)

func (m *Model) has(c conventions) bool { return m.conventions&c != 0 }

// conventionCounts are the evidence from which training chooses the conventions.
type conventionCounts struct {
	units         int
	unspacedUnits int // in a script without spaces
	expandedUnits int // of several words

	spacesInNumbers, spacesInWords int // inside tokens

	innerStops       int // full stops after a word, inside a sentence
	joinedInnerStops int // those of them that are part of the word's token
	ordinalStops     int // full stops after a number, inside a sentence

	sentences    int // that another follows
	bareEnds     int // those that end with no punctuation, and before no capital
	unspacedEnds int // the bare ends that no space follows
}

// add counts the gold units that s holds.
func (c *conventionCounts) add(s *Segmenter, golds []goldUnit) {
	atoms := s.text.Atoms
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		c.units++
		c.expandedUnits += int(bit(golds[i].words != nil))
		c.unspacedUnits += int(bit(atoms[u.first].Shape.IsUnspaced()))
		for j := u.first + 1; j < u.end; j++ {
			if atoms[j].Gap == scan.OneSpace {
				c.spacesInNumbers += int(bit(isDigitGroup(&atoms[j-1], &atoms[j])))
				c.spacesInWords += int(bit(atoms[j].Shape.IsWord()))
			}
		}
		last, next := u.end-1, &atoms[u.end]
		isInnerStop := atoms[last].Shape == scan.Stop && !atoms[last].Spaced() && next.Spaced() && next.Shape.IsAlphanumeric()
		switch {
		case u.endsSentence && next.Shape != scan.Edge:
			c.sentences++
			if s.endingKind(i) == noEnding {
				c.bareEnds++
				c.unspacedEnds += int(bit(next.Gap == scan.NoGap))
			}
		case isInnerStop && atoms[last-1].Shape.IsWord():
			c.innerStops++
			c.joinedInnerStops += int(bit(last > u.first))
		case isInnerStop && atoms[last-1].Shape.IsNumber() && atoms[last-2].Shape.StartsLower():
			c.ordinalStops++
		}
	}
}

// A treebank has spacesInWords if more than one token in rarestSpacedWords holds a space.
const rarestSpacedWords = 50

func (c *conventionCounts) conventions() conventions {
	var found conventions
	for convention, holds := range map[conventions]bool{
		spacesInNumbers: c.spacesInNumbers >= 2, // seen twice
		spacesInPhrases: c.spacesInWords >= 2,
		spacesInWords:   rarestSpacedWords*c.spacesInWords > c.units,
		unspacedScript:  20*c.unspacedUnits > c.units,          // over 5% of tokens
		stopsApart:      c.innerStops > 5*c.joinedInnerStops+5, // under about a sixth are joined
		dottedOrdinals:  500*c.ordinalStops > c.sentences,      // more than one in 500 sentences
		endsAtAnySpace:  20*c.bareEnds > c.sentences,           // over 5% of ends
		manyClitics:     8*c.expandedUnits > c.units,           // over an eighth of tokens
		endsAnywhere:    4*c.unspacedEnds > c.sentences,        // over a quarter of ends
	} {
		if holds {
			found |= convention
		}
	}
	return found
}
