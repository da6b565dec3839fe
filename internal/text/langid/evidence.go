package langid

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// These are in letters.
const longestNgram, longestShortWord = 5, 3

// nat is the unit of scores and credit: a factor of e in probability.
const nat = 8

// A word gives a fixed credit to the class that explains it best. Every other class
// gets that, less the amount by which its score falls short, and never less than zero.
// So no one word can outweigh a few others.
const (
	wordCredit   = 6 * nat
	hanCredit    = 4 * nat // of a single Han character
	letterCredit = 2 * nat // of a single Latin letter
)

// A language that was not learned must win where no other fits well, though those have
// far more n-grams than the pooled classes that stand for it.
const pooledHeadStart = 5 * nat / 2

// English has the largest model, and has borrowed from many languages. So it would
// explain their words too well, were it not handicapped on words that are rare in it.
const rareEnglishHandicap = 3 * nat / 2

// evidence is the credit that some words have given each class.
type evidence struct {
	credit [mostClasses]int
	most   int  // what a class would have if it explained every word best
	short  int  // the part of most that comes from words of two or three letters
	names  int  // how many there were; they give no credit
	latin  bool // some of the words or names are in the Latin script
}

func (e *evidence) addName() {
	e.names++
	e.latin = true
}

// surplusNames returns a cost for each name beyond what prose has. A list of names has
// a few words too, such as "de la".
func (e *evidence) surplusNames() int {
	const creditPerName, costPerName = 4 * nat, 2 * nat
	return max(e.names-e.most/creditPerName, 0) * costPerName
}

// add adds other, multiplied by numerator and divided by denominator.
func (e *evidence) add(other *evidence, numerator, denominator int) {
	if other.most == 0 && other.names == 0 {
		return
	}
	for c, credit := range &other.credit {
		if credit != 0 {
			e.credit[c] += credit * numerator / denominator
		}
	}
	e.most += other.most * numerator / denominator
	e.names += other.names * numerator / denominator
	e.short += other.short * numerator / denominator
	e.latin = e.latin || other.latin
}

// leader returns the class with the most credit.
func (e *evidence) leader() class {
	return class(slices.Index(e.credit[:], slices.Max(e.credit[:])))
}

func (e *evidence) lead(c, other class) int { return e.credit[c] - e.credit[other] }

// scores are a word's log probabilities in each class, less a constant. The array
// has a place for every value of a class, which spares a check for each weight.
type scores [256]int16

func (s *scores) add(pairs []byte) {
	for i := 1; i < len(pairs); i += 2 {
		s[pairs[i-1]] += int16(int8(pairs[i]))
	}
}

// score sets s for a folded word. It reports whether any class lists the whole word.
func (id *Identifier) score(s *scores, letters []rune) (listed bool) {
	copy(s[:], id.base[:])
	var buffer [mostLetters + 2]rune
	bounded := append(append(append(buffer[:0], wordStart), letters...), wordEnd)
	whole := emptyHash.with(wholeWord)
	for _, r := range letters {
		whole = whole.with(r)
	}
	pairs := id.weights(whole)
	s.add(pairs)
	listed = pairs != nil
	for start := range len(bounded) - 1 {
		ngram := emptyHash
		for _, r := range bounded[start:min(start+longestNgram, len(bounded))] {
			ngram = ngram.with(r)
			if r == wordStart {
				continue // its weight alone is in the base
			}
			pairs := id.weights(ngram)
			if pairs == nil {
				break // no longer n-gram starts this way either
			}
			s.add(pairs)
		}
	}
	return listed
}

// weigh adds the credit of one word to e.
func (c *Chooser) weigh(e *evidence, w word) {
	// Names come from everywhere, so they are only counted.
	if w.latin && w.capitalised && strings.ContainsFunc(w.text, unicode.IsLower) {
		e.addName()
		return
	}
	var buffer [mostLetters]rune
	letters := appendFolded(buffer[:0], w.text)
	credit := creditOf(letters, w.latin)
	if credit == 0 {
		return
	}
	var s scores
	listed := c.identifier.score(&s, letters)
	if w.latin && w.capitalised && !listed { // in capitals, only the list tells a word from a name
		e.addName()
		return
	}
	if !c.identifier.isCommonEnglish(w.hash) {
		s[c.identifier.english] -= rareEnglishHandicap
	}
	var best int16
	for _, k := range c.classes {
		best = max(best, s[k])
	}
	if best == 0 { // no class has any of these letters
		if !w.latin && !unicode.In(letters[0], unicode.Han, unicode.Hangul) { // of which only the common ones are listed
			e.credit[c.pooled[0]] += credit
			e.most += credit
		}
		return
	}
	for _, k := range c.pooled {
		s[k] = min(s[k]+pooledHeadStart, best)
	}
	for _, k := range c.classes {
		e.credit[k] += max(credit-int(best-s[k]), 0)
	}
	e.most += credit
	e.latin = e.latin || w.latin
	if len(letters) > 1 && len(letters) <= longestShortWord {
		e.short += credit
	}
}

// creditOf returns the most credit that a word can give.
func creditOf(letters []rune, latin bool) int {
	switch {
	case len(letters) > 1:
		return wordCredit
	case len(letters) == 0:
		return 0
	case latin:
		return letterCredit
	case unicode.In(letters[0], unicode.Han, unicode.Hangul):
		return hanCredit
	}
	return 0 // as in formulas and emoticons
}
