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

// selectionScore ranks epochs: by heads, as both papers do, and for a model that predicts
// every column by its labels and tags too.
func selectionScore(r *score.Report, m *spagomodel.Model) int {
	heads := r.Measures[score.UAS].Correct
	if len(m.Bundles) == 0 {
		return heads
	}
	return heads + r.Measures[score.LAS].Correct + r.Measures[score.UPOS].Correct + r.ExactFeats
}

// keepIfBest scores a network on dev, in each of its directions alone.
func (j *Job) keepIfBest(t *trainer, k *learner, epoch int, took time.Duration) error {
	net, total := k.snapshot(), 0
	var reports []*score.Report
	for _, direction := range net.Directions {
		parsed := asInput(j.Dev.words, inputsFor(&t.model.Card.Recipe)...)
		if err := t.parseWith(net, direction, parsed); err != nil {
			return err
		}
		reports = append(reports, score.CompareWords(j.Dev.words, parsed))
		total += selectionScore(reports[len(reports)-1], t.model)
	}
	mark := ""
	if t.schedule.mayKeep(epoch) && total >= k.BestScore {
		k.BestEpoch, k.BestScore, k.kept, mark = epoch, total, k.replica(net), "  best"
	}
	for i, direction := range net.Directions {
		j.logf("%s epoch %d/%d  loss %.3f  dev UAS %.2f LAS %.2f  %.1fs%s", [...]string{"l2r", "r2l"}[direction],
			epoch, t.schedule.epochs(), k.meanLoss(), reports[i].F1(score.UAS), reports[i].F1(score.LAS), took.Seconds(), mark)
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
		t := score.CompareWords(j.Dev.words, parsed)
		share := func(column conllu.Columns, right int) float64 {
			if columns&column == 0 {
				return 0
			}
			return rounded(score.Percent(right, t.Measures[score.Words].Gold))
		}
		s := card.Score{
			Input: way.name, UAS: rounded(t.F1(score.UAS)), LAS: rounded(t.F1(score.LAS)), UPOS: rounded(t.F1(score.UPOS)),
			XPOS: share(conllu.XPOS, t.Measures[score.XPOS].Correct), Feats: share(conllu.Feats, t.ExactFeats), Lemmas: share(conllu.Lemma, t.Measures[score.Lemmas].Correct),
		}
		m.Card.DevScores, m.Card.CommonShare = append(m.Card.DevScores, s), rounded(score.Percent(stats.CommonWords, stats.Words))
		j.logf("dev, given %-8s  UAS %.2f  LAS %.2f  UPOS %.2f  XPOS %.2f  FEATS %.2f  lemmas %.2f", s.Input, s.UAS, s.LAS, s.UPOS, s.XPOS, s.Feats, s.Lemmas)
	}
	if j.SilverDev.Sentences > 0 {
		parsed := asInput(j.SilverDev.words, input{})
		p.Parse(parsed)
		t := score.CompareWords(j.SilverDev.words, parsed)
		j.logf("agreement with %s, given no tags  UAS %.2f  LAS %.2f  UPOS %.2f", j.SilverDev.Name, t.F1(score.UAS), t.F1(score.LAS), t.F1(score.UPOS))
	}
	return nil
}
