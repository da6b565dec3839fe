package draw

import (
	"strings"

	"golang.org/x/text/unicode/bidi"
)

func classOf(c rune) bidi.Class {
	properties, _ := bidi.LookupRune(c)
	return properties.Class()
}

func isRightToLeft(c rune) bool { return classOf(c) == bidi.R || classOf(c) == bidi.AL }

// runsRightToLeft reports whether most of the words that have a direction are in a
// script such as Arabic or Hebrew. The first word alone may well be a Latin name.
func (t *Tree) runsRightToLeft() bool {
	lead := 0
	for _, w := range t.Words {
		switch {
		case strings.ContainsFunc(w.Form, isRightToLeft):
			lead++
		case strings.ContainsFunc(w.Form, func(c rune) bool { return classOf(c) == bidi.L }):
			lead--
		}
	}
	return lead > 0
}

// Unicode's controls of direction, which take no room on the screen.
const (
	leftToRightMark    = "\u200e"
	leftToRightIsolate = "\u2066"
	rightToLeftIsolate = "\u2067"
	endOfIsolate       = "\u2069"
)

// isolated keeps right-to-left text to itself. A terminal that reorders such text would
// otherwise take the next columns' numbers along with it, or turn the whole line round.
// The mark is for those that look inside an isolate for the direction of the line.
func isolated(text, isolate string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return isRightToLeft(c) || classOf(c) == bidi.AN }) {
		return text
	}
	return leftToRightMark + isolate + text + endOfIsolate
}
