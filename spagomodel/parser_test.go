package spagomodel_test

import (
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// v1 learned the toy grammar, and must never be made again.
var v1 = must(os.ReadFile("testdata/v1.model"))

// wordSalad returns sentences on which the toy model is unsure.
func wordSalad(seed uint64, n int) [][]conllu.Word {
	pool := append(slices.Concat(toy.Sentences(seed, 5)...),
		conllu.Word{}, conllu.Word{Form: "sheep"}, conllu.Word{Form: "Painting"}, conllu.Word{Form: "語\xff", UPOS: "NN", Feats: "|=|"})
	rng, sentences := toy.Rand(seed), make([][]conllu.Word, n)
	for s := range sentences {
		for range 1 + rng.IntN(25) {
			w := pool[rng.IntN(len(pool))]
			w.Head, w.Deprel = 0, ""
			if rng.IntN(2) == 0 {
				w.UPOS, w.XPOS = "", ""
			}
			sentences[s] = append(sentences[s], w)
		}
	}
	return sentences
}

func parsed(m *spagomodel.Model, o spagomodel.Options, sentences [][]conllu.Word) [][]conllu.Word {
	must(spagomodel.NewParser(m, o)).Parse(sentences)
	return sentences
}

func checkTrees(t *testing.T, sentences [][]conllu.Word) {
	t.Helper()
	for _, words := range sentences {
		if !toy.IsTree(toy.TreeOf(words)) || slices.ContainsFunc(words, func(w conllu.Word) bool {
			return (w.Head == 0) != (w.Deprel == "root") || w.Deprel == ""
		}) {
			t.Fatalf("not one labelled tree: %+v", words)
		}
	}
}

func TestEveryDecoderGivesOneLabelledTree(t *testing.T) {
	m := must(modelfile.Load(v1))
	for method := range bidirectional.DDDO + 1 {
		checkTrees(t, parsed(m, spagomodel.Options{Decoder: m.Decoder(method)}, wordSalad(uint64(method), 100)))
	}
}

func TestASentenceDoesNotDependOnItsNeighbours(t *testing.T) {
	m := must(modelfile.Load(v1))
	o := spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}
	together, p := parsed(m, o, wordSalad(1, 100)), must(spagomodel.NewParser(m, o))
	for s, words := range wordSalad(1, 100) {
		p.Parse([][]conllu.Word{words})
		if !slices.Equal(words, together[s]) {
			t.Fatalf("alone %+v, in a batch %+v", words, together[s])
		}
	}
}

func TestRepeatedWordsAreEachCounted(t *testing.T) {
	m := must(modelfile.Load(v1))
	p := must(spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.L2R)}))
	got := p.Parse([][]conllu.Word{slices.Repeat([]conllu.Word{{Form: "語語"}, {Form: "語語", UPOS: "NN"}}, 3)})
	if got.ForeignWords != 6 || got.Untagged != 6 || got.UnknownUPOS != 3 {
		t.Errorf("%+v", got)
	}
}

func TestAModelParsesAlikeWithOnlyItsPackedWeights(t *testing.T) {
	whole, packed := must(modelfile.Load(v1)), must(modelfile.Load(v1))
	packed.KeepOnlyPacked()
	o := spagomodel.Options{Decoder: whole.Decoder(bidirectional.DO), Confidence: true}
	if !reflect.DeepEqual(parsed(packed, o, wordSalad(3, 20)), parsed(whole, o, wordSalad(3, 20))) {
		t.Error("the results differ")
	}
	o.Stock = true
	if _, err := spagomodel.NewParser(packed, o); err == nil {
		t.Error("the stock engine starts without its weights")
	}
}

func TestEnginesAgree(t *testing.T) {
	m := must(modelfile.Load(v1))
	o := spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}
	tuned := slices.Concat(parsed(m, o, wordSalad(2, 30))...)
	o.Stock = true
	differing := 0
	for i, want := range slices.Concat(parsed(m, o, wordSalad(2, 30))...) {
		if got := tuned[i]; got.Head != want.Head || got.Deprel != want.Deprel || got.UPOS != want.UPOS || math.Abs(float64(got.Confidence-want.Confidence)) > 0.02 {
			differing++
		}
	}
	if differing*100 > len(tuned) {
		t.Errorf("%d of %d words differ", differing, len(tuned))
	}
}
