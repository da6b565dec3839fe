package langid

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

// unseenLetter is the log probability of a letter that a class does not have.
const unseenLetter = -15.0

// An ngramModel gives the probability of a word's spelling, letter by letter. It is
// a back-off model with absolute discounting, cut down to its most useful n-grams.
type ngramModel struct {
	probability map[string]float64 // of an n-gram's last letter after the others
	backOff     map[string]float64 // for the letters that are not listed after a context
}

func withoutFirst(ngram string) string {
	_, size := utf8.DecodeRuneInString(ngram)
	return ngram[size:]
}

func withoutLast(ngram string) string {
	_, size := utf8.DecodeLastRuneInString(ngram)
	return ngram[:len(ngram)-size]
}

// eachNgram visits the n-grams of a word, in which its start and end count as letters.
func eachNgram(spelling string, order int, visit func(ngram string)) {
	for rest := string(wordStart) + spelling + string(wordEnd); rest != ""; rest = withoutFirst(rest) {
		end := 0
		for n := 0; n < order && end < len(rest); n++ {
			_, size := utf8.DecodeRuneInString(rest[end:])
			end += size
			visit(rest[:end])
		}
	}
}

// newNgramModel learns about size n-grams from weighted spellings.
func newNgramModel(spellings map[string]float64, order, size int) *ngramModel {
	const discount = 0.8
	counts := map[string]float64{}
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		weight := spellings[spelling]
		eachNgram(spelling, order, func(ngram string) { counts[ngram] += weight })
	}
	delete(counts, string(wordStart)) // which is never predicted
	ngrams := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(ngrams, func(a, b string) int { return cmp.Compare(len(a), len(b)) })

	total, discounted := map[string]float64{}, map[string]float64{}
	for _, ngram := range ngrams {
		total[withoutLast(ngram)] += counts[ngram]
		discounted[withoutLast(ngram)] += min(discount, counts[ngram])
	}
	probability, gain := map[string]float64{"": math.Exp(unseenLetter)}, map[string]float64{}
	for _, ngram := range ngrams {
		context, shorter := withoutLast(ngram), probability[withoutFirst(ngram)]
		p := (max(counts[ngram]-discount, 0) + discounted[context]*shorter) / total[context]
		probability[ngram] = p
		// This is the likelihood that the text would lose if the n-gram were left out.
		gain[ngram] = total[context] * (p*math.Log(p/shorter) - p + shorter)
	}

	m := &ngramModel{probability: map[string]float64{}, backOff: map[string]float64{}}
	var keep func(ngram string)
	keep = func(ngram string) {
		if counts[ngram] > 0 && m.probability[ngram] == 0 {
			m.probability[ngram] = probability[ngram]
			keep(withoutFirst(ngram))
			keep(withoutLast(ngram))
		}
	}
	for _, ngram := range highestFirst(gain) {
		if len(m.probability) < size {
			keep(ngram)
		}
	}
	m.normalise()
	return m
}

// normalise shares out among the unlisted letters what the listed ones leave over.
func (m *ngramModel) normalise() {
	const least = 1e-6 // against rounding
	listed, listedAfterShorter := map[string]float64{}, map[string]float64{}
	for _, ngram := range slices.Sorted(maps.Keys(m.probability)) {
		if context := withoutLast(ngram); context != "" {
			listed[context] += m.probability[ngram]
			listedAfterShorter[context] += m.probability[withoutFirst(ngram)]
		}
	}
	for context := range listed {
		m.backOff[context] = max(1-listed[context], least) / max(1-listedAfterShorter[context], least)
	}
}

// weights recasts the model as a sum. A word's log probability is unseenLetter for
// each letter and for its end, plus the weight of each listed n-gram in it.
func (m *ngramModel) weights() map[string]float64 {
	logBackOff := func(context string) float64 { return math.Log(cmp.Or(m.backOff[context], 1)) }
	weights := map[string]float64{string(wordStart): logBackOff(string(wordStart))}
	for ngram, p := range m.probability {
		ifUnlisted := unseenLetter
		if context := withoutLast(ngram); context != "" {
			ifUnlisted = logBackOff(context) + math.Log(m.probability[withoutFirst(ngram)])
		}
		// The next letter's context is this n-gram, so its back-off is paid in advance.
		weights[ngram] = math.Log(p) - ifUnlisted + logBackOff(ngram)
	}
	return weights
}

// logProbability scores a spelling with the result of ngramModel.weights.
func logProbability(weights map[string]float64, spelling string) float64 {
	sum := unseenLetter * float64(utf8.RuneCountInString(spelling)+1)
	eachNgram(spelling, longestNgram, func(ngram string) { sum += weights[ngram] })
	return sum
}

// highestFirst returns a map's keys by their values, in an order that never varies.
func highestFirst(values map[string]float64) []string {
	type entry struct {
		key   string
		value float64
	}
	entries := make([]entry, 0, len(values))
	for key, value := range values {
		entries = append(entries, entry{key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(a.key, b.key)) })
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.key
	}
	return keys
}
