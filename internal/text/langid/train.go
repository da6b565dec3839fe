package langid

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Corpus is the text of one language in one script, as sentences or paragraphs.
type Corpus struct {
	Code string
	Text []string
}

// A budget is how much of the table a class may take.
type budget struct{ order, ngrams, words int }

// pooledScripts get a class for the languages that are not known, with n-grams of
// that order. It is learned from all the known languages of the script together.
var pooledScripts = map[string]int{"Latin": 3, "Cyrillic": 3, "Arabic": 2, "Devanagari": 2, "Hebrew": 1}

// Train returns the file of an Identifier. One corpus must be English.
func Train(corpora []Corpus) ([]byte, error) {
	var vocabularies []*vocabulary
	for _, corpus := range corpora {
		vocabularies = append(vocabularies, countWords(corpus))
	}
	english := find(vocabularies, English)
	if most := mostClasses - len(pooledScripts); english == nil || len(corpora) > most {
		return nil, fmt.Errorf("an identifier needs English, and at most %d corpora", most)
	}
	croatian, serbian := find(vocabularies, "hr"), find(vocabularies, "sr")
	if croatian != nil && serbian != nil {
		shareCommonWords(croatian, serbian)
	}
	table := &tableWriter{entries: map[int][]byte{}}
	for _, v := range vocabularies {
		v.dropQuotedEnglish(english)
		v.addTo(table, v.budget())
	}
	for _, script := range slices.Sorted(maps.Keys(pooledScripts)) {
		const pooledNgrams = 4000
		if pooled := pool(vocabularies, script); pooled.total > 0 {
			pooled.addTo(table, budget{order: pooledScripts[script], ngrams: pooledNgrams})
		}
	}
	english.markCommon(table, vocabularies)
	return table.bytes(), nil
}

func (v *vocabulary) budget() budget {
	const largeCorpus = 40_000 // words
	_, shared := pooledScripts[v.script]
	switch {
	case v.code == English:
		return budget{longestNgram, 7000, 6000}
	case v.script == "Han":
		return budget{1, 3200, 0}
	case v.script == "Hangul":
		return budget{1, 900, 0}
	case !shared:
		return budget{1, 120, 0}
	case v.script == "Latin" && slices.Contains([]string{"hr", "sr", "nb", "nn"}, v.code): // each is close to another
		return budget{longestNgram, 3500, 3000}
	case v.total >= largeCorpus:
		return budget{longestNgram, 2200, 1600}
	}
	return budget{longestNgram, 1000, 330}
}

// addTo makes a class of the vocabulary. A word's probability is the mean of two: that
// of its spelling, and its frequency if it is listed.
func (v *vocabulary) addTo(table *tableWriter, b budget) {
	// Frequent words will be listed, so the n-grams are fitted more to the rare ones.
	spellings := map[string]float64{}
	for spelling, count := range v.counts {
		spellings[spelling] = min(count, math.Sqrt(count))
		if b.words == 0 {
			spellings[spelling] = count
		}
	}
	weights := newNgramModel(spellings, b.order, b.ngrams).weights()

	wordWeights, gain := map[string]float64{}, map[string]float64{}
	for spelling, count := range v.counts {
		const leastCount, discount = 1.5, 0.7
		if b.words > 0 && count >= leastCount && v.lowerCase[spelling] {
			frequency := (count - discount) / v.total
			wordWeights[spelling] = math.Log1p(2 * frequency / math.Exp(logProbability(weights, spelling)))
			gain[spelling] = frequency * wordWeights[spelling]
		}
	}
	listed := highestFirst(gain)
	for _, spelling := range listed[:min(b.words, len(listed))] {
		weights[string(wholeWord)+spelling] = wordWeights[spelling]
	}

	table.addClass(v.code, quantise(weights[string(wordStart)]+weights[string(wordEnd)]+unseenLetter))
	delete(weights, string(wordStart))
	delete(weights, string(wordEnd))
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		table.addWeight(hashOf([]rune(key)), quantise(weights[key]))
	}
}

func quantise(nats float64) int8 {
	return int8(max(math.MinInt8, min(math.Round(nats*nat), math.MaxInt8)))
}

// markCommon records the commonest words of English, but for those that are far
// commoner in another language, such as "de" and "die".
func (v *vocabulary) markCommon(table *tableWriter, all []*vocabulary) {
	const commonWords, timesCommoner = 6000, 20
	frequent := highestFirst(v.counts)
	for _, spelling := range frequent[:min(commonWords, len(frequent))] {
		isForeign := slices.ContainsFunc(all, func(other *vocabulary) bool {
			const leastFrequency = 0.001
			return other.counts[spelling]/other.total > max(leastFrequency, timesCommoner*v.counts[spelling]/v.total)
		})
		if v.lowerCase[spelling] && !isForeign {
			table.addCommonEnglish(hashOf([]rune(spelling)))
		}
	}
}
