package langid

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A vocabulary counts the words of a class.
type vocabulary struct {
	code, script string
	counts       map[string]float64
	lowerCase    map[string]bool // words that were seen without a capital, and so are not only names
	total        float64
}

// find returns the vocabulary of a language in the Latin script, or nil.
func find(vocabularies []*vocabulary, code string) *vocabulary {
	for _, v := range vocabularies {
		if v.code == code && v.script == "Latin" {
			return v
		}
	}
	return nil
}

func countWords(corpus Corpus) *vocabulary {
	const (
		capitalisedWeight = 0.3 // names say little about a language
		carelessWeight    = 0.08
	)
	v := &vocabulary{code: corpus.Code, counts: map[string]float64{}, lowerCase: map[string]bool{}}
	written := map[string]float64{}
	for _, text := range corpus.Text {
		for w := range words(text) {
			written[w.text]++
		}
	}
	lower, capitalised, initials := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for text, count := range written {
		letters := appendFolded(nil, text)
		if len(letters) == 0 {
			continue
		}
		initials[string(letters[0])] += count
		if first, _ := utf8.DecodeRuneInString(text); unicode.IsUpper(first) {
			capitalised[string(letters)] += count
		} else {
			lower[string(letters)] += count
		}
	}
	v.script = scriptOf(highestFirst(initials)[0])
	spellings := slices.Concat(slices.Collect(maps.Keys(lower)), slices.Collect(maps.Keys(capitalised)))
	slices.Sort(spellings)
	for _, spelling := range slices.Compact(spellings) {
		if !v.isInScript(spelling) {
			continue
		}
		count := lower[spelling] + capitalisedWeight*capitalised[spelling]
		isWord := lower[spelling] > capitalised[spelling]/10
		v.add(spelling, count, isWord)
		if careless := withoutDiacritics(spelling); careless != spelling && careless != "" {
			v.add(careless, carelessWeight*count, isWord)
		}
	}
	return v
}

func (v *vocabulary) add(spelling string, count float64, lowerCase bool) {
	v.counts[spelling] += count
	v.total += count
	v.lowerCase[spelling] = v.lowerCase[spelling] || lowerCase
}

// scriptOf names the script of a word's first letter. Kana counts as Han.
func scriptOf(spelling string) string {
	r, _ := utf8.DecodeRuneInString(spelling)
	if kindOf(r) == hanOrKana {
		return "Han"
	}
	for name, letters := range unicode.Scripts {
		if unicode.Is(letters, r) {
			return name
		}
	}
	return "Common"
}

func (v *vocabulary) isInScript(spelling string) bool {
	r, _ := utf8.DecodeRuneInString(spelling)
	return unicode.Is(unicode.Scripts[v.script], r) || v.script == "Han" && kindOf(r) == hanOrKana
}

var plainLetters = strings.NewReplacer("ı", "i", "ł", "l", "đ", "d", "ø", "o", "æ", "ae", "ß", "ss", "ё", "е", "ی", "ي", "ک", "ك")

// withoutDiacritics spells a word as it is typed on another language's keyboard.
func withoutDiacritics(spelling string) string {
	first, _ := utf8.DecodeRuneInString(spelling)
	if unicode.In(first, unicode.Latin, unicode.Greek) {
		spelling = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, unicode.NFD(spelling))
	}
	return plainLetters.Replace(spelling)
}

// dropQuotedEnglish removes the words of English titles and quotations, which are
// far rarer in the language than in English.
func (v *vocabulary) dropQuotedEnglish(english *vocabulary) {
	const timesRarer = 20
	for spelling, count := range v.counts {
		if timesRarer*count/v.total < english.counts[spelling]/english.total && len(spelling) > 2 {
			delete(v.counts, spelling)
		}
	}
}

// shareCommonWords gives Croatian and Serbian the same count for every word that does
// not tell them apart. They have most words in common, and would otherwise be told by
// the topics of their texts.
func shareCommonWords(croatian, serbian *vocabulary) {
	const timesCommoner, leastCount = 8, 14
	total := min(croatian.total, serbian.total)
	scaled := func(v *vocabulary, spelling string) float64 { return v.counts[spelling] * total / v.total }
	differs := map[string]bool{}
	ekavian := strings.NewReplacer("ije", "e", "je", "e")
	for spelling := range croatian.counts {
		// Where Croatian has "vrijeme" and "mjesto", Serbian has "vreme" and "mesto".
		counterpart := ekavian.Replace(spelling)
		if scaled(serbian, counterpart) > scaled(croatian, counterpart) && scaled(croatian, spelling) > scaled(serbian, spelling) {
			differs[spelling], differs[counterpart] = true, true
		}
	}
	inCroatian, inSerbian := map[string]float64{}, map[string]float64{}
	for _, v := range []*vocabulary{croatian, serbian} {
		for spelling := range v.counts {
			hr, sr := scaled(croatian, spelling), scaled(serbian, spelling)
			if !differs[spelling] && max(hr, sr) < leastCount+timesCommoner*min(hr, sr) {
				hr, sr = (hr+sr)/2, (hr+sr)/2
			}
			inCroatian[spelling], inSerbian[spelling] = hr, sr
			croatian.lowerCase[spelling] = croatian.lowerCase[spelling] || serbian.lowerCase[spelling]
		}
	}
	isAbsent := func(_ string, count float64) bool { return count == 0 }
	maps.DeleteFunc(inCroatian, isAbsent)
	maps.DeleteFunc(inSerbian, isAbsent)
	croatian.counts, croatian.total = inCroatian, total
	serbian.counts, serbian.total, serbian.lowerCase = inSerbian, total, croatian.lowerCase
}

// pool returns the words of all the languages of a script, with an equal share for each.
func pool(vocabularies []*vocabulary, script string) *vocabulary {
	const wordsEach = 10_000
	pooled := &vocabulary{code: Unknown, script: script, counts: map[string]float64{}, lowerCase: map[string]bool{}}
	for _, v := range vocabularies {
		if v.script != script {
			continue
		}
		for _, spelling := range highestFirst(v.counts) {
			pooled.add(spelling, v.counts[spelling]*wordsEach/v.total, false)
		}
	}
	return pooled
}
