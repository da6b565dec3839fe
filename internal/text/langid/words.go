package langid

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A word is a run of letters. Scripts that are written without spaces are cut into
// pieces of about a word's length.
type word struct {
	text        string
	hash        hash // of its letters as they stand, but for the case of ASCII
	latin       bool
	capitalised bool
	quoted      bool
}

// A characterKind is what a character means to the search for words.
type characterKind uint8

const (
	punctuation characterKind = iota
	space
	codeSign // makes code or an address of the Latin letters that it touches
	doubleQuote
	singleQuote
	mark // belongs to the letter before it
	latinLetter
	otherLetter
	hanOrKana
	unspacedLetter // of Thai and its neighbours
)

// pieceLetters is the most letters that a word may have, by their kind.
var pieceLetters = [...]int{latinLetter: 32, otherLetter: 32, hanOrKana: 2, unspacedLetter: 4}

var asciiKinds = func() (kinds [utf8.RuneSelf]characterKind) {
	for c := range rune(utf8.RuneSelf) {
		switch {
		case unicode.IsLetter(c):
			kinds[c] = latinLetter
		case c <= ' ':
			kinds[c] = space
		case strings.ContainsRune(`0123456789#$%&/<=>@\_{}`, c):
			kinds[c] = codeSign
		}
	}
	kinds['"'], kinds['\''] = doubleQuote, singleQuote
	return kinds
}()

func kindOf(r rune) characterKind {
	switch {
	case r < utf8.RuneSelf:
		return asciiKinds[r]
	// The commonest letters are spared the search of Unicode's tables.
	case 'ø' <= r && r <= 'ɏ':
		return latinLetter
	case 'Ѐ' <= r && r <= 'ҁ', '가' <= r && r <= '힣':
		return otherLetter
	case '一' <= r && r <= '鿿':
		return hanOrKana
	case r == '‘', r == '’', r == 'ʼ', r == 'ʻ':
		return singleQuote
	case unicode.IsLetter(r):
		return kindOfLetter(r)
	case quoteStyle(r) != 0:
		return doubleQuote
	case unicode.IsSpace(r):
		return space
	case unicode.In(r, unicode.M, unicode.Cf):
		return mark
	}
	return punctuation
}

// quoteStyle returns a bit for each style of double quotation mark, and 0 for any other
// character. Languages differ in which mark of a style opens a quotation.
func quoteStyle(r rune) uint8 {
	for i, marks := range [...]string{`"`, "“”„", "«»", "「」", "『』"} {
		if strings.ContainsRune(marks, r) {
			return 1 << i
		}
	}
	return 0
}

func kindOfLetter(r rune) characterKind {
	switch {
	case unicode.Is(unicode.Latin, r):
		return latinLetter
	case r < 'ก': // no earlier script is written without spaces
		return otherLetter
	case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han), r == 'ー', r == 'ｰ':
		return hanOrKana
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspacedLetter
	case unicode.Is(unicode.Common, r): // such as the bold letters of mathematics
		return latinLetter
	}
	return otherLetter
}

// words yields the words of a text that can tell its language. It leaves out
// addresses, hashtags, markup and identifiers.
func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		var inCode, inSingleQuotes bool
		var openQuotes uint8
		previous := space
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			kind := kindOf(r)
			switch kind {
			case punctuation, mark:
			case space:
				inCode = false
			case codeSign:
				inCode = r != '>' // text follows a tag
			case doubleQuote:
				openQuotes ^= quoteStyle(r)
			case singleQuote:
				next, _ := utf8.DecodeRuneInString(text[at+size:])
				if previous == space || !unicode.IsLetter(next) { // and so not an apostrophe
					inSingleQuotes = previous == space && unicode.IsLetter(next)
				}
			default:
				w, camelCase := firstWord(text[at:], kind)
				size = len(w.text)
				w.capitalised = unicode.IsUpper(r)
				w.quoted = openQuotes != 0 || inSingleQuotes
				inCode = w.latin && (inCode || camelCase || continuesAsCode(text[at+size:]))
				if !inCode && !yield(w) {
					return
				}
			}
			previous = kind
			at += size
		}
	}
}

// firstWord returns the word that starts a text, whose letters are of one kind.
func firstWord(text string, kind characterKind) (w word, camelCase bool) {
	const lowerCaseBit = 'a' - 'A'
	w = word{hash: emptyHash, latin: kind == latinLetter}
	end, letters, afterLowerCase := 0, 0, false
	for end < len(text) {
		r, size := rune(text[end]), 1
		if r < utf8.RuneSelf {
			if asciiKinds[r] != kind || letters == pieceLetters[kind] {
				break
			}
			lowerCase := r&lowerCaseBit != 0
			camelCase = camelCase || afterLowerCase && !lowerCase
			afterLowerCase = lowerCase
			r |= lowerCaseBit
			letters++
		} else {
			r, size = utf8.DecodeRuneInString(text[end:])
			next := kindOf(r)
			if next != mark && (next != kind || letters == pieceLetters[kind]) {
				break
			}
			if next != mark {
				letters++
			}
		}
		w.hash = w.hash.with(r)
		end += size
	}
	w.text = text[:end]
	return w, camelCase
}

// continuesAsCode looks at what follows a word, as in "user_name", "example.org",
// "https://" or "print(x)".
func continuesAsCode(rest string) bool {
	if len(rest) < 2 || rest[0] >= utf8.RuneSelf {
		return false
	}
	switch rest[0] {
	case '.':
		return 'a' <= rest[1] && rest[1] <= 'z'
	case ':':
		return rest[1] == '/' || rest[1] == ':'
	case '(', '[':
		return true
	case '<', '&': // a tag or a character reference may follow any word
		return false
	}
	return asciiKinds[rest[0]] == codeSign
}

// mostLetters bounds a folded word, however many marks it has.
const mostLetters = 48

// appendFolded appends a word's letters in the one spelling that is counted and
// scored: in lower case and NFKC, without the marks that writers may leave out, and
// with no letter more than twice in a row.
func appendFolded(letters []rune, text string) []rune {
	for _, r := range unicode.NFKC(text) {
		r = unicode.ToLower(r)
		switch {
		case r < utf8.RuneSelf:
		case r == 'ς':
			r = 'σ'
		case r == 'ș':
			r = 'ş'
		case r == 'ț':
			r = 'ţ'
		case isOptional(r):
			continue
		}
		n := len(letters)
		if n < mostLetters && (n < 2 || r != letters[n-1] || r != letters[n-2]) {
			letters = append(letters, r)
		}
	}
	return letters
}

// isOptional is true of stress marks, the vowel points of Hebrew and Arabic, and
// invisible characters.
func isOptional(r rune) bool {
	const acute, tatweel, hebrewStart, arabicEnd = 0x301, 0x640, 0x590, 0x6ff
	return r == acute || r == tatweel || hebrewStart <= r && r <= arabicEnd && unicode.Is(unicode.Mn, r) || unicode.Is(unicode.Cf, r)
}
