package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The key of an affix is its side and then its folded runes, from the token's edge
// inwards. Every shorter key of a prefix or suffix is in the table too.
const (
	wholeSide  = 'w'
	prefixSide = 'p'
	suffixSide = 's'
)

// longestForm, in cells, is the longest multiword token.
const longestForm = 60

// A rule turns an affix into words. Its text is a byte of flags, and then for each
// word three bytes and a literal: the word is the affix's cells from the first
// byte to the second, and then as many bytes of literal as the third says. A
// suffix's first word is the ending of the stem, and may be empty. In the model an
// affix's rules stand end to end, each after a byte with its length.
type rule struct {
	text  string // "" for no rule
	cells int    // the affix's length
	id    uint64 // a hash of the affix and the text
}

// The flags of a rule.
const (
	makesTokens = 1 << iota // and not the words of a multiword token
	presumed                // holds unless the treebank speaks against it
	reliable                // holds for nearly every form that has the affix
)

func (r rule) has(flag byte) bool { return r.text != "" && r.text[0]&flag != 0 }

// A piece is one word of a rule.
type piece struct {
	first, end int
	literal    string
}

func (p piece) appendTo(text []byte) []byte {
	return append(append(text, byte(p.first), byte(p.end), byte(len(p.literal))), p.literal...)
}

// cutPiece reads the piece at an offset of the rule's text, and returns the next
// offset, or 0 if there is no sound piece.
func (r rule) cutPiece(at int) (p piece, next int) {
	if at+3 > len(r.text) {
		return piece{}, 0
	}
	first, end, next := int(r.text[at]), int(r.text[at+1]), at+3+int(r.text[at+2])
	if first > end || end > r.cells || next > len(r.text) {
		return piece{}, 0
	}
	return piece{first, end, r.text[at+3 : next]}, next
}

// An analysis reads a token as a prefix, a stem and a suffix. A rule for the whole
// token is a prefix that leaves no stem.
type analysis struct{ prefix, suffix rule }

func (a *analysis) id() uint64 { return a.prefix.id*3 + a.suffix.id }

func (a *analysis) has(flag byte) bool { return a.prefix.has(flag) || a.suffix.has(flag) }

// appendWords appends the words of Cells[first:end]. They are cut from the text
// where the rules allow, so that they keep its spelling.
func (s *Segmenter) appendWords(words []string, a *analysis, first, end int) []string {
	start := len(words)
	add := func(from, to int, literal string) {
		word := s.text.Slice(from, to)
		if literal != "" {
			word += matchCase(literal, s.text.Slice(first, end), len(words) == start && word == "")
		}
		if word != "" {
			words = append(words, word)
		}
	}
	for p, at := a.prefix.cutPiece(1); at > 0; p, at = a.prefix.cutPiece(at) {
		add(first+p.first, first+p.end, p.literal)
	}
	stemEnd := end - a.suffix.cells
	p, at := a.suffix.cutPiece(1)
	add(first+a.prefix.cells, stemEnd+p.end, p.literal)
	if at > 0 {
		for p, at = a.suffix.cutPiece(at); at > 0; p, at = a.suffix.cutPiece(at) {
			add(stemEnd+p.first, stemEnd+p.end, p.literal)
		}
	}
	return words
}

// matchCase writes a literal in capitals if its token is, or with the token's
// capital if it comes first.
func matchCase(literal, token string, comesFirst bool) string {
	initial, size := utf8.DecodeRuneInString(token)
	switch {
	case !unicode.IsUpper(initial):
		return literal
	case !strings.ContainsFunc(token, unicode.IsLower) && strings.ContainsFunc(token[size:], unicode.IsUpper):
		return strings.ToUpper(literal)
	case comesFirst:
		initial, size = utf8.DecodeRuneInString(literal)
		return string(unicode.ToTitle(initial)) + literal[size:]
	}
	return literal
}

// asLiteral returns a word as a rule holds it.
func asLiteral(word string) string { return strings.ToLower(norm.NFC.String(word)) }
