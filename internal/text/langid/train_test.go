package langid

import (
	"bytes"
	"maps"
	"math"
	"strings"
	"testing"
)

func spellingsOf(text string) map[string]float64 {
	spellings := map[string]float64{}
	for w := range words(text) {
		spellings[string(appendFolded(nil, w.text))]++
	}
	return spellings
}

// backedOff is the plain definition of a back-off model.
func backedOff(m *ngramModel, ngram string) float64 {
	if p, listed := m.probability[ngram]; listed {
		return p
	}
	if withoutLast(ngram) == "" {
		return math.Exp(unseenLetter)
	}
	if weight, listed := m.backOff[withoutLast(ngram)]; listed {
		return weight * backedOff(m, withoutFirst(ngram))
	}
	return backedOff(m, withoutFirst(ngram))
}

func TestWeightsSumToTheBackOffModel(t *testing.T) {
	m := newNgramModel(spellingsOf(english+german), longestNgram, 120)
	if n := len(m.probability); n < 120 || n > 130 || len(m.backOff) == 0 {
		t.Fatalf("%d n-grams and %d contexts", n, len(m.backOff))
	}
	for _, spelling := range []string{"the", "schön", "winters", "qz", "a"} {
		want, bounded := 0.0, []rune("^"+spelling+"$")
		for end := 2; end <= len(bounded); end++ {
			want += math.Log(backedOff(m, string(bounded[max(end-longestNgram, 0):end])))
		}
		if got := logProbability(m.weights(), spelling); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: %g, want %g", spelling, got, want)
		}
	}
	for context := range m.backOff {
		sum := 0.0
		for letter := range m.probability {
			if withoutLast(letter) == "" {
				sum += backedOff(m, context+letter)
			}
		}
		if sum > 1.001 || sum < 0.7 { // the rest is for unseen letters
			t.Errorf("the letters after %q have a probability of %g", context, sum)
		}
	}
}

func TestTheTableScoresAsTheModelDoes(t *testing.T) {
	v := countWords(Corpus{English, []string{english + german}})
	table := &tableWriter{entries: map[int][]byte{}}
	v.addTo(table, budget{order: longestNgram, ngrams: 150})
	id, weights := Open(table.bytes()), newNgramModel(v.counts, longestNgram, 150).weights()
	for _, spelling := range []string{"the", "schön", "winters", "qz", "a"} {
		var s scores
		letters := []rune(spelling)
		id.score(&s, letters)
		got := float64(s[0])/nat + unseenLetter*float64(len(letters))
		if want := logProbability(weights, spelling); math.Abs(got-want) > 0.6 { // weights are rounded
			t.Errorf("%s: %g, want %g", spelling, got, want)
		}
	}
}

func TestTrainingRepeatsAndLearns(t *testing.T) {
	corpora := []Corpus{{English, []string{strings.Repeat(english, 5)}}, {"fr", []string{strings.Repeat(french, 5)}}, {"hu", []string{strings.Repeat(hungarian, 5)}}}
	file, err := Train(corpora)
	again, _ := Train(corpora)
	if err != nil || !bytes.Equal(file, again) {
		t.Fatalf("two runs differ, or fail: %v", err)
	}
	chooser := Open(file).NewChooser([]string{English, "fr"})
	for text, want := range map[string]string{english: "en", french: "fr", hungarian: "hu"} {
		if got := chooser.Identify(text).Language; got != want {
			t.Errorf("%q is %s", text, got)
		}
	}
	if _, err := Train(corpora[1:]); err == nil {
		t.Error("no error without English")
	}
}

func TestCountsAllowForNamesAndCarelessTyping(t *testing.T) {
	v := countWords(Corpus{"de", []string{"schön schön Anna Haus haus слово"}})
	for spelling, want := range map[string]float64{"schön": 2, "schon": 0.16, "anna": 0.3, "haus": 1.3, "слово": 0} {
		if got := v.counts[spelling]; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s counts %g, want %g", spelling, got, want)
		}
	}
	if v.lowerCase["anna"] || !v.lowerCase["haus"] {
		t.Errorf("these are taken for words, not names: %v", v.lowerCase)
	}
}

func TestQuotedEnglishIsNotLearnedAsAnotherLanguage(t *testing.T) {
	v := countWords(Corpus{"de", []string{strings.Repeat("und ", 100) + "the in"}})
	v.dropQuotedEnglish(countWords(Corpus{English, []string{"the in"}}))
	if v.counts["the"] != 0 || v.counts["in"] == 0 || v.counts["und"] == 0 {
		t.Errorf("kept %v", v.counts)
	}
}

func TestCroatianAndSerbianDifferOnlyInWordsThatTellThemApart(t *testing.T) {
	croatian := countWords(Corpus{"hr", []string{strings.Repeat("vlak ", 20) + "mjesto more more more"}})
	serbian := countWords(Corpus{"sr", []string{strings.Repeat(strings.Repeat("voz ", 20)+"mesto more vlada vlada ", 2)}})
	shareCommonWords(croatian, serbian)
	if want := map[string]float64{"vlak": 20, "mjesto": 1, "more": 2, "vlada": 1}; !maps.Equal(croatian.counts, want) {
		t.Errorf("Croatian has %v", croatian.counts)
	}
	if want := map[string]float64{"voz": 20, "mesto": 1, "more": 2, "vlada": 1}; !maps.Equal(serbian.counts, want) {
		t.Errorf("Serbian has %v", serbian.counts)
	}
}

func TestAPoolHasAnEqualShareOfEachLanguageOfItsScript(t *testing.T) {
	pooled := pool([]*vocabulary{
		countWords(Corpus{"de", []string{"und"}}), countWords(Corpus{"fr", []string{"et et et"}}), countWords(Corpus{"ru", []string{"или"}}),
	}, "Latin")
	if want := map[string]float64{"und": 10_000, "et": 10_000}; !maps.Equal(pooled.counts, want) {
		t.Errorf("got %v", pooled.counts)
	}
}

func TestFrequentWordsAreListedAndForeignOnesAreNotCommonEnglish(t *testing.T) {
	file, err := Train([]Corpus{{English, []string{strings.Repeat(english, 5) + "die"}}, {"de", []string{strings.Repeat("die die und ", 9)}}})
	if err != nil {
		t.Fatal(err)
	}
	id := Open(file)
	for spelling, want := range map[string][2]bool{"bridge": {true, true}, "die": {true, false}, "zebra": {false, false}} {
		letters := []rune(spelling)
		if got := [2]bool{id.score(new(scores), letters), id.isCommonEnglish(hashOf(letters))}; got != want {
			t.Errorf("%s is listed, and is common English: %v", spelling, got)
		}
	}
}
