package segment

import "slices"

// tags numbers the parts of speech in the lexicon. 0 is for a string that was never a word.
var tags = [...]string{"", "VERB", "AUX", "CCONJ", "SCONJ", "ADP", "ADV", "DET", "PRON", "ADJ", "INTJ", "NOUN", "NUM", "PART", "PROPN", "PUNCT", "SYM", "X"}

const (
	verbTag        = 1
	auxiliaryTag   = 2
	conjunctionTag = 3
	pronounTag     = 8

	// What a language lists has one of these in place of a part of speech.
	endingTag   = 27
	detachedTag = 28
	closingTag  = 29
	trailingTag = 30
	leadingTag  = 31
)

func isVerb(e entry) bool { return e.tag() == verbTag || e.tag() == auxiliaryTag }

func isFunctionWord(e entry) bool { return auxiliaryTag <= e.tag() && e.tag() <= pronounTag }

func tagNumber(upos string) uint8 {
	if i := slices.Index(tags[:], upos); i > 0 {
		return uint8(i)
	}
	return uint8(len(tags) - 1)
}
