package train

import (
	"math"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/corpus/score"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/transition"
)

// candidates lists the settings to try, each method's cheapest first.
func candidates() []bidirectional.Settings {
	var all []bidirectional.Settings
	add := func(method bidirectional.Method, rounds []int, steps, rewards []float32) {
		for _, k := range rounds {
			for _, step := range steps {
				for _, reward := range rewards {
					all = append(all, bidirectional.Settings{Method: method, Step: step, Reward: reward, Rounds: k})
				}
			}
		}
	}
	for _, method := range []bidirectional.Method{bidirectional.L2R, bidirectional.R2L, bidirectional.Vanilla} {
		all = append(all, bidirectional.Settings{Method: method})
	}
	add(bidirectional.DO, []int{2, 3, 4, 10}, []float32{0}, []float32{0.5, 1, 2, 3, 4})
	add(bidirectional.DD, []int{4, 10, 30}, []float32{0.01, 0.1, 0.5, 1, 2}, []float32{0})
	add(bidirectional.DDDO, []int{4, 10}, []float32{0.01, 0.5, 1}, []float32{0.5, 1, 2, 3})
	return all
}

// worthARound is the gain in UAS, in points, that more rounds must bring.
const worthARound = 0.03

// tuneDecoders stores each iterative method's best settings by dev UAS.
func (j *Job) tuneDecoders(draft *spagomodel.Draft) error {
	settings, gold := candidates(), j.Dev.Sentences
	heads := make([]int, len(settings))
	err := draft.Sweep(asInput(gold, j.inputs()...), settings, func(setting, sentence int, tree transition.Tree) {
		for i, w := range gold[sentence] {
			if tree[i+1] == w.Head {
				heads[setting]++
			}
		}
	})
	if err != nil {
		return err
	}
	c := draft.Card()
	uas := func(setting int) float64 { return score.Percent(heads[setting], c.Dev.Words) }
	for first := 0; first < len(settings); {
		best, method := first, settings[first].Method
		for ; first < len(settings) && settings[first].Method == method; first++ {
			gain := uas(first) - uas(best)
			if gain > worthARound || gain > 0 && settings[first].Rounds == settings[best].Rounds {
				best = first
			}
		}
		if s := settings[best]; s.Rounds > 0 {
			c.Decoders = append(c.Decoders, s)
			j.Log.Printf("decoder %-7s  dev UAS %.2f  step %g, reward %g, rounds %d", method, uas(best), s.Step, s.Reward, s.Rounds)
		} else {
			j.Log.Printf("decoder %-7s  dev UAS %.2f", method, uas(best))
		}
	}
	return nil
}

// calibrate fits the confidence to dev under every kind of input, and records
// the scores of those parses.
func (j *Job) calibrate(draft *spagomodel.Draft) error {
	var parsed, gold [][]conllu.Word
	for _, way := range j.inputs() {
		parsed, gold = append(parsed, asInput(j.Dev.Sentences, way)...), append(gold, j.Dev.Sentences...)
	}
	if err := draft.Calibrate(parsed, gold); err != nil {
		return err
	}
	c, rounded := draft.Card(), func(x float64) float64 { return math.Round(100*x) / 100 }
	for i, way := range j.inputs() {
		totals := compare(j.Dev.Sentences, parsed[i*len(j.Dev.Sentences):])
		s := card.Score{Input: way.name, UAS: rounded(totals.UAS()), LAS: rounded(totals.LAS()), UPOS: rounded(totals.UPOS())}
		c.DevScores = append(c.DevScores, s)
		j.Log.Printf("dev, given %-8s  UAS %.2f  LAS %.2f  UPOS %.2f", s.Input, s.UAS, s.LAS, s.UPOS)
	}
	return nil
}
