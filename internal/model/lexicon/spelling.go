package lexicon

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The keys made here are stored in model files: a change to them needs a new
// format version.

// The first byte of a key says what kind of feature it is.
const (
	prefixKind = 'p'
	suffixKind = 's'
	shapeKind  = 'h'
	uposKind   = 'U'
	xposKind   = 'X'
	featKind   = 'F'
)

const (
	longestPrefix = 3
	longestSuffix = 4
	longestShape  = 5
)

// composed returns form in Unicode's NFC, as treebanks have it.
func composed(form string) string {
	for i := range len(form) {
		if form[i] >= utf8.RuneSelf {
			return norm.NFC.String(form)
		}
	}
	return form
}

// plain replaces typographic punctuation, so that typeset text reads like typed.
func plain(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	case '–', '‐', '‑':
		return '-'
	}
	return r
}

// appendWordKey appends form in lower case, with every digit as 0.
func appendWordKey(dst []byte, form string) []byte {
	for _, r := range form {
		switch {
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)+'a'-'A')
		case '0' <= r && r <= '9':
			dst = append(dst, '0')
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		case r == '—':
			dst = append(dst, "--"...)
		case r == '…':
			dst = append(dst, "..."...)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(plain(r)))
		}
	}
	return dst
}

// appendShapeKey appends the first few runs of character classes: "Xx" for
// "Oslo" and "0.0" for "3.14".
func appendShapeKey(dst []byte, form string) []byte {
	dst = append(dst, shapeKind)
	runs, last := 0, byte(0)
	for i, r := range form {
		class := byte('.')
		switch {
		case unicode.IsLower(r):
			class = 'x'
		case unicode.IsUpper(r) && i == 0:
			class = 'X'
		case unicode.IsUpper(r):
			class = 'Y'
		case unicode.IsDigit(r):
			class = '0'
		case unicode.IsLetter(r) || unicode.IsMark(r):
			class = 'a'
		case plain(r) == '-':
			class = '-'
		}
		if class != last {
			if runs++; runs > longestShape {
				break
			}
			dst, last = append(dst, class), class
		}
	}
	return dst
}

// affixes yields the kind and the text of each prefix and suffix of a word key.
func affixes(key []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for n, end := 0, 0; n < longestPrefix && end < len(key); n++ {
			_, size := utf8.DecodeRune(key[end:])
			if end += size; !yield(prefixKind, key[:end]) {
				return
			}
		}
		for n, start := 0, len(key); n < longestSuffix && start > 0; n++ {
			_, size := utf8.DecodeLastRune(key[:start])
			if start -= size; !yield(suffixKind, key[start:]) {
				return
			}
		}
	}
}

func hasLetter(form string) bool { return strings.ContainsFunc(form, unicode.IsLetter) }
