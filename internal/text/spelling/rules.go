// Package spelling says how a word's characters are read. It never changes what
// is written.
package spelling

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Rules turn a word into the keys of its features. A model holds the rules that
// it was trained with.
type Rules struct {
	// Version 1 reads a word in NFC. Version 2 reads it through Plain and Folds, with every
	// currency sign as "$" and an emoji as ":)".
	Version       int `json:"version"`
	LongestPrefix int `json:"longest_prefix"` // in characters
	LongestSuffix int `json:"longest_suffix"`
	LongestShape  int `json:"longest_shape"` // in runs of one class of character

	Language string `json:"language,omitempty"` // whose lists apply; see package languages
	Folds    Folds  `json:"folds,omitempty"`
}

// Current returns the rules of a new model whose language is not known.
func Current() Rules { return Rules{Version: 2, LongestPrefix: 3, LongestSuffix: 5, LongestShape: 5} }

// Validate reports rules that this release cannot follow.
func (r Rules) Validate() error {
	const longest = 16
	if r.Version < 1 || r.Version > Current().Version {
		return fmt.Errorf("spelling rules of version %d: the file is from a later release", r.Version)
	}
	if min(r.LongestPrefix, r.LongestSuffix, r.LongestShape) < 0 || max(r.LongestPrefix, r.LongestSuffix, r.LongestShape) > longest {
		return fmt.Errorf("the lengths of affixes and shapes must be between 0 and %d", longest)
	}
	return nil
}

// Emoticon is how version 2 reads any emoji.
const Emoticon = ":)"

// Read returns the spelling from which a form's keys are made.
func (r Rules) Read(form string) string {
	if r.Version == 1 {
		if IsASCII(form) {
			return form
		}
		return unicode.NFC(form)
	}
	form = Plain(form)
	if len(form) > 1 && IsASCII(form) {
		return form
	}
	if folded := r.Folds.Apply(form); folded != form {
		form = Plain(folded) // which takes Thai sara am apart again
	}
	if IsASCII(form) {
		return form
	}
	if isEmoji(form) {
		return Emoticon
	}
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) && unicode.Is(unicode.Sc, c) { // the first test is far quicker
			return '$'
		}
		return c
	}, form)
}

// IsASCII reports whether a form has only ASCII characters.
func IsASCII(form string) bool {
	for i := range len(form) {
		if form[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// pictographs are the blocks in which Unicode keeps emoji, flags and skin tones.
var pictographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x231a, Hi: 0x231b, Stride: 1}, {Lo: 0x23e9, Hi: 0x23fa, Stride: 1}, {Lo: 0x2600, Hi: 0x2767, Stride: 1}, {Lo: 0x2795, Hi: 0x2797, Stride: 1}, {Lo: 0x2b05, Hi: 0x2b55, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x1f000, Hi: 0x1faff, Stride: 1}},
}

func isEmoji(form string) bool {
	const keycap = "\u20e3"
	return strings.HasSuffix(form, keycap) || !strings.ContainsFunc(form, func(c rune) bool { return !unicode.Is(pictographs, c) })
}

// typed replaces the typographic marks that version 1 knows.
func typed(c rune) rune {
	switch c {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	case '–', '‐', '‑':
		return '-'
	}
	return c
}

// AppendKey appends a spelling in lower case, with every ASCII digit as 0.
func AppendKey(dst []byte, spelled string) []byte {
	for _, c := range spelled {
		switch {
		case 'A' <= c && c <= 'Z':
			dst = append(dst, byte(c)+'a'-'A')
		case '0' <= c && c <= '9':
			dst = append(dst, '0')
		case c < utf8.RuneSelf:
			dst = append(dst, byte(c))
		case c == '—':
			dst = append(dst, "--"...)
		case c == '…':
			dst = append(dst, "..."...)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(typed(c)))
		}
	}
	return dst
}

// The first byte of a feature says what kind it is.
const (
	prefixKind = 'p'
	suffixKind = 's'
	shapeKind  = 'h'
)

// AddressPrefix is the feature that most web addresses share.
const AddressPrefix = string(prefixKind) + "htt"

// AppendShape appends the feature for the first few runs of character classes:
// "Xx" for "Oslo" and "0.0" for "3.14".
func (r Rules) AppendShape(dst []byte, spelled string) []byte {
	dst = append(dst, shapeKind)
	runs, last := 0, byte(0)
	for i, c := range spelled {
		class := byte('.')
		switch {
		case 'a' <= c && c <= 'z' || unicode.IsLower(c):
			class = 'x'
		case unicode.IsUpper(c) && i == 0:
			class = 'X'
		case unicode.IsUpper(c):
			class = 'Y'
		case unicode.IsDigit(c):
			class = '0'
		case unicode.IsLetter(c) || unicode.IsMark(c):
			class = 'a'
		case typed(c) == '-':
			class = '-'
		}
		if class != last {
			runs++
			if runs > r.LongestShape {
				break
			}
			dst, last = append(dst, class), class
		}
	}
	return dst
}

// Affixes yields the kind and the text of each prefix and suffix of a key.
func (r Rules) Affixes(key []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for n, end := 0, 0; n < r.LongestPrefix && end < len(key); n++ {
			_, size := utf8.DecodeRune(key[end:])
			end += size
			if !yield(prefixKind, key[:end]) {
				return
			}
		}
		for n, start := 0, len(key); n < r.LongestSuffix && start > 0; n++ {
			_, size := utf8.DecodeLastRune(key[:start])
			start -= size
			if !yield(suffixKind, key[start:]) {
				return
			}
		}
	}
}
