package lemma

import (
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A shape says where a form has capitals.
type shape uint8

const (
	noCapitals shape = iota
	capitalised
	capitalisedFirst // as the first word of its sentence
	allCapitals
	mixedCapitals

	shapeBits = 3
)

// A casing says where a lemma has capitals.
type casing uint8

const (
	lowerCase casing = iota
	titleCase
	caseOfForm
	upperCase
	casings

	casingBits = 2
)

// An alphabet changes case one character for one, so that places in a form and
// in its lower case correspond.
type alphabet struct {
	dotlessI bool // the lower case of I is ı, as in Turkish
}

func (a alphabet) toLower(r rune) rune {
	if r == 'I' && a.dotlessI {
		return 'ı'
	}
	return unicode.ToLower(r)
}

func (a alphabet) toUpper(r rune) rune {
	if r == 'i' && a.dotlessI {
		return 'İ'
	}
	return unicode.ToUpper(r)
}

// appendLower appends a form in lower case, and returns its shape too.
func (a alphabet) appendLower(dst []byte, form string, firstInSentence bool) ([]byte, shape) {
	capitals, startsWithCapital, hasSmall := 0, false, false
	for i, r := range form {
		if 'a' <= r && r <= 'z' {
			dst = append(dst, byte(r))
			hasSmall = true
			continue
		}
		lower := a.toLower(r)
		if lower != r {
			capitals++
			startsWithCapital = startsWithCapital || i == 0
		} else {
			hasSmall = hasSmall || unicode.IsLower(r)
		}
		dst = utf8.AppendRune(dst, lower)
	}
	switch {
	case capitals == 0:
		return dst, noCapitals
	case capitals == 1 && startsWithCapital && firstInSentence:
		return dst, capitalisedFirst
	case capitals == 1 && startsWithCapital:
		return dst, capitalised
	case !hasSmall:
		return dst, allCapitals
	}
	return dst, mixedCapitals
}

func (a alphabet) lowered(text string) string {
	lower, _ := a.appendLower(nil, text, false)
	return string(lower)
}
