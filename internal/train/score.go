package train

import (
	"context"
	"math"
	"time"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

// A tally adds the columns that only some models predict to the usual counts.
type tally struct {
	score.Totals
	xpos, feats, lemmas int
}

func compare(gold, parsed [][]conllu.Word) *tally {
	t := &tally{}
	count := func(n *int, a, b string) {
		if a == b {
			*n++
		}
	}
	for s := range gold {
		t.Add(gold[s], parsed[s])
		for i := range gold[s] {
			want, got := &gold[s][i], &parsed[s][i]
			count(&t.xpos, want.XPOS, got.XPOS)
			count(&t.feats, want.Feats, got.Feats)
			count(&t.lemmas, want.Lemma, got.Lemma)
		}
	}
	return t
}

// selectionScore ranks epochs: by heads, as both papers do, and for a model that predicts
// every column by its labels and tags too.
func (t *tally) selectionScore(m *spagomodel.Model) int {
	if len(m.Bundles) == 0 {
		return t.Heads
	}
	return t.Heads + t.Labelled + t.Tags + t.feats
}

// keepIfBest scores a network on dev, in each of its directions alone.
func (j *Job) keepIfBest(t *trainer, k *learner, epoch int, took time.Duration) error {
	net, total := k.snapshot(), 0
	var tallies []*tally
	for _, direction := range net.Directions {
		parsed := asInput(j.Dev.words, inputsFor(&t.model.Card.Recipe)...)
		if err := t.parseWith(net, direction, parsed); err != nil {
			return err
		}
		tallies = append(tallies, compare(j.Dev.words, parsed))
		total += tallies[len(tallies)-1].selectionScore(t.model)
	}
	mark := ""
	if t.schedule.mayKeep(epoch) && total >= k.BestScore {
		k.BestEpoch, k.BestScore, k.kept, mark = epoch, total, k.replica(net), "  best"
	}
	for i, direction := range net.Directions {
		j.logf("%s epoch %d/%d  loss %.3f  dev UAS %.2f LAS %.2f  %.1fs%s", [...]string{"l2r", "r2l"}[direction],
			epoch, t.schedule.epochs(), k.meanLoss(), tallies[i].UAS(), tallies[i].LAS(), took.Seconds(), mark)
	}
	return nil
}

// score records how the finished model does on dev under every kind of input,
// and how far it agrees with the labels of SilverDev.
func (j *Job) score(_ context.Context, m *spagomodel.Model) error {
	method := bidirectional.DO
	if m.Card.Recipe.OneDirection {
		method = bidirectional.L2R
	}
	columns := m.Columns()
	p, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(method), Fill: columns})
	if err != nil {
		return err
	}
	rounded := func(x float64) float64 { return math.Round(100*x) / 100 }
	for _, way := range inputsFor(&m.Card.Recipe) {
		parsed := asInput(j.Dev.words, way)
		stats := p.Parse(parsed)
		t := compare(j.Dev.words, parsed)
		share := func(column conllu.Columns, right int) float64 {
			if columns&column == 0 {
				return 0
			}
			return rounded(score.Percent(right, t.Words))
		}
		s := card.Score{
			Input: way.name, UAS: rounded(t.UAS()), LAS: rounded(t.LAS()), UPOS: rounded(t.UPOS()),
			XPOS: share(conllu.XPOS, t.xpos), Feats: share(conllu.Feats, t.feats), Lemmas: share(conllu.Lemma, t.lemmas),
		}
		m.Card.DevScores, m.Card.CommonShare = append(m.Card.DevScores, s), rounded(score.Percent(stats.CommonWords, stats.Words))
		j.logf("dev, given %-8s  UAS %.2f  LAS %.2f  UPOS %.2f  XPOS %.2f  FEATS %.2f  lemmas %.2f", s.Input, s.UAS, s.LAS, s.UPOS, s.XPOS, s.Feats, s.Lemmas)
	}
	if j.SilverDev.Sentences > 0 {
		parsed := asInput(j.SilverDev.words, input{})
		p.Parse(parsed)
		t := compare(j.SilverDev.words, parsed)
		j.logf("agreement with %s, given no tags  UAS %.2f  LAS %.2f  UPOS %.2f", j.SilverDev.Name, t.UAS(), t.LAS(), t.UPOS())
	}
	return nil
}
