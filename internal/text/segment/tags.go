package segment

import "slices"

// tags numbers the parts of speech in the lexicon. 0 is for a string that was never a word.
var tags = [...]string{"", "VERB", "AUX", "CCONJ", "SCONJ", "ADP", "ADV", "DET", "PRON", "ADJ", "INTJ", "NOUN", "NUM", "PART", "PROPN", "PUNCT", "SYM", "X"}

const (
	noTag           = 0
	verbTag         = 1
	auxiliaryTag    = 2
	conjunctionTag  = 3
	subordinatorTag = 4
	adpositionTag   = 5
	determinerTag   = 7
	pronounTag      = 8
	adjectiveTag    = 9
)

// A string that a language lists has one of these roles in place of a part of speech, and
// entry.tag returns it. The numbers are in saved models.
const (
	compoundEndRole = 27 // an abbreviation that also ends compounds, as "str" in "Hauptstr."
	detachedRole    = 28 // a token that starts with a hyphen or an apostrophe, as French "-moi"
	closingRole     = 29 // an abbreviation that ends the sentence before any capital, as "etc."
	trailingRole    = 30 // an abbreviation that follows what it belongs to, as "Inc."
	leadingRole     = 31 // an abbreviation that precedes what it belongs to, as "Dr."
)

// isListedAbbreviation reports the closing, trailing and leading roles.
func (e entry) isListedAbbreviation() bool { return e.tag() >= closingRole }

func (e entry) isVerb() bool { return e.tag() == verbTag || e.tag() == auxiliaryTag }

// isFunctionWord reports the tags from AUX to PRON, which take in ADV.
func (e entry) isFunctionWord() bool { return auxiliaryTag <= e.tag() && e.tag() <= pronounTag }

// needsComplement reports a word that hardly ever ends a phrase.
func (e entry) needsComplement() bool {
	return e.tag() == conjunctionTag || e.tag() == subordinatorTag || e.tag() == adpositionTag || e.tag() == determinerTag
}

// tagNumber reads a tag that is not UD's as X.
func tagNumber(upos string) uint8 {
	if i := slices.Index(tags[:], upos); i > 0 {
		return uint8(i)
	}
	return uint8(len(tags) - 1)
}
