package spelling

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Plain returns a word as it would be typed in a treebank: without padding,
// invisible characters, character references or the Penn Treebank's escapes, in
// Unicode's NFKC, and with ASCII quotation marks and dashes. Case is kept. A word
// of nothing but white space becomes "".
//
// Saved models depend on what it returns: a change needs a new Rules.Version.
func Plain(form string) string {
	if !isPlain(form) {
		form = normalised(form)
	}
	if len(form) > 1 && (form[0] == '-' || form[0] == '`' || form[0] == '\'') {
		if plain, ok := pennEscapes[form]; ok {
			return plain
		}
	}
	return form
}

func normalised(form string) string {
	if strings.IndexByte(form, '&') >= 0 {
		form = reference.ReplaceAllStringFunc(form, unescape)
	}
	// Marks are replaced on both sides of NFKC, which takes ´ apart and makes ＂ and ︱ ordinary.
	form = strings.Map(plainMark, unicode.NFKC(strings.Map(plainMark, form)))
	if strings.ContainsFunc(form, unicode.IsSpace) {
		form = strings.Join(strings.Fields(form), " ")
	}
	return strings.ReplaceAll(form, "—", "--")
}

// isPlain spares most words the work: those of ASCII, and of letters in NFKC.
func isPlain(form string) bool {
	settled := true
	for _, r := range form {
		switch {
		case r <= ' ' || r == unicode.MaxASCII || r == '&' || r == '`':
			return false
		case r < utf8.RuneSelf || isSettledLetter(r):
		case plainMark(r) != r || !unicode.In(r, unicode.L, unicode.Mn):
			return false
		default:
			settled = false
		}
	}
	return settled || norm.NFKC.QuickSpanString(form) == len(form)
}

// isSettledLetter reports common letters that are in NFKC whatever precedes them.
func isSettledLetter(r rune) bool {
	if r < 'ء' {
		return 'Ѐ' <= r && r <= 'џ' || 'à' <= r && r <= 'ı' && r != '÷' || 'Ł' <= r && r <= 'ň' || 'Ŋ' <= r && r <= 'ž' ||
			'ά' <= r && r <= 'ώ' || 'ա' <= r && r <= 'ֆ' || 'א' <= r && r <= 'ת'
	}
	return r <= 'ي' || 'ٹ' <= r && r <= 'ۓ' || 'अ' <= r && r <= 'ह' || 'ก' <= r && r <= 'ะ' || 'เ' <= r && r <= 'ๆ' || 'ა' <= r && r <= 'ჰ' ||
		'Ạ' <= r && r <= 'ỹ' || 'ぁ' <= r && r <= 'ゖ' || 'ァ' <= r && r <= 'ヺ' || '一' <= r && r <= '龥' || '가' <= r && r <= '힣'
}

// reference demands the semicolon, without which "R&notes" would hold a "¬". It
// takes text that was escaped more than once as one reference.
var reference = regexp.MustCompile(`&(amp;)*#?\w+;`)

func unescape(text string) string {
	name := text[1:]
	for strings.HasPrefix(name, "amp;") && name != "amp;" {
		name = name[len("amp;"):]
	}
	if plain := html.UnescapeString("&" + name); utf8.RuneCountInString(plain) <= 2 {
		return plain
	}
	return "&" + name
}

var pennEscapes = map[string]string{
	"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
	"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}",
	"''": `"`,
}

// plainMark returns -1 for a character that changes no spelling.
func plainMark(r rune) rune {
	switch r {
	case '`', '´', 'ʼ', 'ʻ', 'ʹ', '′', '‘', '’', '‚', '‛', '‹', '›', '❛', '❜', '\'', '＇', '׳':
		return '\''
	case '″', '❝', '❞', 'ʺ', '״':
		return '"'
	case '−':
		return '-'
	case '—', '―', '⸺', '⸻':
		return '—'
	}
	switch {
	case r < utf8.RuneSelf && unicode.IsPrint(r), unicode.IsLetter(r):
		return r
	case unicode.IsControl(r):
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.Is(unicode.Quotation_Mark, r):
		return '"'
	case unicode.Is(unicode.Pd, r) && r != '〜' && r != '゠':
		return '-'
	}
	return r
}
