package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// An escaper keeps text from being read as a format's own syntax.
type escaper struct {
	ascii   [utf8.RuneSelf]string // what to write instead, if anything
	special func(rune) bool       // of the other characters
	spell   func(dst []byte, r rune) []byte
	badByte string // a format for one that is not UTF-8
}

// newEscaper takes pairs of a character and its replacement.
func newEscaper(special func(rune) bool, spell func([]byte, rune) []byte, badByte string, pairs ...string) *escaper {
	e := &escaper{special: special, spell: spell, badByte: badByte}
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

func (e *escaper) append(dst []byte, text string) []byte {
	copied := 0
	for i, size := 0, 0; i < len(text); i += size {
		if b := text[i]; b < utf8.RuneSelf {
			if size = 1; e.ascii[b] != "" {
				dst, copied = append(append(dst, text[copied:i]...), e.ascii[b]...), i+1
			}
			continue
		}
		var r rune
		if r, size = utf8.DecodeRuneInString(text[i:]); size == 1 {
			dst, copied = fmt.Appendf(append(dst, text[copied:i]...), e.badByte, text[i]), i+1
		} else if e.special(r) {
			dst, copied = e.spell(append(dst, text[copied:i]...), r), i+size
		}
	}
	return append(dst, text[copied:]...)
}

// breaksLines reports whether some reader or terminal would act on a character.
func breaksLines(r rune) bool {
	return r < ' ' || 0x7f <= r && r < 0xa0 || r == '\u2028' || r == '\u2029'
}

func spellWithU(dst []byte, r rune) []byte {
	if r > 0xffff {
		return fmt.Appendf(dst, `\U%08X`, r)
	}
	const digits = "0123456789ABCDEF"
	return append(dst, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}

func spellAsReference(dst []byte, r rune) []byte { return fmt.Appendf(dst, "&#%d;", r) }

var (
	inMisc      = newEscaper(segment.IsSpace, spellWithU, `\x%02X`, " ", `\s`, "\t", `\t`, "\r", `\r`, "\n", `\n`, "|", `\p`, `\`, `\\`)
	inJSON      = newEscaper(breaksLines, spellWithU, `\\x%02X`, "\t", `\t`, "\r", `\r`, "\n", `\n`, `"`, `\"`, `\`, `\\`)
	inColumn    = newEscaper(breaksLines, spellAsReference, `\x%02X`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	inAttribute = newEscaper(breaksLines, spellAsReference, `\x%02X`, "<", "&lt;", ">", "&gt;", "&", "&amp;", `"`, "&quot;")
)

func appendJSON(dst []byte, text string) []byte {
	return append(inJSON.append(append(dst, '"'), text), '"')
}

// appendCommentValue writes text as it is if a reader of CoNLL-U would get it back,
// and otherwise as a JSON string.
func appendCommentValue(dst []byte, text string) []byte {
	if text == "" || text[0] == '"' || text != strings.TrimSpace(text) || strings.ContainsFunc(text, breaksLines) || !utf8.ValidString(text) {
		return appendJSON(dst, text)
	}
	return append(dst, text...)
}

// sentenceIDPrefix makes a name fit for a sent_id, which can have no white space and
// no slash. Different names stay different.
func sentenceIDPrefix(name string) string {
	var id []byte
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		switch {
		case r == '/':
			id = append(id, ':')
		case r == ':' || r == '%' || r == utf8.RuneError || r == ' ' || !unicode.IsPrint(r):
			for _, b := range []byte(name[:size]) {
				id = fmt.Appendf(id, "%%%02X", b)
			}
		default:
			id = append(id, name[:size]...)
		}
		name = name[size:]
	}
	return string(id)
}

func appendInt(dst []byte, n int) []byte {
	switch {
	case uint(n) < 10:
		return append(dst, '0'+byte(n))
	case uint(n) < 100:
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

// appendProbability writes two decimals, as package conllu does.
func appendProbability(dst []byte, p float32) []byte {
	n := min(max(int(p*100+0.5), 0), 100)
	return append(appendInt(dst, n/100), '.', '0'+byte(n/10%10), '0'+byte(n%10))
}

// view reads bytes as a string, which must be done with before they change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
