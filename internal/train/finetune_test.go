package train

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// tuningJob has the settings of the command's --init, and no dev set.
func tuningJob(t *testing.T, base *spagomodel.Model, gold [][]conllu.Word) Job {
	t.Helper()
	r := base.Card.Clone().Recipe
	r.ForTuning()
	job := Job{Card: card.Card{Recipe: r}, Corpus: NewCorpus(&r, base.Lexicon.Rules), Base: base, Workers: 1, Log: func(string) {}}
	check(job.Corpus.ReadTreebank(t.Context(), source(gold), false))
	return job
}

func TestAFewCorrectionsAreLearnedAndTheRestIsInherited(t *testing.T) {
	job := newJob(t, quickRecipe(), sentences(1, 60), sentences(2, 5))
	job.Card.Licence, job.Card.Credit = "CC BY-SA 4.0", "A toy treebank."
	base := trained(t, job)
	corrected := changed(sentences(3, 6), func(w *conllu.Word) {
		w.XPOS = "" // as an editor that hides the column leaves it
		if w.Deprel == "nsubj" {
			w.Feats = "Case=Nom|" + w.Feats
		}
	})
	job = tuningJob(t, base, corrected)
	job.Card.Credit = "Our corrections."
	tuned := trained(t, job)
	if got := scored(tuned, corrected); got.ExactFeats != got.Measures[score.Words].Gold || scored(base, corrected).ExactFeats == got.ExactFeats {
		t.Errorf("%d of %d FEATS are right", got.ExactFeats, got.Measures[score.Words].Gold)
	}
	if got := scored(tuned, sentences(4, 20)); leastRight(got, score.LAS, score.XPOS) < 95 {
		t.Errorf("on other sentences: LAS %.0f, XPOS %.0f", got.F1(score.LAS), got.F1(score.XPOS))
	}
	c := &tuned.Card
	if c.Licence != "CC BY-SA 4.0" || !strings.HasPrefix(c.Credit, "Our corrections.") || !strings.HasSuffix(c.Credit, "A toy treebank.") {
		t.Errorf("licence %q, credit %q", c.Licence, c.Credit)
	}
	weights := func(m *spagomodel.Model) []float32 { return ops.Values(m.Calibrator.Head.Output.W).Data }
	if !slices.Equal(weights(tuned), weights(base)) || !slices.Equal(c.Decoders, base.Card.Decoders) || c.BestEpochs[0] != c.Recipe.Epochs {
		t.Errorf("decoders %v, epoch %d of %d, calibration %v", c.Decoders, c.BestEpochs[0], c.Recipe.Epochs, weights(tuned))
	}
}

func TestModelsOfEveryFormatCanBeFineTunedAndLearnEntities(t *testing.T) {
	for _, name := range []string{"v1.model", "v2.model"} {
		base := must(modelfile.Load(must(os.ReadFile("../../spagomodel/testdata/" + name))))
		gold := withEntities(sentences(1, 15))
		job := tuningJob(t, base, gold)
		job.Card.Recipe.Epochs, job.Card.Recipe.BatchWords, job.Card.Recipe.Rate = 25, 40, 0.02
		parsed := parse(trained(t, job), bidirectional.DO, gold)
		if las, entities := score.CompareWords(gold, parsed).F1(score.LAS), score.CompareWords(gold, parsed).Measures[score.Entities]; las < 90 || entities.F1() < 70 {
			t.Errorf("%s: LAS %.0f, entities %+v", name, las, entities)
		}
	}
}

func TestTheAnchorDrawsTheWeightsBack(t *testing.T) {
	r := tinyRecipe()
	r.Anchor = 0.25
	k := tinyTrainer(r).learners[0]
	weights := ops.Values(k.net.Params()[0].Param).Data
	weights[0], weights[1] = 1, float32(math.NaN())
	k.anchorHere()
	weights[0], weights[1] = 5, 5
	if got := ops.Values(k.snapshot().Params()[0].Param).Data[:2]; !slices.Equal(got, []float32{4, 5}) {
		t.Errorf("a weight that went from 1 to 5, and one without an anchor, became %v", got)
	}
}

func TestACheckpointWithImpossibleCountersIsRefused(t *testing.T) {
	for _, change := range []func(*checkpoint){
		func(c *checkpoint) { c.Next.Update = -1 }, func(c *checkpoint) { c.Next.Update = 1000 },
		func(c *checkpoint) { c.Next.Epoch = -1 }, func(c *checkpoint) { c.Next.Epoch = 2 },
		func(c *checkpoint) { c.Learners[0].Steps = -1 }, func(c *checkpoint) { c.Learners[0].Steps = math.MaxInt },
	} {
		state := checkpoint{Next: position{Epoch: 1}, Learners: make([]learnerState, 1)}
		change(&state)
		var file modelfile.Sections
		file.Add(checkpointSection, must(json.Marshal(state)))
		if _, err := tinyTrainer(tinyRecipe()).restoreCheckpoint(nil, must(file.Encode())); !errors.Is(err, errDamagedCheckpoint) {
			t.Errorf("%+v: %v", state, err)
		}
	}
}
