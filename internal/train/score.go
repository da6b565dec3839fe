package train

import (
	"context"
	"fmt"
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

// silverDevWords is the most words of Dev that SilverDev counts as when an epoch is chosen. It is
// less noisy than a small Dev, but favours the epochs that are closest to the labelling model.
const silverDevWords = 5000

// keepIfBest scores a network after an epoch, in each of its directions alone, and keeps its
// weights if they are the best so far.
func (j *Job) keepIfBest(t *trainer, k *learner, epoch int, took time.Duration) error {
	net := k.snapshot()
	reports, total, err := t.scoreDirections(net, &j.Dev)
	if err != nil {
		return err
	}
	mayKeep := t.schedule.mayKeep(epoch)
	if j.Base != nil && j.devWords() < minWordsToChooseEpoch {
		mayKeep = epoch == t.schedule.epochs()
	}
	if words := j.SilverDev.Words; mayKeep && words > 0 {
		_, agreement, err := t.scoreDirections(net, &j.SilverDev)
		if err != nil {
			return err
		}
		total += agreement * min(words, silverDevWords) / words
	}
	mark := ""
	if mayKeep && total >= k.BestScore {
		k.BestEpoch, k.BestScore, k.kept, mark = epoch, total, net, "  best"
	}
	for i, direction := range net.Directions {
		onDev := ""
		if j.Dev.Words > 0 {
			onDev = fmt.Sprintf("  dev UAS %.2f LAS %.2f", reports[i].F1(score.UAS), reports[i].F1(score.LAS))
		}
		j.logf("%s epoch %d/%d  loss %.3f%s  %.1fs%s", singleMethods[direction], epoch, t.schedule.epochs(), k.meanLoss(), onDev, took.Seconds(), mark)
	}
	return nil
}

// scoreDirections returns a report for each of a network's directions, and the sum of their selection scores.
func (t *trainer) scoreDirections(net *spagomodel.Network, gold *Data) (reports []*score.Report, total int, err error) {
	for _, direction := range net.Directions {
		parsed := asInput(gold.words, inputsFor(&t.model.Card.Recipe)...)
		if err := t.parseWith(net, direction, parsed); err != nil {
			return nil, 0, err
		}
		got := score.CompareWords(gold.words, parsed)
		reports = append(reports, got)
		total += selectionScore(got, t.model)
	}
	return reports, total, nil
}

// score records how the finished model does on Dev under every kind of input,
// and logs how far it agrees with the labels of SilverDev.
func (j *Job) score(_ context.Context, m *spagomodel.Model) error {
	options := spagomodel.Options{Decoder: m.Decoder(bidirectional.Best), Fill: m.Columns(), Entities: len(m.Card.Classes.Entities) > 0}
	p, err := spagomodel.NewParser(m, options)
	if err != nil {
		return err
	}
	entities := func(gold *Data, parsed [][]conllu.Word) string {
		if !options.Entities || !gold.hasEntities() {
			return ""
		}
		e := score.CompareWords(gold.words, parsed).Measures[score.Entities]
		return fmt.Sprintf("  entity F1 %.2f (%d right of %d marked and %d true)", e.F1(), e.Correct, e.System, e.Gold)
	}
	if j.Dev.Words > 0 {
		for _, way := range inputsFor(&m.Card.Recipe) {
			parsed := asInput(j.Dev.words, way)
			stats := p.Parse(parsed)
			t := score.CompareWords(j.Dev.words, parsed)
			s := cardScore(t, way.name, options.Fill)
			m.Card.DevScores = append(m.Card.DevScores, s)
			m.Card.CommonShare = rounded(score.Percent(stats.CommonWords, stats.Words))
			j.logf("dev, given %-8s  %s%s", s.Input, describe(s, options.Fill), entities(&j.Dev, parsed))
		}
	}
	if j.SilverDev.Words > 0 {
		parsed := asInput(j.SilverDev.words, input{})
		p.Parse(parsed)
		t := score.CompareWords(j.SilverDev.words, parsed)
		j.logf("agreement with %s, given no tags  %s%s", j.SilverDev.Name, describe(cardScore(t, "", options.Fill), options.Fill), entities(&j.SilverDev, parsed))
	}
	return nil
}

func rounded(percent float64) float64 { return math.Round(100*percent) / 100 }

// cardScore leaves at 0 the columns that are not predicted.
func cardScore(r *score.Report, input string, predicted conllu.Columns) card.Score {
	share := func(column conllu.Columns, right int) float64 {
		if predicted&column == 0 {
			return 0
		}
		return rounded(score.Percent(right, r.Measures[score.Words].Gold))
	}
	return card.Score{
		Input: input, UAS: rounded(r.F1(score.UAS)), LAS: rounded(r.F1(score.LAS)), UPOS: rounded(r.F1(score.UPOS)),
		XPOS: share(conllu.XPOS, r.Measures[score.XPOS].Correct), Feats: share(conllu.Feats, r.ExactFeats),
		Lemmas: share(conllu.Lemma, r.Measures[score.Lemmas].Correct),
	}
}

// describe leaves out the columns that are not predicted.
func describe(s card.Score, predicted conllu.Columns) string {
	line := fmt.Sprintf("UAS %.2f  LAS %.2f  UPOS %.2f", s.UAS, s.LAS, s.UPOS)
	add := func(column conllu.Columns, name string, percent float64) {
		if predicted&column != 0 {
			line += fmt.Sprintf("  %s %.2f", name, percent)
		}
	}
	add(conllu.XPOS, "XPOS", s.XPOS)
	add(conllu.Feats, "FEATS", s.Feats)
	add(conllu.Lemma, "lemmas", s.Lemmas)
	return line
}
