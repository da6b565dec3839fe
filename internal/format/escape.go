package format

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// An Escaper keeps text from being read as a format's own syntax.
type Escaper struct {
	ascii   [utf8.RuneSelf]string // what to write instead, if anything
	special func(rune) bool       // of the other characters
	spell   func(dst []byte, r rune) []byte
	badByte string // a format for one that is not UTF-8
}

// NewEscaper returns one that spells the special characters, and writes a byte that is
// not UTF-8 by the format badByte. The pairs are an ASCII character and its replacement.
func NewEscaper(special func(rune) bool, spell func([]byte, rune) []byte, badByte string, pairs ...string) *Escaper {
	e := &Escaper{special: special, spell: spell, badByte: badByte}
	for r := range rune(utf8.RuneSelf) {
		if special(r) {
			e.ascii[r] = string(spell(nil, r))
		}
	}
	for i := 0; i < len(pairs); i += 2 {
		e.ascii[pairs[i][0]] = pairs[i+1]
	}
	return e
}

// Append writes text with its escapes.
func (e *Escaper) Append(dst []byte, text string) []byte {
	copied := 0
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		switch {
		case r < utf8.RuneSelf && e.ascii[r] != "":
			dst, copied = append(append(dst, text[copied:i]...), e.ascii[r]...), i+size
		case r < utf8.RuneSelf:
		case size == 1:
			dst, copied = fmt.Appendf(append(dst, text[copied:i]...), e.badByte, text[i]), i+size
		case e.special(r):
			dst, copied = e.spell(append(dst, text[copied:i]...), r), i+size
		}
		i += size
	}
	return append(dst, text[copied:]...)
}

// BreaksLines reports whether some reader or terminal would act on a character.
func BreaksLines(r rune) bool {
	return r < ' ' || 0x7f <= r && r < 0xa0 || r == '\u2028' || r == '\u2029'
}

// spellWithU takes a character below U+10000.
func spellWithU(dst []byte, r rune) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}

// isUnsafeInMisc reports whether a character cannot stand in MISC as it is. The two quads
// are not in Unicode's normal form C, which CoNLL-U demands.
func isUnsafeInMisc(r rune) bool { return BreaksLines(r) || r == '\u2000' || r == '\u2001' }

// UD's own escapes.
var miscEscapes = []string{" ", `\s`, "\t", `\t`, "\r", `\r`, "\n", `\n`, "|", `\p`, `\`, `\\`}

var (
	inMisc = NewEscaper(isUnsafeInMisc, spellWithU, `\x%02X`, miscEscapes...)
	// These two spell what JSON has no place for, and what it allows but a reader of lines does not.
	badBytes   = NewEscaper(func(rune) bool { return false }, nil, `\x%02X`)
	lineBreaks = NewEscaper(BreaksLines, spellWithU, "")
)

// AppendMiscItem writes an item of a MISC cell, and a bar after it. Other readers know only
// UD's six escapes, so a space of another kind is written as it is wherever UD's validator
// allows that: not at either end of the value, nor after another such space.
func AppendMiscItem(dst []byte, key, value string) []byte {
	dst = append(append(dst, key...), '=')
	if isPlain(value) {
		return append(inMisc.Append(dst, value), '|')
	}
	copied, afterBare := 0, false
	for i, r := range value {
		isOdd := r > unicode.MaxASCII && unicode.IsSpace(r) && !isUnsafeInMisc(r)
		end := i + utf8.RuneLen(r)
		afterBare = isOdd && !afterBare && i > 0 && end < len(value)
		if isOdd && !afterBare {
			dst, copied = spellWithU(inMisc.Append(dst, value[copied:i]), r), end
		}
	}
	return append(inMisc.Append(dst, value[copied:]), '|')
}

// AppendJSON writes text as a JSON string that is safe on one line. A byte that is not
// UTF-8 becomes the four characters \xE9.
func AppendJSON(dst []byte, text string) []byte {
	if isPlain(text) {
		return append(append(append(dst, '"'), text...), '"')
	}
	start := len(dst)
	if !utf8.ValidString(text) {
		text = string(badBytes.Append(nil, text))
	}
	dst, _ = jsontext.AppendQuote(dst, text) // it fails only for bad bytes
	if bytes.ContainsFunc(dst[start:], BreaksLines) {
		return lineBreaks.Append(dst[:start], string(dst[start:]))
	}
	return dst
}

// isPlain reports whether text is printable ASCII that JSON does not escape, as most cells are.
func isPlain(text string) bool {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			return false
		}
	}
	return true
}

// AppendInsideJSON writes a piece of a JSON string, without the quotation marks.
func AppendInsideJSON(dst []byte, text string) []byte {
	quoted := AppendJSON(nil, text)
	return append(dst, quoted[1:len(quoted)-1]...)
}

// AppendComment writes the line "# key = value". The value is written as it is if a
// reader of CoNLL-U would get it back, and otherwise as a JSON string.
func AppendComment(dst []byte, key, value string) []byte {
	dst = append(append(append(dst, "# "...), key...), " = "...)
	if value == "" || value[0] == '"' || value != strings.TrimSpace(value) || strings.ContainsFunc(value, BreaksLines) || !utf8.ValidString(value) {
		return append(AppendJSON(dst, value), '\n')
	}
	return append(append(dst, value...), '\n')
}

// AppendInt writes a number, with a fast path for those that number words.
func AppendInt(dst []byte, n int) []byte {
	switch {
	case uint(n) < 10:
		return append(dst, '0'+byte(n))
	case uint(n) < 100:
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

// AppendProbability writes two decimals.
func AppendProbability(dst []byte, p float32) []byte {
	hundredths := min(max(int(p*100+0.5), 0), 100)
	return append(AppendInt(dst, hundredths/100), '.', '0'+byte(hundredths/10%10), '0'+byte(hundredths%10))
}

// AppendTokenRange writes the item of MISC that has a token's place.
func AppendTokenRange(dst []byte, t *conllu.Token) []byte {
	dst = AppendInt(append(dst, "TokenRange="...), t.From)
	return AppendInt(append(dst, ':'), t.To)
}

// AppendHead writes a word's head, or none if it has not been parsed.
func AppendHead(dst []byte, w *conllu.Word, none string) []byte {
	if !w.IsParsed() {
		return append(dst, none...)
	}
	return AppendInt(dst, w.Head)
}

// AppendNewdoc writes the comment that begins a document, whose id may be empty.
func AppendNewdoc(dst []byte, id string) []byte {
	if id == "" {
		return append(dst, "# newdoc\n"...)
	}
	return AppendComment(dst, "newdoc id", id)
}
