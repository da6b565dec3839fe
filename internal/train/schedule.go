package train

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// shardWords is the most of a mini-batch that one core takes, give or take a
// sentence. It does not depend on the number of cores, so neither does the model.
const shardWords = 256

// A miniBatch is the sentences of each shard of one update.
type miniBatch [][]*sentence

// A schedule says what each epoch, counted from 1, shows and at what rate.
type schedule struct {
	recipe *recipe.Recipe
	corpus *Corpus
}

func (s schedule) epochs() int { return s.recipe.Epochs + s.recipe.FinalEpochs }

// mayKeep reports whether dev may choose an epoch. Model-labelled data is too much to
// learn by heart, so an earlier epoch than its last would win only by a small dev set's noise.
func (s schedule) mayKeep(epoch int) bool {
	return s.corpus.silver.Words == 0 || epoch >= s.recipe.Epochs
}

// passes returns how often an epoch shows the treebank, and the model-labelled data.
func (s schedule) passes(epoch int) (treebank, silver int) {
	if epoch > s.recipe.Epochs {
		return 1, 0
	}
	share := s.recipe.TreebankShare
	wanted := share / (1 - share) * float64(s.corpus.silver.Words) / float64(s.corpus.treebank.Words)
	const mostPassesInAll = 60 // more would teach a small treebank by heart
	most := max(1, mostPassesInAll/s.recipe.Epochs)
	return min(max(1, int(math.Round(wanted))), most), 1
}

// rehearsedWords returns how many words of model-labelled data a final epoch shows beside the
// treebank. Their trees teach nothing. They are there for the tags and entities that the treebank
// lacks, which the network would otherwise forget.
func (s schedule) rehearsedWords(epoch int) int {
	if epoch <= s.recipe.Epochs {
		return 0
	}
	return min(s.corpus.treebank.Words, s.corpus.silver.Words)
}

// rehearsal draws the sentences that make up rehearsedWords.
func (s schedule) rehearsal(epoch int, rng *rand.Rand) []sentence {
	var drawn []sentence
	for left, silver := s.rehearsedWords(epoch), s.corpus.silver.sentences; left > 0; {
		tokens := silver[rng.IntN(len(silver))].tokens
		drawn = append(drawn, sentence{tokens: tokens, rehearsed: true})
		left -= len(tokens)
	}
	return drawn
}

// words returns how many words are shown up to the end of an epoch.
func (s schedule) words(epoch int) int {
	words := 0
	for ; epoch > 0; epoch-- {
		treebank, silver := s.passes(epoch)
		words += treebank*s.corpus.treebank.Words + silver*s.corpus.silver.Words + s.rehearsedWords(epoch)
	}
	return words
}

// rate returns the learning rate when a share of an epoch is done.
func (s schedule) rate(epoch int, done float64) float64 {
	const warmUp, finalShare = 0.02, 0.15
	r := s.recipe
	if epoch > r.Epochs {
		return finalShare * r.Rate * (1 - (float64(epoch-r.Epochs-1)+done)/float64(r.FinalEpochs))
	}
	if r.SteadyRate {
		return r.Rate
	}
	progress := (float64(epoch-1) + done) / float64(r.Epochs)
	return r.Rate * min(progress/warmUp, 1-progress)
}

// batches gives each shard sentences of roughly like length, which keeps the
// recurrent products wide without making every shard alike.
func (s schedule) batches(epoch int) []miniBatch {
	type ranked struct {
		*sentence
		rank float64
	}
	var order []ranked
	rng := rand.New(rand.NewPCG(s.recipe.Seed, ^uint64(epoch)))
	add := func(sentences []sentence, passes int) {
		for i := range len(sentences) * passes {
			sentence := &sentences[i%len(sentences)]
			order = append(order, ranked{sentence, float64(len(sentence.tokens)+4) * (1 + rng.Float64()/2)})
		}
	}
	treebank, silver := s.passes(epoch)
	add(s.corpus.treebank.sentences, treebank)
	add(s.corpus.silver.sentences, silver)
	add(s.rehearsal(epoch, rng), 1)
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })

	perBatch := (s.recipe.BatchWords + shardWords - 1) / shardWords
	var shards miniBatch
	for len(order) > 0 {
		var shard []*sentence
		for words := 0; words*perBatch < s.recipe.BatchWords && len(order) > 0; order = order[1:] {
			shard = append(shard, order[0].sentence)
			words += len(order[0].tokens)
		}
		shards = append(shards, shard)
	}
	rng.Shuffle(len(shards), func(i, j int) { shards[i], shards[j] = shards[j], shards[i] })
	return slices.Collect(slices.Chunk(shards, perBatch))
}
