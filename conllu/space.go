package conllu

import (
	"unicode"
	"unicode/utf8"
)

// IsSpace reports whether a character may lie between tokens: white space, a control
// character, or an invisible format character. A text has tokens unless IsSpace holds
// for all of it.
func IsSpace(r rune) bool {
	// The tags of emoji flags are format characters too, but are part of what is seen.
	const firstTag, lastTag = 0xe0020, 0xe007f
	switch {
	case r < utf8.RuneSelf:
		return r <= ' ' || r == unicode.MaxASCII
	case unicode.Is(unicode.Cf, r):
		return !unicode.Is(unicode.Prepended_Concatenation_Mark, r) && (r < firstTag || r > lastTag)
	}
	return unicode.IsSpace(r) || unicode.IsControl(r)
}
