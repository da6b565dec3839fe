package spelling

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

const (
	grave, acute = '\u0300', '\u0301'
	tatweel      = 'ـ'

	saraAa, saraAm, saraE, saraAe = 'า', 'ำ', 'เ', 'แ'
	nikhahit                      = '\u0e4d'

	devanagariNukta, candrabindu, anusvara = '\u093c', '\u0901', '\u0902'
)

// foldsOf returns the folds that might change a word with a rune in it.
func foldsOf(r rune) Folds {
	var needed Folds
	switch {
	case 'Ѐ' <= r && r <= 'џ':
		needed = serbianLatin
		if r == 'ё' || r == 'Ё' || r == 'ѐ' || r == 'ѝ' || r == 'Ѐ' || r == 'Ѝ' {
			needed |= yo | stressMarks
		}
	case 0x300 <= r && r <= 0x36f: // a decomposed letter may be anything
		needed = allFolds&^generalFolds | stressMarks
	case r == 'ß' || r == 'ẞ':
		needed = sharpS
	case 'Ş' <= r && r <= 'ţ' || 'Ș' <= r && r <= 'ș':
		needed = commaBelow | cedilla
	case 'À' <= r && r < 0x300 || 'Ạ' <= r && r <= 'ỹ':
		needed = tonePlacement
	case isHebrewPoint(r):
		needed = hebrewPoints
	case isArabicMark(r) || r == tatweel:
		needed = arabicMarks
	case r == 'ی' || r == 'ک':
		needed = arabicLetters
	case r == 'ي' || r == 'ك' || r == 'ى':
		needed = persianLetters
	case digitValue(r) >= 0:
		needed = digits
	case r == devanagariNukta || r == candrabindu || '\u0958' <= r && r <= '\u095f':
		needed = nukta
	case r == nikhahit:
		needed = thaiVowels
	case isLigature(r):
		needed = ligatures
	}
	return needed
}

func isHebrewPoint(r rune) bool { return 0x591 <= r && r <= 0x5c7 && unicode.Is(unicode.Mn, r) }

func isArabicMark(r rune) bool { return 0x64b <= r && r <= 0x652 || r == 0x670 }

// isLigature reports Unicode's blocks of presentation forms, and half-width kana.
func isLigature(r rune) bool {
	return 0xfb00 <= r && r <= 0xfdef || 0xfe80 <= r && r <= 0xfefc || 'ｦ' <= r && r <= 'ﾟ'
}

// digitValue is -1 unless r is an Arabic, Persian or Devanagari digit.
func digitValue(r rune) rune {
	for _, zero := range [...]rune{'٠', '۰', '०'} {
		if zero <= r && r <= zero+9 {
			return r - zero
		}
	}
	return -1
}

// foldWord folds the letters of one word. A word that is not after white space is
// part of something longer, such as an address.
func (f Folds) foldWord(word []letter, afterSpace bool) {
	f.foldLookAlikes(word, afterSpace)
	for i := range word {
		l := &word[i]
		if folded := f.foldLetter(l.text); folded != "" || i > 0 {
			l.text = folded
		}
	}
	if f&serbianLatin != 0 {
		transliterate(word)
	}
	if f&thaiVowels != 0 {
		composeThaiVowels(word)
	}
	if f&tonePlacement != 0 {
		moveTone(word)
	}
}

// foldLetter applies the folds that need no context.
func (f Folds) foldLetter(text string) string {
	base, _ := utf8.DecodeRuneInString(text)
	if f&ligatures != 0 && isLigature(base) {
		// A few presentation forms are a mark on a space, or on nothing.
		if plain := unicode.NFKC(text); strings.IndexFunc(plain, unicode.IsLetter) == 0 {
			text = plain
		}
	}
	if f&sharpS != 0 && (base == 'ß' || base == 'ẞ') {
		return strings.NewReplacer("ß", "ss", "ẞ", "SS").Replace(text)
	}
	isStressable := f&stressMarks != 0 && strings.ContainsRune("аеёиоуыэюяієїѐѝ", unicode.ToLower(base))
	return strings.Map(func(r rune) rune {
		switch {
		case isStressable && (r == acute || r == grave), f&hebrewPoints != 0 && isHebrewPoint(r),
			f&arabicMarks != 0 && (isArabicMark(r) || r == tatweel), f&nukta != 0 && r == devanagariNukta:
			return -1
		case f&digits != 0 && digitValue(r) >= 0:
			return '0' + digitValue(r)
		}
		if s, found := substitutions[r]; found && f&s.fold != 0 {
			return s.to
		}
		return r
	}, text)
}

// substitutions are the folds of one rune to another.
var substitutions = map[rune]struct {
	fold Folds
	to   rune
}{
	'ѐ': {stressMarks, 'е'}, 'Ѐ': {stressMarks, 'Е'}, 'ѝ': {stressMarks, 'и'}, 'Ѝ': {stressMarks, 'И'},
	'ё': {yo, 'е'}, 'Ё': {yo, 'Е'},
	'ş': {commaBelow, 'ș'}, 'Ş': {commaBelow, 'Ș'}, 'ţ': {commaBelow, 'ț'}, 'Ţ': {commaBelow, 'Ț'},
	'ș': {cedilla, 'ş'}, 'Ș': {cedilla, 'Ş'},
	'ی': {arabicLetters, 'ي'}, 'ک': {arabicLetters, 'ك'},
	'ي': {persianLetters, 'ی'}, 'ى': {persianLetters, 'ی'}, 'ك': {persianLetters, 'ک'},
	candrabindu: {nukta, anusvara},
}

// composeThaiVowels reads nikhahit and sara aa as sara am, even with a tone mark between
// them, and sara e twice as sara ae.
func composeThaiVowels(word []letter) {
	for i := 1; i < len(word); i++ {
		previous, l := &word[i-1], &word[i]
		switch {
		case l.text == string(saraAa) && strings.ContainsRune(previous.text, nikhahit):
			previous.text, l.text = strings.Replace(previous.text, string(nikhahit), "", 1)+string(saraAm), ""
		case l.text == string(saraE) && previous.text == string(saraE):
			previous.text, l.text = string(saraAe), ""
		}
	}
}

// mayEndWithTone is a quick test of what moveTone needs: a word that ends with a mark, or
// with o or u and then a letter beyond ASCII.
func mayEndWithTone(word string) bool {
	last, size := utf8.DecodeLastRuneInString(word)
	return isMark(last) || 1 < size && size < len(word) && strings.IndexByte("ouOU", word[len(word)-size-1]) >= 0
}

// moveTone puts the tone mark of a Vietnamese syllable that ends in oa, oe or uy on the
// first of the two vowels. In "quý" the u is part of the consonant, and takes none.
func moveTone(word []letter) {
	const toneMarks = "\u0300\u0301\u0303\u0309\u0323"
	n := len(word)
	if n < 2 || n > 2 && unicode.ToLower(word[n-3].base()) == 'q' {
		return
	}
	first, second := &word[n-2], &word[n-1]
	parts := []rune(unicode.NFD(second.text))
	if len(parts) != 2 || !strings.ContainsRune(toneMarks, parts[1]) {
		return
	}
	if pair := unicode.Lower(first.text + string(parts[0])); pair == "oa" || pair == "oe" || pair == "uy" {
		first.text, second.text = unicode.NFC(first.text+string(parts[1])), string(parts[0])
	}
}

// strokedLetters have a diacritic that Unicode does not decompose, or lack a dot.
var strokedLetters = strings.NewReplacer("đ", "d", "Đ", "D", "ł", "l", "Ł", "L", "ı", "i")

// WithoutDiacritics returns a word as it is typed in haste: "până" as "pana", "και" for
// "καί", and an Arabic alif without its hamza.
func WithoutDiacritics(word string) string {
	if IsASCII(word) {
		return word
	}
	var base rune
	bare := strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			base = r
		} else if scriptOf(base)&(latin|greek) != 0 || base == 'ا' {
			return -1
		}
		return r
	}, unicode.NFD(word))
	return strokedLetters.Replace(unicode.NFC(bare))
}
