package spelling

import (
	"fmt"
	"iter"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Folds is a set of ways to read a variant spelling as the one that a model knows.
// A model holds its own set, by name.
type Folds uint32

// The folds. Saved models depend on what each does, so a change needs a new name.
const (
	ligatures       Folds = 1 << iota // ligatures, Arabic presentation forms and half-width kana
	stressMarks                       // accents on Cyrillic vowels are dropped
	hebrewPoints                      // vowel points and cantillation are dropped
	arabicMarks                       // vowel marks and tatweel are dropped
	thaiVowels                        // vowels that were typed in two parts
	latinLookAlikes                   // Cyrillic and Greek letters in a Latin word

	cyrillicLookAlikes // Latin letters in a Cyrillic word, or alone
	greekLookAlikes    // Latin letters in a Greek word
	serbianLatin       // Serbian Cyrillic is transliterated
	commaBelow         // ş and ţ are read as ș and ț
	cedilla            // ș is read as ş
	arabicLetters      // Persian yeh and kaf are read as Arabic ones
	persianLetters     // the reverse
	tonePlacement      // Vietnamese "hoà" is read as "hòa"
	yo                 // ё is read as е
	sharpS             // ß is read as ss
	nukta              // Devanagari nukta is dropped, and candrabindu read as anusvara
	digits             // Arabic and Devanagari digits are read as ASCII ones

	allFolds = digits<<1 - 1
	// generalFolds suit nearly any language.
	generalFolds = ligatures | stressMarks | hebrewPoints | arabicMarks | thaiVowels | latinLookAlikes
	// mergingFolds lose a difference that careful writers make.
	mergingFolds = yo | sharpS | nukta | digits
)

// foldNames are in the order of the bits.
var foldNames = strings.Fields(`ligatures stress-marks hebrew-points arabic-marks thai-vowels latin-look-alikes
	cyrillic-look-alikes greek-look-alikes serbian-latin comma-below cedilla arabic-letters persian-letters
	tone-placement yo sharp-s nukta digits`)

// each yields the single folds of a set, with their names.
func (f Folds) each() iter.Seq2[Folds, string] {
	return func(yield func(Folds, string) bool) {
		for i, name := range foldNames {
			if fold := Folds(1) << i; f&fold != 0 && !yield(fold, name) {
				return
			}
		}
	}
}

// MarshalText writes the names of the folds, with spaces between.
func (f Folds) MarshalText() ([]byte, error) {
	var names []string
	for _, name := range f.each() {
		names = append(names, name)
	}
	return []byte(strings.Join(names, " ")), nil
}

// UnmarshalText reads what MarshalText writes.
func (f *Folds) UnmarshalText(text []byte) error {
	*f = 0
	for name := range strings.FieldsSeq(string(text)) {
		fold := foldNamed(name)
		if fold == 0 {
			return fmt.Errorf("the spelling fold %.40q: the file is from a later release", name)
		}
		*f |= fold
	}
	return nil
}

// foldNamed returns 0 for an unknown name.
func foldNamed(name string) Folds {
	for fold, known := range allFolds.each() {
		if known == name {
			return fold
		}
	}
	return 0
}

// ForLemmas leaves out the folds that merge two right spellings, such as ß and ss.
func (f Folds) ForLemmas() Folds { return f &^ mergingFolds }

// An Edit says that the bytes of a text from Start to End are read as Text.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns a form in the model's spelling. Case is kept.
func (f Folds) Apply(form string) string {
	var few [4]Edit
	edits := f.AppendEdits(few[:0], form)
	if len(edits) == 0 {
		return form
	}
	var folded strings.Builder
	at := 0
	for _, e := range edits {
		folded.WriteString(form[at:e.Start])
		folded.WriteString(e.Text)
		at = e.End
	}
	folded.WriteString(form[at:])
	return folded.String()
}

// AppendEdits appends the edits that fold a text, in order. Each replaces one letter
// with its marks. A letter is deleted only after another, so no word vanishes.
func (f Folds) AppendEdits(edits []Edit, text string) []Edit {
	if f == 0 {
		return edits
	}
	foldsASCII := f&(cyrillicLookAlikes|greekLookAlikes) != 0
	for start := 0; start < len(text); {
		if !foldsASCII {
			start = skipASCIIWords(text, start)
		}
		end, needed := scanWord(text, start)
		if needed&f != 0 {
			edits = f.appendWordEdits(edits, text, start, end)
		}
		start = end
	}
	return edits
}

// skipASCIIWords returns the start of the next word that is not all ASCII, or the text's end.
func skipASCIIWords(text string, from int) int {
	at := from
	for at < len(text) && text[at] < utf8.RuneSelf {
		at++
	}
	for at > from && at < len(text) && isWordPart(rune(text[at-1])) {
		at--
	}
	return at
}

// longestWord, in runes, is how much of a run of letters is folded at a time.
const longestWord = 64

// scanWord finds the end of the run of letters at start, or of one other character,
// and the folds that might change it. It spares most words any further work.
func scanWord(text string, start int) (end int, needed Folds) {
	var scripts script
	var previous rune
	runes := 0
	for end = start; end < len(text); runes++ {
		r, size := utf8.DecodeRuneInString(text[end:])
		facts := factsOf(r)
		if runes == 0 && (facts == 0 || r == softHyphen) {
			return end + size, 0
		}
		if facts == 0 || runes >= longestWord && canStartPiece(r) || runes == 2*longestWord {
			break
		}
		scripts |= script(facts >> scriptShift)
		needed |= Folds(facts) & allFolds
		if r == saraE && previous == saraE {
			needed |= thaiVowels
		}
		previous = r
		end += size
	}
	if scripts&latin != 0 && (scripts != latin || runes == 1) {
		needed |= latinLookAlikes | cyrillicLookAlikes | greekLookAlikes
	}
	if needed&tonePlacement != 0 && !mayEndWithTone(text[start:end]) {
		needed &^= tonePlacement
	}
	return end, needed
}

// runeFacts are 0 for a rune that is no part of a word. Otherwise they hold foldsOf, and
// above that a bit that is always set and the rune's script.
type runeFacts uint32

const (
	inWord      runeFacts = 1 << 27
	scriptShift           = 28
)

// knownFacts is a cache that is filled as runes are met. It holds their complements, so
// that 0 means not yet known.
var knownFacts [0x10000]atomic.Uint32

func factsOf(r rune) runeFacts {
	if int(r) >= len(knownFacts) {
		return findFacts(r)
	}
	complement := knownFacts[r].Load()
	if complement == 0 {
		complement = ^uint32(findFacts(r))
		knownFacts[r].Store(complement)
	}
	return runeFacts(^complement)
}

func findFacts(r rune) runeFacts {
	if !isWordPart(r) {
		return 0
	}
	return inWord | runeFacts(scriptOf(r))<<scriptShift | runeFacts(foldsOf(r))
}

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return r == softHyphen || unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsDigit(r)
}

const softHyphen = '\u00ad'

// canStartPiece reports a rune before which a long run may be cut without parting
// what a fold would put together.
func canStartPiece(r rune) bool { return !isMark(r) && r != saraAa && r != saraE }

// isMark includes the voicing marks of half-width kana, which Unicode counts as letters.
func isMark(r rune) bool {
	return r >= 0x300 && (unicode.IsMark(r) || r == 'ﾞ' || r == 'ﾟ')
}

// A letter is a base character with its marks.
type letter struct {
	start, end int
	text       string // in NFC, and folded so far
}

func (l *letter) base() rune {
	r, _ := utf8.DecodeRuneInString(l.text)
	return r
}

func (f Folds) appendWordEdits(edits []Edit, text string, start, end int) []Edit {
	letters := make([]letter, 0, 24)
	for i, r := range text[start:end] {
		if len(letters) == 0 || !isMark(r) {
			letters = append(letters, letter{start: start + i})
		}
		letters[len(letters)-1].end = start + i + utf8.RuneLen(r)
	}
	for i := range letters {
		l := &letters[i]
		l.text = text[l.start:l.end]
		if first, size := utf8.DecodeRuneInString(l.text); size < len(l.text) || !isSettledLetter(first) {
			l.text = unicode.NFC(l.text)
		}
	}
	f.foldWord(letters, start == 0 || text[start-1] <= ' ')
	for _, l := range letters {
		if l.text != text[l.start:l.end] {
			edits = append(edits, Edit{l.start, l.end, l.text})
		}
	}
	return edits
}
