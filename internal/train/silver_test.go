package train

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// The treebank has neither entities nor the second person, and the final epochs are many.
func TestWhatOnlyTheTeacherGivesSurvivesTheFinalEpochs(t *testing.T) {
	const secondPerson = "Person=2|Tense=Pres"
	taught := func(seed uint64, n int) [][]conllu.Word {
		return changed(withEntities(sentences(seed, n)), func(w *conllu.Word) {
			if w.Form == "sees" {
				w.Form, w.XPOS, w.Feats = "seest", "unheard", secondPerson
			}
		})
	}
	r := quickRecipe()
	r.Epochs, r.FinalEpochs, r.Anchor, r.EntityWeight = 5, 6, 0, 3
	job := newJob(t, r, sentences(1, 40), sentences(2, 5))
	check(job.Corpus.ReadSilver(t.Context(), source(taught(3, 60))))
	check(job.SilverDev.Read(t.Context(), source(taught(4, 10))))
	var log strings.Builder
	job.Log = func(line string) { log.WriteString(line + "\n") }
	m, gold := trained(t, job), taught(5, 20)
	parsed := parse(m, bidirectional.DO, gold)
	if entities := score.CompareWords(gold, parsed).Measures[score.Entities]; entities.F1() < 95 || m.Card.BestEpochs[0] <= r.Epochs {
		t.Errorf("entities %+v after epoch %d", entities, m.Card.BestEpochs[0])
	}
	for _, w := range slices.Concat(parsed...) {
		if (w.Form == "seest") != (w.Feats == secondPerson && w.XPOS == "VE") {
			t.Errorf("%s has XPOS %q and FEATS %q", w.Form, w.XPOS, w.Feats)
		}
	}
	if strings.Count(log.String(), "entity F1") != 1 {
		t.Errorf("only the model-labelled dev set has entities to score:\n%s", &log)
	}
}

func TestASentenceThatMisreadsASettledVerbIsDropped(t *testing.T) {
	uses := func(upos, person string, n int) [][]conllu.Word {
		return slices.Repeat([][]conllu.Word{{{Form: "hai", UPOS: upos, Feats: "Person=" + person, Deprel: "root"}}}, n)
	}
	mostlySecond := slices.Concat(uses("VERB", "3", 1), uses("AUX", "2", 4), uses("ADV", "2", 1))
	for name, test := range map[string]struct {
		treebank, silver [][]conllu.Word
		dropped          int
	}{
		"settled":               {uses("VERB", "2", 5), mostlySecond, 2},
		"too rare":              {uses("VERB", "2", 4), mostlySecond, 0},
		"also a noun":           {append(uses("VERB", "2", 9), uses("NOUN", "2", 1)...), mostlySecond, 0},
		"the teacher disagrees": {uses("VERB", "1", 5), mostlySecond, 0},
		"the third person":      {uses("VERB", "3", 5), append(uses("VERB", "3", 5), uses("VERB", "2", 1)...), 0},
	} {
		c := newJob(t, tinyRecipe(), test.treebank, sentences(2, 2)).Corpus
		check(c.ReadSilver(t.Context(), source(test.silver)))
		kept := len(test.silver) - test.dropped
		if got := c.silver; len(got.sentences) != kept || got.Sentences != kept || got.Words != kept || got.Skipped != test.dropped {
			t.Errorf("%s: %d sentences are kept, and counted as %+v", name, len(got.sentences), got.Data)
		}
	}
}

func TestAFinalEpochRehearsesTagsButNoTrees(t *testing.T) {
	r := tinyRecipe()
	r.FinalEpochs, r.Variants = 1, 0
	job := newJob(t, r, sentences(1, 10), sentences(2, 2))
	check(job.Corpus.ReadSilver(t.Context(), source(withEntities(sentences(3, 40)))))
	trainer := must(job.prepare())
	rehearsed := slices.DeleteFunc(slices.Concat(slices.Concat(trainer.schedule.batches(2)...)...), func(s *sentence) bool { return !s.rehearsed })
	if len(rehearsed) < 7 || len(rehearsed) > 13 {
		t.Fatalf("%d sentences are rehearsed beside the treebank's 10", len(rehearsed))
	}
	s, _ := readyShard(trainer)
	s.forward(rehearsed, false)
	for _, want := range s.targets {
		if want.deprel.class != none || want.lift != none || want.entity == none || len(s.loss.Tasks[0].Examples) > 0 {
			t.Fatalf("the target %+v, and %d moves", want, len(s.loss.Tasks[0].Examples))
		}
	}
}

func TestAColumnThatAFileLacksOrMarksDifferentlyTeachesNothing(t *testing.T) {
	for name, test := range map[string]struct {
		firstOnly []string
		change    func(*conllu.Word)
	}{
		"no XPOS":     {nil, func(w *conllu.Word) { w.XPOS = "" }},
		"no FEATS":    {nil, func(w *conllu.Word) { w.Feats = "" }},
		"other marks": {[]string{recipe.XPOS, recipe.Feats}, func(w *conllu.Word) { w.XPOS, w.Feats = "other", "Case=Nom" }},
	} {
		r := quickRecipe()
		r.FirstOnly, r.Epochs, r.EntityWeight = test.firstOnly, 12, 3
		job := newJob(t, r, withEntities(sentences(1, 30)), sentences(2, 5))
		check(job.Corpus.ReadTreebank(t.Context(), source(changed(sentences(3, 50), test.change)), false))
		m, gold := trained(t, job), withEntities(sentences(4, 20))
		got, entities := scored(m, gold), score.CompareWords(gold, parse(m, bidirectional.DO, gold)).Measures[score.Entities]
		if leastRight(got, score.XPOS, score.UFeats) < 97 || entities.Recall() < 90 {
			t.Errorf("%s: XPOS %.0f, FEATS %.0f, entities %+v", name, got.F1(score.XPOS), got.F1(score.UFeats), entities)
		}
	}
}

func TestANewFeatsGetsAnXPOSThatAgrees(t *testing.T) {
	chooserOf := func(lines ...string) *xposChooser {
		c := newXPOSChooser()
		for _, line := range lines {
			fields := strings.Fields(line)
			c.add(spagomodel.Bundle{XPOS: fields[0], Feats: fields[1]}, must(strconv.Atoi(fields[2])))
		}
		return c
	}
	coarse := chooserOf(
		"FIN Mood=Ind|Number=Sing|Person=3 500", "FIN Mood=Ind|Number=Plur|Person=1 90", "FIN Mood=Sub|Number=Sing|Person=3 30",
		"MODAL Mood=Ind|Number=Sing|Person=3 50", "IMP Mood=Imp|Number=Sing 2",
	)
	positional := chooserOf("V1S Number=Sing|Person=1 20", "V3S Number=Sing|Person=3 90", "V3P Number=Plur|Person=3 40")
	for _, test := range []struct {
		chooser           *xposChooser
		xpos, feats, want string
	}{
		{coarse, "MODAL", "Mood=Ind|Number=Sing|Person=2", "MODAL"},
		{coarse, "FIN", "Mood=Imp|Number=Plur|Person=2", "IMP"},
		{coarse, "", "Mood=Ind|Number=Plur|Person=3", "FIN"},
		{positional, "V3S", "Number=Sing|Person=2", ""},
		{positional, "V3S", "Number=Plur|Person=3|Polarity=Neg", "V3P"},
	} {
		if got := test.chooser.agreeing(spagomodel.Bundle{XPOS: test.xpos, Feats: test.feats}); got != test.want {
			t.Errorf("%s with %q became %q, want %q", test.feats, test.xpos, got, test.want)
		}
	}
}

// Dev has only chains, on which the first epochs do best, and SilverDev outweighs it.
func TestTheModelLabelledDevSetHelpsToChooseTheEpoch(t *testing.T) {
	job, _ := chainJob(t)
	alone := trained(t, job).Card.BestEpochs[0]
	job, _ = chainJob(t)
	check(job.SilverDev.Read(t.Context(), source(sentences(4, 40))))
	if together := trained(t, job).Card.BestEpochs[0]; together <= alone {
		t.Errorf("kept epoch %d by dev alone, and %d by both", alone, together)
	}
}

// The model agrees with SilverDev throughout, but Dev has another label for a third of the words.
func TestConfidenceFollowsTheGoldDevSetAndNotAgreement(t *testing.T) {
	rng := toy.Rand(1)
	dev := changed(sentences(2, 10), func(w *conllu.Word) {
		if w.Head != 0 && rng.IntN(3) == 0 {
			w.Deprel = "dep"
		}
	})
	job := newJob(t, quickRecipe(), sentences(1, 40), dev)
	check(job.SilverDev.Read(t.Context(), source(sentences(3, 300))))
	parsed := parse(trained(t, job), bidirectional.DO, dev)
	if claimed, right := 100*meanConfidence(parsed), score.CompareWords(dev, parsed).F1(score.LAS); math.Abs(claimed-right) > 10 {
		t.Errorf("it claims %.0f%% and gets %.0f%%", claimed, right)
	}
}

func meanConfidence(sentences [][]conllu.Word) (mean float64) {
	words := slices.Concat(sentences...)
	for _, w := range words {
		mean += float64(w.Confidence) / float64(len(words))
	}
	return mean
}

// The model is untrained and has no bias, so that it marks many words.
func TestBothEnginesMarkTheSameEntitiesAndChangeNothingElse(t *testing.T) {
	for _, shared := range []bool{true, false} {
		r := tinyRecipe()
		r.SharedTrunk, r.EightBit = shared, false
		m := must(tinyTrainer(r).draft())
		for _, n := range m.Networks {
			clear(ops.Values(n.Entities.Head.Output.B).Data)
		}
		run := func(options spagomodel.Options) [][]conllu.Word {
			words := toy.Forms(sentences(2, 10))
			options.Decoder = m.Decoder(bidirectional.Best)
			must(spagomodel.NewParser(m, options)).Parse(words)
			return words
		}
		tuned, stock := run(spagomodel.Options{Entities: true}), run(spagomodel.Options{Entities: true, Stock: true})
		if got := score.CompareWords(stock, tuned).Measures[score.Entities]; got.F1() < 90 || got.Gold < 5 {
			t.Errorf("shared trunk %v: %+v", shared, got)
		}
		unmarked := changed(tuned, func(w *conllu.Word) { w.Entity = "" })
		if !slices.Equal(slices.Concat(unmarked...), slices.Concat(run(spagomodel.Options{})...)) {
			t.Errorf("shared trunk %v: marking entities changes other columns", shared)
		}
	}
}

func TestATreebanksMarksCanBeIgnored(t *testing.T) {
	r := quickRecipe()
	r.Epochs, r.IgnoreTreebankMarks = 1, true
	gold := changed(sentences(1, 10), func(w *conllu.Word) { w.Entity = "B-MISC" })
	job := newJob(t, r, gold, sentences(2, 5))
	check(job.Corpus.ReadSilver(t.Context(), source(withEntities(sentences(3, 30)))))
	if types := trained(t, job).Card.Classes.Entities; len(types) != 2 || slices.Contains(types, "MISC") {
		t.Errorf("the model has the types %v", types)
	}
}

func TestSentencesWithARelationCanBeSkipped(t *testing.T) {
	r := quickRecipe()
	r.Epochs, r.SkipRelations = 1, []string{"orphan"}
	gold, silver := sentences(1, 10), sentences(3, 30)
	for _, words := range [][]conllu.Word{gold[0], silver[0], silver[7]} {
		words[slices.IndexFunc(words, func(w conllu.Word) bool { return w.Head != 0 })].Deprel = "orphan"
	}
	job := newJob(t, r, gold, sentences(2, 5))
	check(job.Corpus.ReadSilver(t.Context(), source(silver)))
	if c := job.Corpus; c.treebank.Sentences != 9 || c.treebank.Skipped != 1 || c.silver.Sentences != 28 || c.silver.Skipped != 2 {
		t.Errorf("the treebank is %+v, and the labels are %+v", c.treebank.Data, c.silver.Data)
	}
	if relations := trained(t, job).Card.Classes.Deprels; slices.Contains(relations, "orphan") {
		t.Errorf("the model has the relations %v", relations)
	}
}
