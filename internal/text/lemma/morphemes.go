package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// morphemeMark joins the morphemes of a lemma, and their XPOS, in Korean.
const morphemeMark = "+"

func (l *Lemmatiser) givesMorphemes(e edit) bool {
	return l.hasMorphemeTags || l.suffixes[e.suffix].addsMorpheme
}

// firstMorpheme returns the part of l.candidate, which the edit gives, that may be a headword.
func (l *Lemmatiser) firstMorpheme(e edit) string {
	lemma := nocopy.String(l.candidate)
	if l.givesMorphemes(e) {
		lemma, _, _ = strings.Cut(lemma, morphemeMark)
	}
	return lemma
}

// addMorphemeFeatures pairs a lemma's morphemes with their tags, from the last to
// the first. marks is how many the lemma's rule has added.
func (l *Lemmatiser) addMorphemeFeatures(lemma string, marks int) {
	xpos := l.xpos
	l.add(morphemeCount.with(uint64(marks)), uint64(strings.Count(xpos, morphemeMark)))
	for strings.Contains(lemma, morphemeMark) {
		i, j := strings.LastIndex(lemma, morphemeMark), strings.LastIndex(xpos, morphemeMark)
		l.add(laterMorpheme.with(hash(lemma[i:])), hash(xpos[j+1:]))
		lemma, xpos = lemma[:i], xpos[:max(j, 0)]
	}
	l.add(firstMorphemeEnd.with(hash(tail(lemma, 1))), hash(xpos))
}

// divideStem cuts the answer's first morpheme until there are as many as XPOS has,
// which no rule about endings can do for a new compound.
func (l *Lemmatiser) divideStem() {
	for range strings.Count(l.xpos, morphemeMark) - strings.Count(nocopy.String(l.lemma), morphemeMark) {
		stem, _, _ := strings.Cut(nocopy.String(l.lemma), morphemeMark)
		cut := l.bestCut(stem)
		if cut == 0 {
			return
		}
		l.lemma = slices.Insert(l.lemma, cut, morphemeMark[0])
	}
}

// bestCut returns the likeliest place to cut a stem, or 0. Only places beside a syllable count,
// and the last wins a tie.
func (l *Lemmatiser) bestCut(stem string) int {
	const changeOfScript = 8 // more than any two parts can score
	best, highest, afterSyllable := 0, 0, false
	for i, r := range stem {
		isSyllable := unicode.Is(unicode.Lo, r)
		if i > 0 && (isSyllable || afterSyllable) {
			score := changeOfScript*int(bit(isSyllable != afterSyllable)) + l.morphemeScore(stem[:i]) + l.morphemeScore(stem[i:])
			if score >= highest {
				best, highest = i, score
			}
		}
		afterSyllable = isSyllable
	}
	return best
}

// morphemeScore is higher for a likelier morpheme. Most have two syllables. Being a
// headword counts for little with one syllable, since nearly every syllable is one.
func (l *Lemmatiser) morphemeScore(text string) int {
	length, known := utf8.RuneCountInString(text), int(bit(l.attestationOf(text) != unattested))
	if length == 1 {
		return known
	}
	return 3*known + int(bit(length == 2))
}

// stemDividesInto reports whether a candidate is the lemma, or would be with its stem divided.
func stemDividesInto(candidate, lemma string) bool {
	missing := strings.Count(lemma, morphemeMark) - strings.Count(candidate, morphemeMark)
	return candidate == strings.Replace(lemma, morphemeMark, "", max(missing, 0))
}
