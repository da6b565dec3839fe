package train

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

func TestTheTunerTakesTheBestSettingThatIsWorthItsRounds(t *testing.T) {
	settings := []bidirectional.Settings{
		{Method: bidirectional.DO, Rounds: 2}, {Method: bidirectional.DO, Rounds: 2}, {Method: bidirectional.DO, Rounds: 2}, {Method: bidirectional.DO, Rounds: 9},
		{Method: bidirectional.DD, Rounds: 2}, {Method: bidirectional.DD, Rounds: 9},
	}
	scores := []float64{80, 80.01, 70, 80.02, 60, 61}
	if got := bestOfEachMethod(settings, func(i int) float64 { return scores[i] }); !slices.Equal(got, []int{1, 5}) {
		t.Errorf("chose %v", got)
	}
}

func TestOnlyARoundMoreThanAnotherIterativeDecoderHasAPrice(t *testing.T) {
	vanilla := bidirectional.Settings{Method: bidirectional.Vanilla}
	do, dd := bidirectional.Settings{Method: bidirectional.DO, Rounds: 2}, bidirectional.Settings{Method: bidirectional.DD, Rounds: 4}
	got := []bool{beats(do, vanilla, 0.01), beats(do, vanilla, 0), beats(dd, do, 0.01), beats(dd, do, 0.05), beats(do, dd, 0.01)}
	if !slices.Equal(got, []bool{true, false, false, true, true}) {
		t.Errorf("got %v", got)
	}
}

// The model is barely trained, so that the decoders differ.
func TestTheTunerScoresTheSettingsThatItStores(t *testing.T) {
	r, dev := tinyRecipe(), sentences(2, 20)
	r.Tags = nil
	job := newJob(t, r, sentences(1, 12), dev)
	var log strings.Builder
	job.Log = func(line string) { log.WriteString(line + "\n") }
	m := trained(t, job)
	m.Card.Rules = nil // they move some heads after decoding
	var methods []bidirectional.Method
	for _, s := range m.Card.Decoders {
		methods = append(methods, s.Method)
		if want := fmt.Sprintf("decoder %-7s  dev UAS %.2f", s.Method, score.CompareWords(dev, parse(m, s.Method, dev)).F1(score.UAS)); !strings.Contains(log.String(), want) {
			t.Errorf("no %q in\n%s", want, &log)
		}
	}
	if !slices.Equal(methods, []bidirectional.Method{bidirectional.DO, bidirectional.DD, bidirectional.DDDO}) {
		t.Errorf("stored settings for %v", methods)
	}
}
