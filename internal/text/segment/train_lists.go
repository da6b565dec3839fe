package segment

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/languages"
)

// guessLanguage returns the language whose markers are frequent in a corpus of so many tokens.
func guessLanguage(counts *corpusCounts, tokens int) *languages.Language {
	const rarestMarker = 1000 // one token in so many
	return languages.Guess(func(word string) bool { return rarestMarker*int(counts.total(keyOf(word)).token) > tokens })
}

// addListed copies into the lexicon those of a language's lists that the priors read:
// its abbreviations, and the tokens that start with a mark or only seem to end with one.
func (c *corpusCounts) addListed(l *languages.Language) {
	for _, word := range l.Detached {
		c.record(keyOf(word)).listed = detachedRole
	}
	for _, word := range l.Whole {
		if head, _, found := strings.Cut(word, "-"); found {
			c.record(keyOf(head)).listed |= startsLongerToken
			c.record(keyOf(head + "-")).listed |= startsLongerToken
			c.record(keyOf(word)).listed |= often << tokenShareShift
		}
	}
	for _, ending := range l.CompoundEnds {
		c.record(compoundEndKey.ExtendString(ending)).listed = compoundEndRole
	}
	for _, word := range l.Closing {
		c.record(keyOf(word)).listed = abbreviation | closingRole
	}
	everywhere := languages.Find("")
	wordsByRole := [...][]string{trailingRole: l.Trailing, leadingRole: l.Leading}
	for role, words := range wordsByRole {
		for _, word := range words {
			// Those of every language hold even if the corpus has "Dr" with no full stop.
			seen := c.total(keyOf(word))
			isTitle := 2*seen.capitalInside > seen.inside && len(word) > 1
			if !seen.isPlainWord() || isTitle || slices.Contains(everywhere.Leading, word) || slices.Contains(everywhere.Trailing, word) {
				c.record(keyOf(word)).listed = abbreviation | entry(role)
			}
		}
	}
}

// isPlainWord reports a string that is a token clearly more than twice as often as it has a full stop after it.
func (c *stringCounts) isPlainWord() bool { return c.token > 2*c.dotted+2 }
