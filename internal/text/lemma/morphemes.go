package lemma

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// morphemeMark joins the morphemes of a lemma, and their XPOS, in Korean.
const morphemeMark = "+"

// describeMorphemes pairs a lemma's morphemes with their tags, from the end, and returns the first.
func (l *Lemmatiser) describeMorphemes(lemma string, marks int) string {
	l.add(kind(21, uint64(marks)), uint64(strings.Count(l.xpos, morphemeMark)))
	for xpos := l.xpos; ; {
		i, j := strings.LastIndex(lemma, morphemeMark), strings.LastIndex(xpos, morphemeMark)
		if i < 0 {
			l.add(kind(22, hash(tail(lemma, 1))), hash(xpos))
			return lemma
		}
		l.add(kind(23, hash(lemma[i:])), hash(xpos[j+1:]))
		lemma, xpos = lemma[:i], xpos[:max(j, 0)]
	}
}

// divideStem cuts the lemma's first morpheme until there are as many as XPOS
// has, which no rule about endings can do for a new compound. It cuts off the
// last part each time, where the script changes or the parts are known.
func (l *Lemmatiser) divideStem() {
	for range strings.Count(l.xpos, morphemeMark) - strings.Count(nocopy.String(l.lemma), morphemeMark) {
		stem, _, _ := strings.Cut(nocopy.String(l.lemma), morphemeMark)
		best, highest, last := 0, 0, rune(0)
		for i, r := range stem {
			if i > 0 && (unicode.Is(unicode.Lo, r) || unicode.Is(unicode.Lo, last)) {
				score := 8*int(one(unicode.Is(unicode.Lo, r) != unicode.Is(unicode.Lo, last))) + l.likeMorpheme(stem[:i]) + l.likeMorpheme(stem[i:])
				if score >= highest {
					best, highest = i, score
				}
			}
			last = r
		}
		if best == 0 {
			return
		}
		l.lemma = slices.Insert(l.lemma, best, morphemeMark[0])
	}
}

// likeMorpheme is higher for a likelier one. Nearly any one syllable is known.
func (l *Lemmatiser) likeMorpheme(text string) int {
	length, known := utf8.RuneCountInString(text), int(one(l.standing(text) > 0))
	if length == 1 {
		return known
	}
	return 3*known + int(one(length == 2))
}

// leadsTo reports whether a candidate is the lemma, or would be once its stem is divided.
func leadsTo(candidate, lemma string) bool {
	missing := strings.Count(lemma, morphemeMark) - strings.Count(candidate, morphemeMark)
	if missing > 0 {
		lemma = strings.Replace(lemma, morphemeMark, "", missing)
	}
	return candidate == lemma
}
