package segment

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// The key of an affix is its side and then its folded runes, from the token's edge
// inwards. Every shorter key of a prefix or suffix is in the table too.
const (
	wholeSide  = 'w'
	prefixSide = 'p'
	suffixSide = 's'
)

func appendAffix(key []byte, side byte, cells []scan.Cell) []byte {
	key = append(key, side)
	for i := range cells {
		key = utf8.AppendRune(key, runeFromEdge(cells, side, i))
	}
	return key
}

func runeFromEdge(cells []scan.Cell, side byte, i int) rune {
	if side == suffixSide {
		i = len(cells) - 1 - i
	}
	return cells[i].Rune
}

// longestForm, in cells, is the longest multiword token.
const longestForm = 60

// A rule turns an affix into words. Its code is a byte of flags and then a piece for
// each word. A suffix's first piece is the ending of the stem, and may be empty. In
// the model an affix's codes stand end to end, each after a byte with its length.
type rule struct {
	code  string // "" for the empty rule, which takes nothing off the token
	cells int    // the affix's length
	id    uint64 // a hash of the affix and the code
}

// The flags of a rule.
const (
	makesTokens = 1 << iota // the words are tokens of their own, and no multiword token
	presumed                // it holds unless the treebank speaks against it; only models of version 1 have such rules
	reliable                // it holds for nearly every form that has the affix
)

func (r rule) has(flag byte) bool { return r.code != "" && r.code[0]&flag != 0 }

// mostlyMakeMultiwordTokens reports whether most of a model's rules make multiword tokens, and
// not tokens of their own. It looks at the first rule of each affix.
func mostlyMakeMultiwordTokens(rules *keys.Table) bool {
	const flagsOffset = 1 // after the code's length
	all, makingTokens := 0, 0
	for i := range rules.Len() {
		if list := rules.Key(i); len(list) > flagsOffset {
			all++
			makingTokens += int(bit(list[flagsOffset]&makesTokens != 0))
		}
	}
	return 2*makingTokens < all
}

// A piece is one word of a rule: some cells of the affix, and then a literal. It is
// coded as three bytes, for first, end and the literal's length, and the literal.
type piece struct {
	first, end int
	literal    string
}

const (
	firstPiece      = 1 // its offset in a code
	pieceHeaderSize = 3
)

func (p piece) appendTo(code []byte) []byte {
	return append(append(code, byte(p.first), byte(p.end), byte(len(p.literal))), p.literal...)
}

// pieceAt reads the piece at an offset of the rule's code, and returns the next
// offset, or 0 if there is no sound piece.
func (r rule) pieceAt(at int) (p piece, next int) {
	if at+pieceHeaderSize > len(r.code) {
		return piece{}, 0
	}
	first, end := int(r.code[at]), int(r.code[at+1])
	next = at + pieceHeaderSize + int(r.code[at+2])
	if first > end || end > r.cells || next > len(r.code) {
		return piece{}, 0
	}
	return piece{first, end, r.code[at+pieceHeaderSize : next]}, next
}

// An analysis reads a token as a prefix, a stem and a suffix. A rule for the whole
// token is a prefix that leaves no stem.
type analysis struct{ prefix, suffix rule }

// id is a hash of the two rules.
func (a *analysis) id() uint64 { return a.prefix.id*3 + a.suffix.id }

func (a *analysis) has(flag byte) bool { return a.prefix.has(flag) || a.suffix.has(flag) }

// appendWords appends the words of Cells[first:end]. They are cut from the text
// where the rules allow, so that they keep its spelling.
func (s *Segmenter) appendWords(words []string, a *analysis, first, end int) []string {
	start := len(words)
	add := func(from, to int, literal string) {
		word := s.spelled(from, to)
		if literal != "" {
			comesFirst := len(words) == start && word == ""
			word += matchCase(literal, s.spelled(first, end), comesFirst)
		}
		if word != "" {
			words = append(words, word)
		}
	}
	addPieces := func(r rule, at, affixStart int) {
		for p, next := r.pieceAt(at); next > 0; p, next = r.pieceAt(next) {
			add(affixStart+p.first, affixStart+p.end, p.literal)
		}
	}
	addPieces(a.prefix, firstPiece, first)
	suffixStart := end - a.suffix.cells
	stemEnding, secondPiece := a.suffix.pieceAt(firstPiece)
	add(first+a.prefix.cells, suffixStart+stemEnding.end, stemEnding.literal)
	if secondPiece > 0 {
		addPieces(a.suffix, secondPiece, suffixStart)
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
		return unicode.Upper(literal)
	case comesFirst:
		initial, size = utf8.DecodeRuneInString(literal)
		return string(unicode.ToTitle(initial)) + literal[size:]
	}
	return literal
}
