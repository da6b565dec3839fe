package scan

import (
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A Shape is the kind of a cell or of an atom. The numbers are in saved models.
type Shape uint8

// The shapes. The order gives the ranges that the methods test.
const (
	Edge Shape = iota // beyond the text
	Space

	Lower
	Letter // one lower-case letter
	Mixed  // as "iPod"
	Title
	Upper
	Initial // one capital
	Caseless

	Digit
	TwoDigits
	ThreeDigits
	FourDigits
	ManyDigits

	Han
	HanDigit
	Hiragana
	Katakana
	Syllable // of Thai, Lao, Khmer or Burmese

	Stop        // a full stop
	Exclamation // or a question mark
	WideStop    // "。", "！" or "？", which ends a sentence with no space after it
	Ellipsis

	Comma
	Colon // or a semicolon
	Hyphen
	Dash
	Apostrophe
	Quote // a straight quotation mark; as an atom it becomes one of the next two
	OpeningQuote
	ClosingQuote
	OpeningBracket // or the Spanish "¿" or "¡"
	ClosingBracket
	Symbol
	Currency
	Ruler // three or more of one mark

	Emoji
	Address
	Handle // a mention or a hashtag
)

// ShapeBits is the number of bits that hold any Shape.
const ShapeBits = 6

// IsWord reports letters of a script that is written with spaces.
func (s Shape) IsWord() bool { return Lower <= s && s <= Caseless }

// IsCapital reports a word that starts with a capital.
func (s Shape) IsCapital() bool { return Title <= s && s <= Initial }

// StartsLower reports a word that starts in lower case.
func (s Shape) StartsLower() bool { return Lower <= s && s <= Mixed }

// IsNumber reports digits.
func (s Shape) IsNumber() bool { return Digit <= s && s <= ManyDigits }

// IsAlphanumeric is IsWord or IsNumber.
func (s Shape) IsAlphanumeric() bool { return Lower <= s && s <= ManyDigits }

// IsUnspaced reports letters of a script that is written without spaces.
func (s Shape) IsUnspaced() bool { return Han <= s && s <= Syllable }

// IsWide reports letters of Chinese or Japanese.
func (s Shape) IsWide() bool { return Han <= s && s <= Katakana }

// IsTerminal reports punctuation that can end a sentence.
func (s Shape) IsTerminal() bool { return Stop <= s && s <= Ellipsis }

// IsMark reports punctuation and symbols. Unlike unicode.IsMark, it is not about accents.
func (s Shape) IsMark() bool { return Stop <= s && s <= Ruler }

// IsPause reports a comma, a colon or a semicolon.
func (s Shape) IsPause() bool { return s == Comma || s == Colon }

// IsDash reports a hyphen or a dash.
func (s Shape) IsDash() bool { return s == Hyphen || s == Dash }

// IsQuote reports an atom that is a quotation mark, other than a single one.
func (s Shape) IsQuote() bool { return s == OpeningQuote || s == ClosingQuote }

// IsBracket reports an opening or a closing bracket.
func (s Shape) IsBracket() bool { return s == OpeningBracket || s == ClosingBracket }

// IsWholeToken reports an emoji, an address or a handle, to which nothing is joined.
func (s Shape) IsWholeToken() bool { return s >= Emoji }

// A character holds how a rune is read: the folded rune, its shape and flags.
type character uint32

const (
	shapeShift = 21 // above the rune

	extends        character = 1 << 27 // belongs to the cluster before it
	complexCluster character = 1 << 28 // its cluster needs Unicode's full rules
	format         character = 1 << 29 // invisible
	described      character = 1 << 30 // always set, so that 0 means not yet in the cache
)

// Some invisible characters that have a meaning.
const (
	nonJoiner       = '\u200c'
	joiner          = '\u200d'
	emojiSelector   = '\ufe0f' // asks for the character before it to be shown as an emoji
	enclosingKeycap = '\u20e3'
)

func (c character) folded() rune { return rune(c & (1<<shapeShift - 1)) }
func (c character) shape() Shape { return Shape(c >> shapeShift & (1<<ShapeBits - 1)) }

// characters is a cache that is filled as runes are met, so that starting costs nothing.
var characters [0x20000]atomic.Uint32

func characterOf(r rune) character {
	if uint(r) >= uint(len(characters)) {
		return describe(r)
	}
	c := character(characters[r].Load())
	if c == 0 {
		c = describe(r)
		characters[r].Store(uint32(c))
	}
	return c
}

// ShapeOf returns the shape of a cell of one rune.
func ShapeOf(r rune) Shape { return characterOf(r).shape() }

// IsSpace reports white space, control characters and invisible format characters.
func IsSpace(r rune) bool {
	c := characterOf(r)
	return c.shape() == Space || c&format != 0
}

func describe(r rune) character {
	folded, shape := fold(r)
	c := described | character(shape)<<shapeShift | character(folded)
	switch {
	case shape == Space:
	case unicode.Is(prepended, r):
		c |= complexCluster
	case unicode.IsMark(r) || unicode.Is(extenders, r):
		c |= extends
	case r == nonJoiner:
		c |= format | extends
	case r == joiner:
		c |= format | extends | complexCluster
	case unicode.Is(unicode.Cf, r):
		c |= format
	case unicode.Is(unicode.Regional_Indicator, r) || unicode.Is(jamo, r):
		c |= complexCluster
	}
	return c
}

// fold reads a rune in lower case, with one digit, one apostrophe and one
// quotation mark, and a compatibility character as the one it stands for.
func fold(r rune) (rune, Shape) {
	among := func(set string) bool { return strings.ContainsRune(set, r) }
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return ' ', Space
	case among("'`´ʼ′‘’‚‛׳＇"):
		return '\'', Apostrophe
	case among("\"＂״″"):
		return '"', Quote
	case among("“„‟«‹「『〝❝｢"):
		return '"', OpeningQuote
	case among("”»›」』〞〟❞｣"):
		return '"', ClosingQuote
	case among("。｡"):
		return '。', WideStop
	case among("！？"):
		return r - '！' + '!', WideStop // the same mark in ASCII
	case among("…⋯"):
		return '…', Ellipsis
	case among("-‐‑−־－"):
		return '-', Hyphen
	case among("–‒"):
		return '–', Dash
	case among("—―⸺⸻─"):
		return '—', Dash
	case among("〇零一二三四五六七八九十百千万萬亿億两兩"):
		return r, HanDigit
	case among("ーｰ"):
		return 'ー', Katakana
	case unicode.IsDigit(r):
		return '0', Digit
	case unicode.Is(pictographs, r):
		return '☺', Emoji
	}
	if r >= utf8.RuneSelf {
		normalise := unicode.NFKC
		if unicode.IsNumber(r) { // an exponent is no digit of the number before it
			normalise = unicode.NFC
		}
		if plain := []rune(normalise(string(r))); len(plain) == 1 && plain[0] != r {
			if folded, shape := fold(plain[0]); shape != Space {
				return folded, shape
			}
		}
	}
	if unicode.IsLetter(r) || unicode.IsMark(r) {
		return unicode.ToLower(r), letterShape(r)
	}
	return r, markShape(r)
}

func letterShape(r rune) Shape {
	switch {
	case unicode.IsLower(r):
		return Lower
	case unicode.IsUpper(r) || unicode.IsTitle(r):
		return Upper
	case unicode.Is(unicode.Han, r):
		return Han
	case unicode.Is(unicode.Hiragana, r):
		return Hiragana
	case unicode.Is(unicode.Katakana, r):
		return Katakana
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return Syllable
	}
	return Caseless
}

func markShape(r rune) Shape {
	switch {
	case r == '.':
		return Stop
	case r == ',' || r == '、' || r == '،':
		return Comma
	case r == ':' || r == ';':
		return Colon
	case unicode.Is(unicode.Sentence_Terminal, r):
		return Exclamation
	case unicode.Is(unicode.Ps, r) || r == '¿' || r == '¡':
		return OpeningBracket
	case unicode.Is(unicode.Pe, r):
		return ClosingBracket
	case unicode.Is(unicode.Sc, r):
		return Currency
	}
	return Symbol
}

func ranges(bounds ...uint32) *unicode.RangeTable {
	var table unicode.RangeTable
	for i := 0; i < len(bounds); i += 2 {
		if lo, hi := bounds[i], bounds[i+1]; hi <= 0xffff {
			table.R16 = append(table.R16, unicode.Range16{Lo: uint16(lo), Hi: uint16(hi), Stride: 1})
		} else {
			table.R32 = append(table.R32, unicode.Range32{Lo: lo, Hi: hi, Stride: 1})
		}
	}
	return &table
}

// Properties that package unicode lacks, as pairs of a first and a last rune. The last three
// are classes of grapheme clusters, which a test compares with those of package uniseg.
var (
	pictographs = ranges(0x231a, 0x231b, 0x23e9, 0x23fa, 0x2600, 0x2767, 0x2795, 0x2797, 0x2b05, 0x2b55, 0x1f000, 0x1faff)
	extenders   = ranges(0xe33, 0xe33, 0xeb3, 0xeb3, 0xff9e, 0xff9f, 0x1f3fb, 0x1f3ff, 0xe0020, 0xe007f)
	jamo        = ranges(0x1100, 0x11ff, 0xa960, 0xa97f, 0xd7b0, 0xd7ff)
	prepended   = ranges(0x600, 0x605, 0x6dd, 0x6dd, 0x70f, 0x70f, 0x890, 0x891, 0x8e2, 0x8e2, 0xd4e, 0xd4e,
		0x110bd, 0x110bd, 0x110cd, 0x110cd, 0x111c2, 0x111c3, 0x1193f, 0x1193f, 0x11941, 0x11941,
		0x11a3a, 0x11a3a, 0x11a84, 0x11a89, 0x11d46, 0x11d46, 0x11f02, 0x11f02)
)
