package train

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/score"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// tinyRecipe has every part of the network, in sizes that need padding.
func tinyRecipe() recipe.Recipe {
	r := must(recipe.Preset("default"))
	r.WordSize, r.TagSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 10, 6, 2, 12, 14, 12, 12
	r.SharedTrunk = true
	r.Epochs, r.BatchWords, r.Rate, r.HideTags, r.Segments = 1, 60, 0.02, 0.6, false
	return r
}

// quickRecipe learns the toy grammar in a moment.
func quickRecipe() recipe.Recipe {
	r := tinyRecipe()
	r.Layers, r.Epochs, r.BatchWords, r.Rate = 1, 10, 40, 0.03
	r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout, r.Variants = 0.1, 0, 0, 0, 0
	return r
}

func sentences(seed uint64, n int) [][]conllu.Word { return toy.Inflect(seed, toy.Sentences(seed, n)) }

// changed applies a change to every word.
func changed(sentences [][]conllu.Word, change func(w *conllu.Word)) [][]conllu.Word {
	for _, words := range sentences {
		for i := range words {
			change(&words[i])
		}
	}
	return sentences
}

// withEntities makes each plural subject a person, and each object with its adjectives a place.
func withEntities(sentences [][]conllu.Word) [][]conllu.Word {
	for _, words := range sentences {
		for i, w := range words {
			switch {
			case w.Deprel == "nsubj" && w.Feats == "Number=Plur":
				words[i].Entity = "B-PER"
			case w.Deprel == "obj":
				first := i
				for ; words[first-1].UPOS == "ADJ"; first-- {
					words[first].Entity = "I-LOC"
				}
				words[first].Entity = "B-LOC"
			}
		}
	}
	return sentences
}

func source(sentences [][]conllu.Word) Source {
	return Source{Name: "toy", Reader: strings.NewReader(toy.Text(sentences))}
}

func tinyVectors(lexicon.Counts) (*lexicon.Vectors, error) {
	return lexicon.ReadVectors(strings.NewReader("goat 1 2 3\nferry -1 0 2\nsheep 1 2 2\n"), "vectors", 9, nil)
}

func tinyTrainer(r recipe.Recipe) *trainer {
	corpus := NewCorpus(&r, spelling.Current())
	check(corpus.ReadTreebank(context.Background(), source(withEntities(sentences(1, 12))), false))
	return must(newTrainer(&card.Card{Recipe: r}, corpus, tinyVectors, nil))
}

// readyShard returns a shard of the first network whose weights are packed, and sentences for it.
func readyShard(trainer *trainer) (*shard, []*sentence) {
	k := trainer.learners[0]
	trainer.runAll(k.begin(1, 0))
	return k.shards[0], trainer.schedule.batches(1)[0][0]
}

func (s *shard) reseed() { s.seed = *rand.NewPCG(5, 5) }

func newJob(t *testing.T, r recipe.Recipe, gold, dev [][]conllu.Word) Job {
	t.Helper()
	job := Job{Card: card.Card{Recipe: r}, Corpus: NewCorpus(&r, spelling.Current()), Workers: 1, Log: func(string) {}}
	check(job.Corpus.ReadTreebank(t.Context(), source(gold), false))
	check(job.Dev.Read(t.Context(), source(dev)))
	return job
}

func trained(t *testing.T, job Job) *spagomodel.Model {
	t.Helper()
	return must(modelfile.Load(must(job.Run(t.Context()))))
}

// parse returns what a model makes of the forms alone.
func parse(m *spagomodel.Model, method bidirectional.Method, gold [][]conllu.Word) [][]conllu.Word {
	words := toy.Forms(gold)
	options := spagomodel.Options{Decoder: m.Decoder(method), Fill: m.Columns(), Confidence: method == bidirectional.DO}
	options.Entities = len(m.Card.Classes.Entities) > 0
	must(spagomodel.NewParser(m, options)).Parse(words)
	return words
}

func scored(m *spagomodel.Model, gold [][]conllu.Word) *score.Report {
	return score.CompareWords(gold, parse(m, bidirectional.DO, gold))
}

// leastRight returns the lowest share of right words, in percent, among some measures.
func leastRight(r *score.Report, measures ...score.Measure) float64 {
	least := 100.0
	for _, m := range measures {
		least = min(least, r.F1(m))
	}
	return least
}

// lossOfEpoch runs an epoch and returns the first network's mean loss of a word.
func (t *trainer) lossOfEpoch(epoch int) float64 {
	check(t.runEpoch(epoch, 0, func(int, int) error { return nil }))
	return t.learners[0].meanLoss()
}
