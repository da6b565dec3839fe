package train

import (
	"context"
	"slices"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// candidates lists the settings to try, each method's cheapest first. Unless
// maxRounds is 0, it cuts the longer ones short.
func candidates(maxRounds int) []bidirectional.Settings {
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
	for _, rounds := range []int{10, 30} {
		for _, reward := range []float32{1, 2, 3, 4} {
			all = append(all, bidirectional.Settings{Method: bidirectional.DO, Reward: reward, Rounds: rounds, Persist: true})
		}
	}
	add(bidirectional.DD, []int{4, 10, 30}, []float32{0.01, 0.1, 0.5, 1, 2}, []float32{0})
	add(bidirectional.DDDO, []int{4, 10}, []float32{0.01, 0.5, 1}, []float32{0.5, 1, 2, 3})
	if maxRounds == 0 {
		return all
	}
	for i := range all {
		all[i].Rounds = min(all[i].Rounds, maxRounds)
	}
	return extended(nil, all)
}

// worthARound is the gain in UAS, in points, that more rounds must bring.
const worthARound = 0.03

// beats reports whether a decoder is better than a rival over which it gains so much UAS.
// Only between decoders that both iterate does a round have a price.
func beats(decoder, rival bidirectional.Settings, gain float64) bool {
	if rival.Rounds > 0 && decoder.Rounds > rival.Rounds {
		return gain > worthARound
	}
	return gain > 0
}

// tuneDecoders stores each iterative method's best settings, and makes the best joint method the
// default. It goes by UAS on Dev and SilverDev together.
func (j *Job) tuneDecoders(_ context.Context, m *spagomodel.Model) error {
	if m.Card.Recipe.OneDirection {
		return nil
	}
	if j.keepsBaseSettings() {
		m.Card.Decoders, m.Card.BestDecoder = j.Base.Card.Decoders, j.Base.Card.BestDecoder
		return nil
	}
	p, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: bidirectional.Settings{Method: bidirectional.Vanilla}})
	if err != nil {
		return err
	}
	settings, gold := candidates(m.Card.Recipe.MaxRounds), slices.Concat(j.Dev.words, j.SilverDev.words)
	heads := make([]int, len(settings))
	p.Sweep(asInput(gold, inputsFor(&m.Card.Recipe)...), settings, func(setting, sentence int, tree transition.Tree) {
		for i := range gold[sentence] {
			if tree[i+1] == gold[sentence][i].Head {
				heads[setting]++
			}
		}
	})
	uas := func(setting int) float64 { return score.Percent(heads[setting], j.devWords()) }
	bestJoint := -1
	for _, best := range bestOfEachMethod(settings, uas) {
		s := settings[best]
		if !slices.Contains(singleMethods[:], s.Method) && (bestJoint < 0 || beats(s, settings[bestJoint], uas(best)-uas(bestJoint))) {
			bestJoint, m.Card.BestDecoder = best, s.Method
		}
		if s.Rounds > 0 {
			m.Card.Decoders = append(m.Card.Decoders, s)
			j.logf("decoder %-7s  dev UAS %.2f  step %g, reward %g, rounds %d, persist %v", s.Method, uas(best), s.Step, s.Reward, s.Rounds, s.Persist)
		} else {
			j.logf("decoder %-7s  dev UAS %.2f", s.Method, uas(best))
		}
	}
	j.logf("the default decoder is %s", m.Card.BestDecoder)
	return nil
}

// bestOfEachMethod returns indices of settings, which are ordered like candidates.
func bestOfEachMethod(settings []bidirectional.Settings, uas func(setting int) float64) []int {
	var winners []int
	for i, s := range settings {
		if i == 0 || s.Method != settings[i-1].Method {
			winners = append(winners, i)
		}
		best := &winners[len(winners)-1]
		if beats(s, settings[*best], uas(i)-uas(*best)) {
			*best = i
		}
	}
	return winners
}
