package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

func TestAModelLearnsEveryColumn(t *testing.T) {
	for _, shared := range []bool{true, false} {
		r := quickRecipe()
		r.SharedTrunk, r.FourBit = shared, shared
		m := trained(t, newJob(t, r, sentences(1, 60), sentences(2, 10)))
		if got := scored(m, sentences(3, 20)); leastRight(got, score.LAS, score.UPOS, score.XPOS, score.UFeats, score.Lemmas) < 97 {
			t.Errorf("shared trunk %v: %+v", shared, got)
		}
	}
}

// Training, the tuned engine and spago's own layers each have their own forward
// code, and saving folds the table.
func TestTheSavedModelParsesAsTheNetworkDoes(t *testing.T) {
	r := quickRecipe()
	r.Layers, r.Epochs, r.EightBit = 2, 1, false
	trainer, gold := tinyTrainer(r), sentences(5, 20)
	trainer.lossOfEpoch(1)
	gold[0][0].Form, gold[1][0].Form = "sheep", "unheard"
	live, m := toy.Forms(gold), must(trainer.draft())
	check(trainer.parseWith(trainer.learners[0].snapshot(), 0, live))
	for _, stock := range []bool{false, true} {
		saved := toy.Forms(gold)
		must(spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.L2R), Stock: stock, Fill: m.Columns()})).Parse(saved)
		if got := score.CompareWords(live, saved); leastRight(got, score.LAS, score.UPOS, score.UFeats) < 95 {
			t.Errorf("stock %v: %+v", stock, got)
		}
	}
	if m.Lexicon.Words.Find("sheep") < 0 {
		t.Error("a word that has only a pretrained vector was left out")
	}
}

func TestARareClassDoesNotCostTheOthersTheirPrecision(t *testing.T) {
	trainer := tinyTrainer(quickRecipe())
	weights := func(n *spagomodel.Network) []float32 { return ops.Values(n.Heads[n.LabelHead()].Output.W).Data }
	copy(weights(trainer.learners[0].net), []float32{0.1, -95})
	if saved := weights(must(trainer.draft()).Networks[0])[0]; math.Abs(float64(saved)-0.1) > 1e-3 {
		t.Errorf("0.1 was saved as %g", saved)
	}
}

func silverJob(t *testing.T) Job {
	t.Helper()
	r := tinyRecipe()
	r.Epochs, r.FinalEpochs, r.Anchor, r.BatchWords, r.SharedTrunk, r.Layers = 2, 2, 0.5, shardWords+1, false, 1
	job := newJob(t, r, sentences(1, 40), sentences(2, 3))
	check(job.Corpus.ReadSilver(t.Context(), source(withEntities(sentences(3, 30)))))
	return job
}

func TestTheFileDependsOnNeitherWorkersNorInterruptions(t *testing.T) {
	want := must(silverJob(t).Run(t.Context()))
	var state []byte
	stop, runs := errors.New("stop"), 0
	for ; ; runs++ {
		ctx, cancel := context.WithCancelCause(t.Context())
		job, updates := silverJob(t), 0
		job.Workers, job.Resume = 1+runs%4, state
		job.Checkpoint = func(saved []byte) error { state = saved; return nil }
		job.Progress = func(int, int) {
			updates++
			if updates > 1+runs%2 {
				cancel(stop)
			}
		}
		got, err := job.Run(ctx)
		cancel(nil)
		if errors.Is(err, stop) {
			continue
		}
		if err != nil || !bytes.Equal(got, want) || runs < 4 {
			t.Fatalf("after %d interruptions: error %v, same file %v", runs, err, bytes.Equal(got, want))
		}
		break
	}
	other := silverJob(t)
	other.Resume, other.Corpus.silver.sentences[7].tokens[0].form = state, 3
	if _, err := other.Run(t.Context()); !errors.Is(err, errOtherJob) {
		t.Errorf("resuming on other data: %v", err)
	}
}

// chainJob has a dev set of chains, on which a model does worse the more it learns.
func chainJob(t *testing.T) (Job, [][]conllu.Word) {
	t.Helper()
	dev := sentences(2, 20)
	for _, words := range dev {
		for i := range words {
			words[i].Head, words[i].Deprel = i, "dep"
		}
	}
	r := quickRecipe()
	r.SharedTrunk, r.Predicts, r.Rate, r.EightBit, r.HideTags = false, nil, 0.004, false, 1
	r.Tags = nil
	return newJob(t, r, sentences(1, 20), dev), dev
}

func TestModelLabelledDataIsLearnedToTheEnd(t *testing.T) {
	job, _ := chainJob(t)
	check(job.Corpus.ReadSilver(t.Context(), source(sentences(3, 5))))
	if c := trained(t, job).Card; c.BestEpochs[0] < c.Recipe.Epochs {
		t.Errorf("kept epoch %d of %d", c.BestEpochs[0], c.Recipe.Epochs)
	}
}

func TestTheBestEpochIsKept(t *testing.T) {
	job, dev := chainJob(t)
	var logged []float64
	job.Log = func(line string) {
		if _, rest, ok := strings.Cut(line, "dev UAS "); ok && strings.HasPrefix(line, "l2r epoch") {
			logged = append(logged, 0)
			must(fmt.Sscan(rest, &logged[len(logged)-1]))
		}
	}
	m := trained(t, job)
	best, got := slices.Max(logged), score.CompareWords(dev, parse(m, bidirectional.L2R, dev)).F1(score.UAS)
	if logged[m.Card.BestEpochs[0]-1] != best || math.Abs(got-best) > 2 || best < logged[len(logged)-1]+5 {
		t.Errorf("dev UAS by epoch %v; kept epoch %d, which scores %.2f", logged, m.Card.BestEpochs[0], got)
	}
}

// Nothing tells which of two labels an adjective has, so its arc is a toss-up.
func TestConfidenceIsLowWhereTheModelErrs(t *testing.T) {
	noisy := func(seed uint64, n int) [][]conllu.Word {
		gold, rng := sentences(seed, n), toy.Rand(seed)
		for _, words := range gold {
			for i := range words {
				if words[i].UPOS == "ADJ" && rng.IntN(2) == 0 {
					words[i].Deprel = "compound"
				}
			}
		}
		return gold
	}
	m := trained(t, newJob(t, quickRecipe(), noisy(1, 60), noisy(2, 30)))
	sums, counts := map[bool]float32{}, map[bool]float32{}
	for _, w := range slices.Concat(parse(m, bidirectional.DO, noisy(3, 20))...) {
		sums[w.UPOS == "ADJ"] += w.Confidence
		counts[w.UPOS == "ADJ"]++
	}
	if unsure, sure := sums[true]/counts[true], sums[false]/counts[false]; !(unsure > 0.3 && unsure < 0.7 && sure > 0.9) {
		t.Errorf("mean confidence %.2f in adjectives, %.2f in other words", unsure, sure)
	}
}

func TestOnlyTheTreebankMakesClasses(t *testing.T) {
	gold, silver := sentences(1, 5), sentences(2, 5)
	for i := range gold[0] {
		gold[0][i].XPOS = fmt.Sprint("tag", i)
	}
	for i := range 70 {
		gold = append(gold, []conllu.Word{{Form: "x", UPOS: "X", XPOS: fmt.Sprint("x", i), Deprel: "ROOT"}})
	}
	silver[0][0].Deprel, silver[0][0].UPOS, silver[0][1].Form, silver[1][0].Form = "stray", "STRAY", "novel", "novel"
	job := newJob(t, tinyRecipe(), gold, gold[:2])
	check(job.Corpus.ReadSilver(t.Context(), source(silver)))
	m := trained(t, job)
	if c := m.Card.Classes; slices.Contains(c.Deprels, "stray") || slices.Contains(c.UPOS, "STRAY") || len(c.XPOS) < 75 || m.Lexicon.Words.Find("novel") < 0 {
		t.Errorf("classes %+v, words %q", c, m.Lexicon.Words.Keys())
	}
	if root := parse(m, bidirectional.DO, gold[len(gold)-1:])[0][0]; root.Deprel != "ROOT" {
		t.Errorf("the root is labelled %q, where the treebank has ROOT", root.Deprel)
	}
}

func TestFineTuningAddsWordsAndLabelsAndKeepsTheOld(t *testing.T) {
	base := trained(t, newJob(t, quickRecipe(), sentences(1, 60), sentences(2, 5)))
	field := func(seed uint64, n int) [][]conllu.Word {
		gold := sentences(seed, n)
		for s, words := range gold {
			verb := 1 + slices.IndexFunc(words, func(w conllu.Word) bool { return w.Head == 0 })
			gold[s] = append(words, conllu.Word{Form: "alas", Lemma: "alas", UPOS: "INTJ", XPOS: "UH", Head: verb, Deprel: "discourse"})
		}
		return gold
	}
	tune := func(change func(*recipe.Recipe)) Job {
		r := base.Card.Clone().Recipe
		r.ForTuning()
		change(&r)
		job := newJob(t, r, field(3, 20), field(4, 5))
		job.Base = base
		return job
	}

	unmoved := trained(t, tune(func(r *recipe.Recipe) { r.Epochs, r.Rate = 1, 1e-6 }))
	if got := score.CompareWords(parse(base, bidirectional.L2R, field(5, 20)), parse(unmoved, bidirectional.L2R, field(5, 20))); leastRight(got, score.LAS, score.UFeats) < 98 {
		t.Errorf("before learning, the model differs from its base: %+v", got)
	}
	tuned := trained(t, tune(func(r *recipe.Recipe) { r.Epochs, r.BatchWords, r.Rate = 20, 40, 0.03 }))
	for name, gold := range map[string][][]conllu.Word{"old": sentences(6, 20), "new": field(7, 20)} {
		if got := scored(tuned, gold); leastRight(got, score.LAS, score.UPOS, score.XPOS, score.Lemmas) < 96 {
			t.Errorf("on the %s data: %+v", name, got)
		}
	}
	if tuned.Lexicon.Words.Find("alas") < 0 || tuned.Card.TunedFrom != base.Checksum() {
		t.Errorf("words %q, tuned from %q", tuned.Lexicon.Words.Keys(), tuned.Card.TunedFrom)
	}
}

// Only the differences between scores matter, so the base's may all be negative.
func TestNewClassesWinNothingUntilTheyAreTaught(t *testing.T) {
	base := trained(t, newJob(t, quickRecipe(), sentences(1, 60), sentences(2, 5)))
	want := parse(base, bidirectional.L2R, sentences(5, 20))
	for _, p := range base.Networks[0].Params() {
		if p.Name == spagomodel.LabelsName+".bias" || p.Name == spagomodel.UPOSName+".bias" {
			for i := range ops.Values(p.Param).Data {
				ops.Values(p.Param).Data[i] -= 30
			}
		}
	}
	crossing := []conllu.Word{
		{Form: "alas", UPOS: "INTJ", Head: 3, Deprel: "discourse"}, {Form: "sees", UPOS: "VERB", Deprel: "root"},
		{Form: "oh", UPOS: "INTJ", Head: 2, Deprel: "vocative"},
	}
	r := base.Card.Clone().Recipe
	r.ForTuning()
	r.Epochs, r.Rate = 1, 1e-6
	job := newJob(t, r, append(sentences(3, 5), crossing), sentences(4, 5))
	job.Base = base
	tuned := trained(t, job)
	if !slices.Contains(tuned.Card.Classes.Lifts, "vocative") {
		t.Fatalf("lifts %q", tuned.Card.Classes.Lifts)
	}
	if got := score.CompareWords(want, parse(tuned, bidirectional.L2R, sentences(5, 20))); leastRight(got, score.LAS, score.UPOS) < 98 {
		t.Errorf("the model differs from its base: %+v", got)
	}
}

func TestAModelOfOneDirectionSaysSo(t *testing.T) {
	r := tinyRecipe()
	r.OneDirection = true
	m := must(modelfile.Load(must(newJob(t, r, sentences(1, 5), sentences(2, 2)).Run(t.Context()))))
	if _, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO)}); err == nil || !strings.Contains(err.Error(), "l2r") {
		t.Errorf("joint decoding: %v", err)
	}
}
