package lemma

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// asLemma returns a form as it stands when it is its own lemma. It keeps what the
// writer chose, such as a curly apostrophe, and loses what would only split counts:
// ligatures, stress marks, soft hyphens and the like.
func (l *Lemmatiser) asLemma(form string) string {
	return l.folds.Apply(strings.Map(dropInvisible, strings.TrimSpace(form)))
}

// dropInvisible keeps the joiners and tags, which are part of the spelling of Persian
// words and of emoji.
func dropInvisible(r rune) rune {
	const nonJoiner, joiner, firstTag = 0x200c, 0x200d, 0xe0000
	if r >= utf8.RuneSelf && r < firstTag && r != nonJoiner && r != joiner && unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}

// withNonJoiners puts back the zero-width non-joiners that a Persian form has inside the
// stem that it shares with its lemma. spelling.Plain drops them.
func withNonJoiners(lemma, form string) string {
	const nonJoiner = "\u200c"
	part, rest, found := strings.Cut(form, nonJoiner)
	after, shared := strings.CutPrefix(lemma, part)
	if !found || !shared || part == "" || sharedStart(after, rest) == 0 {
		return lemma
	}
	return part + nonJoiner + withNonJoiners(after, rest)
}

// A variant is another spelling of a letter or two.
type variant struct{ typed, meant string }

// variantsOfAll are tried in any language that has the letter.
var variantsOfAll = []variant{{"ss", "ß"}, {"е", "ё"}, {"ё", "е"}}

// diacritics has each small Latin or Greek letter with a diacritic, and its bare letter.
var diacritics = sync.OnceValue(func() (variants []variant) {
	for _, block := range [][2]rune{{'à', 'ț'}, {'ΐ', 'ώ'}, {'ạ', 'ỹ'}} {
		for r := block[0]; r <= block[1]; r++ {
			if bare := spelling.WithoutDiacritics(string(r)); unicode.IsLower(r) && bare != string(r) {
				variants = append(variants, variant{bare, string(r)})
			}
		}
	}
	return variants
})

// A respeller looks for the word that was meant by a form that the model does not know:
// "până" for "pana", or "weiß" for "weiss".
type respeller struct {
	restoresDiacritics bool               // the language is often written without
	variants           map[rune][]variant // those of the language, by their first letter
	typed              []byte             // the form in lower case
	respelled          []byte
	tries              int // that are left
}

// These bound the search.
const (
	mostRespelledLetters = 3
	mostRespellings      = 100
)

func (l *Lemmatiser) variantsOfLanguage() map[rune][]variant {
	all := variantsOfAll
	if l.restoresDiacritics {
		all = slices.Concat(all, diacritics())
	}
	variants := map[rune][]variant{}
	for _, v := range all {
		typed, _ := utf8.DecodeRuneInString(v.typed)
		if meant, _ := utf8.DecodeRuneInString(v.meant); l.knowsLetter(meant) {
			variants[typed] = append(variants[typed], v)
		}
	}
	return variants
}

// respell looks for the spelling nearest to the query's that the tables have with its
// pos. If there is one it becomes the query, and otherwise the query must be set again before any use.
func (l *Lemmatiser) respell(w *conllu.Word) bool {
	if l.variants == nil {
		l.variants = l.variantsOfLanguage()
	}
	if len(l.variants) == 0 {
		return false
	}
	l.typed = append(l.typed[:0], l.lower...)
	l.tries = mostRespellings
	for letters := 1; letters <= mostRespelledLetters; letters++ {
		l.respelled = l.respelled[:0]
		if l.respellRest(nocopy.String(l.typed), letters) {
			// The new spelling is in lower case, and gets the form's capitals back.
			casingByShape := [...]casing{capitalised: titleCase, capitalisedFirst: titleCase, allCapitals: upperCase, mixedCapitals: lowerCase}
			form := string(l.appendLemma(nil, l.lower, l.lower, script{}, casingByShape[l.shape]))
			l.setQuery(form, w, l.shape == capitalisedFirst)
			return true
		}
	}
	return false
}

// respellRest tries each way to append rest to l.respelled with so many letters changed.
func (l *Lemmatiser) respellRest(rest string, letters int) bool {
	start := len(l.respelled)
	if letters == 0 {
		l.tries--
		l.respelled = append(l.respelled, rest...)
		l.lower = nocopy.String(l.respelled)
		_, known := l.editInTables()
		return known
	}
	for i, r := range rest {
		for _, v := range l.variants[r] {
			after, ok := strings.CutPrefix(rest[i:], v.typed)
			if !ok || l.tries == 0 {
				continue
			}
			l.respelled = append(append(l.respelled[:start], rest[:i]...), v.meant...)
			if l.respellRest(after, letters-1) {
				return true
			}
		}
	}
	return false
}
