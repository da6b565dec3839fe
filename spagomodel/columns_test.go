package spagomodel_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/train"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// possessive is a sentence whose first token is two words.
const possessive = `# text = %[1]s's goat sees a ferry.
1-2	%[1]s's	_	_	_	_	_	_	_	_
1	%[1]s	%[1]s	NOUN	NO	Number=Sing	3	nmod:poss	_	_
2	's	's	PART	POS	_	1	case	_	_
3	goat	goat	NOUN	NO	Number=Sing	4	nsubj	_	_
4	sees	see	VERB	VE	Person=3|Tense=Pres	0	root	_	_
5	a	a	DET	DE	PronType=Art	6	det	_	_
6	ferry	ferry	NOUN	NO	Number=Sing	4	obj	_	SpaceAfter=No
7	.	.	PUNCT	PU	_	4	punct	_	_

`

// file is a whole pipeline that has learned the toy grammar.
var file = sync.OnceValue(func() []byte {
	r := must(recipe.Preset("fast"))
	r.WordSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 16, 1, 16, 16, 16, 16
	r.Epochs, r.BatchWords, r.Rate, r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout = 10, 40, 0.03, 0.1, 0, 0, 0
	text := toy.Text(toy.Inflect(1, toy.Sentences(1, 60)))
	for _, owner := range strings.Fields("pilot goat harbour baker sister otter pilot goat ferry café Ann Bob") {
		text += fmt.Sprintf(possessive, owner)
	}
	job := train.Job{Card: card.Card{Recipe: r}, Corpus: train.NewCorpus(&r, spelling.Current()), Log: func(string) {}}
	must(0, job.Corpus.ReadTreebank(context.Background(), train.Source{Reader: strings.NewReader(text)}, true))
	return must(job.Run(context.Background()))
})

func load() *spagomodel.Model { return must(modelfile.Load(file())) }

const everything = conllu.Lemma | conllu.XPOS | conllu.Feats

func parse(m *spagomodel.Model, fill conllu.Columns, words ...conllu.Word) ([]conllu.Word, spagomodel.Stats) {
	p := must(spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Fill: fill, Confidence: true}))
	words = slices.Clone(words)
	return words, p.Parse([][]conllu.Word{words})
}

// forms splits at "|".
func forms(text string) (words []conllu.Word) {
	for form := range strings.SplitSeq(text, "|") {
		words = append(words, conllu.Word{Form: form})
	}
	return words
}

func arcs(words []conllu.Word) (text string) {
	for _, w := range words {
		text += fmt.Sprintf("%d:%s ", w.Head, w.Deprel)
	}
	return strings.TrimSpace(text)
}

func TestOnlyTheNamedColumnsAreFilled(t *testing.T) {
	for fill, want := range map[conllu.Columns][3]string{
		0: {}, conllu.Lemma: {"goat"}, conllu.XPOS: {1: "NOS"}, conllu.Feats: {2: "Number=Plur"}, everything: {"goat", "NOS", "Number=Plur"},
	} {
		words, _ := parse(load(), fill, forms("the|goats|sees|a|pilot|.")...)
		if w := words[1]; [3]string{w.Lemma, w.XPOS, w.Feats} != want || w.UPOS != "NOUN" {
			t.Errorf("filling %03b: %+v", fill, w)
		}
	}
}

func TestFilledCellsAgreeWithGivenOnes(t *testing.T) {
	for given, want := range map[conllu.Word]conllu.Word{
		{XPOS: "NO"}:                      {UPOS: "NOUN", XPOS: "NO", Feats: "Number=Sing"},
		{Feats: "Case=Nom|Number=Sing"}:   {UPOS: "NOUN", XPOS: "NO", Feats: "Case=Nom|Number=Sing"},
		{UPOS: "VERB"}:                    {UPOS: "VERB", XPOS: "VE", Feats: "Person=3|Tense=Pres"},
		{UPOS: "NN", Lemma: "billy goat"}: {UPOS: "NN", XPOS: "NOS", Feats: "Number=Plur"},
	} {
		words := forms("the|goats|sees|a|pilot|.")
		words[1], words[1].Form = given, "goats"
		words, _ = parse(load(), everything, words...)
		if w := words[1]; w.UPOS != want.UPOS || w.XPOS != want.XPOS || w.Feats != want.Feats || w.Lemma == "" || given.Lemma != "" && w.Lemma != given.Lemma {
			t.Errorf("given %+v: %+v", given, w)
		}
	}
}

func TestOddSpellingsChangeNothingButAreKept(t *testing.T) {
	plain, _ := parse(load(), 0, forms("pilot|'s|goat|sees|a|café|.")...)
	odd := forms("\u200bpilot |&apos;s|ｇｏａｔ|se\u00ades|a|cafe\u0301|．")
	got, _ := parse(load(), 0, odd...)
	for i, want := range plain {
		want.Form = odd[i].Form
		if got[i] != want {
			t.Errorf("%+v, want %+v", got[i], want)
		}
	}
}

func TestSpacesAndContractionsOfOtherTokenisers(t *testing.T) {
	for text, want := range map[string]string{
		" |the|goat|\u00a0|sees|a|ferry| ": "2:dep 3:det 5:nsubj 3:dep 0:root 7:det 5:obj 7:dep",
		"pilot’s|goat|sees|a|ferry|.":      "2:nmod:poss 3:nsubj 0:root 5:det 3:obj 3:punct",
		" ":                                "0:root",
	} {
		if got, stats := parse(load(), everything, forms(text)...); arcs(got) != want || stats.Words != len(got) {
			t.Errorf("%q: %s in %d words, want %s", text, arcs(got), stats.Words, want)
		}
	}
}

func TestPlaceholderTagsAreCounted(t *testing.T) {
	words := forms("the|goat|sees|a|ferry")
	for i := range words {
		words[i].UPOS = "X"
	}
	_, all := parse(load(), 0, words...)
	words[2].UPOS = "VERB"
	if _, most := parse(load(), 0, words...); all.PlaceholderUPOS != 1 || most.PlaceholderUPOS != 0 {
		t.Errorf("%d and %d sentences, want 1 and 0", all.PlaceholderUPOS, most.PlaceholderUPOS)
	}
}

// favour makes a network's labeller choose one relation wherever it may.
func favour(m *spagomodel.Model, n *spagomodel.Network, relation string) {
	ops.Values(n.Heads[n.LabelHead()].Output.B).Data[slices.Index(m.Card.Classes.Deprels, relation)] += 100
}

func TestTheRulesOverrideTheLabeller(t *testing.T) {
	for _, ruled := range []bool{true, false} {
		m := load()
		favour(m, m.Networks[0], "nsubj")
		if !ruled {
			m.Card.Rules = nil
		}
		words, _ := parse(m, 0, forms("goat|sees|ferry")...)
		if twice := words[0].Deprel == words[2].Deprel; twice == ruled || words[0].Head != 2 || words[2].Head != 2 {
			t.Errorf("with rules %v: %s", ruled, arcs(words))
		}
	}
}

func TestBothNetworksHaveASayInLabels(t *testing.T) {
	for network := range spagomodel.Directions {
		m := load()
		m.Card.Recipe.SharedTrunk, m.Card.Rules, m.Networks = false, nil, nil
		for i := range spagomodel.Directions {
			m.Networks = append(m.Networks, m.NewNetwork(i, ops.Random(toy.Rand(1))))
		}
		favour(m, m.Networks[network], "amod")
		if words, _ := parse(m, 0, forms("the|goat|sees|a|ferry")...); strings.Count(arcs(words), "amod") != 4 {
			t.Errorf("network %d was not heard: %s", network, arcs(words))
		}
	}
}

func TestEnginesAndBatchesAgreeOnEveryColumn(t *testing.T) {
	m := load()
	run := func(stock bool, sentences [][]conllu.Word) [][]conllu.Word {
		must(spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Fill: everything, Stock: stock})).Parse(sentences)
		return sentences
	}
	input := func() [][]conllu.Word { return toy.Forms(toy.Inflect(2, toy.Sentences(2, 12))) }
	together, stock := run(false, input()), run(true, input())
	for s, words := range input() {
		if alone := run(false, [][]conllu.Word{words})[0]; !slices.Equal(alone, together[s]) || !slices.Equal(alone, stock[s]) {
			t.Errorf("alone %+v, in a batch %+v, on the stock engine %+v", alone, together[s], stock[s])
		}
	}
}

func TestAModelThatMetNoAddressesIgnoresTheirSpelling(t *testing.T) {
	m := load()
	with := func(address string) []conllu.Word {
		words, _ := parse(m, conllu.XPOS, forms("the|goat|sees|"+address)...)
		words[3].Form = ""
		return words
	}
	want := with("https://example.org/")
	for _, address := range []string{"ann@example.sees", "www.example.org/goat", "ftp://the"} {
		if got := with(address); !slices.Equal(got, want) {
			t.Errorf("%s: %+v, want %+v", address, got, want)
		}
	}
	if slices.Equal(with("example.sees"), want) {
		t.Error("the spelling of other words is ignored too")
	}
}
