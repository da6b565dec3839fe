package langid

import (
	"bytes"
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
