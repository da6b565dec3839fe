package train

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

// oracle.Projectivize is the reference. It may lift an arc past an ancestor that
// would have served, so it is never lower.
func TestLiftingIsProjectiveAndGoesNoHigherThanNeeded(t *testing.T) {
	rng := toy.Rand(1)
	for range 500 {
		tree := toy.RandomTree(rng, 1+rng.IntN(14))
		got, reference := lifted(tree), oracle.Projectivize(tree)
		if !toy.IsTree(got) || len(oracle.NonProjective(got)) > 0 || !slices.Equal(lifted(reference), reference) {
			t.Fatalf("%v became %v", tree, got)
		}
		for d := 1; d < len(tree); d++ {
			ancestor := tree[d]
			for ancestor != got[d] && ancestor != reference[d] && ancestor != transition.Root {
				ancestor = tree[ancestor]
			}
			if ancestor != got[d] {
				t.Fatalf("%v became %v, where the reference has %v", tree, got, reference)
			}
		}
	}
}

func BenchmarkLiftingAHugeTree(b *testing.B) {
	tree := toy.RandomTree(toy.Rand(1), 10_000)
	for b.Loop() {
		lifted(tree)
	}
}

func TestVariantsAreProjectiveTreesOfTheSameArcs(t *testing.T) {
	r := tinyRecipe()
	trainer := tinyTrainer(r)
	l, rng := trainer.learners[0].lookup, toy.Rand(1)
	l.emoticon = token{form: 1, relation: 99}
	var x instance
	kinds := map[[2]int]bool{}
	for range 30 {
		for _, s := range trainer.schedule.corpus.treebank.sentences {
			x.augment(s, 1, l, rng)
			kinds[[2]int{int(x.casing), min(max(len(x.tokens)-len(s.tokens), -2), 1)}] = true
			if tree := x.tree(nil); !toy.IsTree(tree) || len(oracle.NonProjective(tree)) > 0 {
				t.Fatalf("%+v became %+v", s.tokens, x.tokens)
			}
			headForm := func(tokens []token, of token) int32 { return append([]token{{form: none}}, tokens...)[of.head].form }
			for _, got := range x.tokens {
				if got.relation != 99 && !slices.ContainsFunc(s.tokens, func(old token) bool {
					return old.form == got.form && headForm(s.tokens, old) == headForm(x.tokens, got)
				}) {
					t.Fatalf("%+v became %+v", s.tokens, x.tokens)
				}
			}
		}
	}
	for _, kind := range [][2]int{{int(upperCase), 0}, {int(lowerCase), 0}, {int(titleCase), -2}, {int(asWritten), -1}, {int(asWritten), 1}} {
		if !kinds[kind] {
			t.Errorf("no variant has casing %d and %+d words", kind[0], kind[1])
		}
	}
}

func TestTheTeachersProbabilitiesAreRead(t *testing.T) {
	r := tinyRecipe()
	c := NewCorpus(&r, spelling.Current())
	check(c.ReadSilver(t.Context(), Source{Reader: strings.NewReader(
		"1\ta\t_\tX\t_\t_\t2\tobl\t_\tHeadProbs=2:0.60,3:0.20,0:0.10|DeprelProbs=nmod:poss:0.50,obl:0.50\n" +
			"2\tb\t_\tX\t_\t_\t0\troot\t_\tHeadProbs=0:0.5,9:0.5|UposProbs=nonsense\n3\tc\t_\tX\t_\t_\t2\tobj\t_\t_\n\n")}))
	want := []softTarget{{0, softHead, 3, 0.25}, {0, softRelation, c.relations.numbers["nmod:poss"], 0.5}}
	if got := c.silver.sentences[0].softTargets; !slices.Equal(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestTheScheduleGivesTheTreebankItsShareAndTheLastWord(t *testing.T) {
	r := tinyRecipe()
	r.Epochs, r.FinalEpochs, r.TreebankShare, r.BatchWords = 2, 1, 0.5, 600
	c := NewCorpus(&r, spelling.Current())
	check(c.ReadTreebank(t.Context(), source(sentences(1, 50)), false))
	check(c.ReadSilver(t.Context(), source(sentences(2, 150))))
	s := schedule{&r, c}
	for epoch, want := range map[int][2]int{1: {3, 1}, 3: {1, 0}} {
		shown := map[*sentence]int{}
		for _, batch := range s.batches(epoch) {
			for _, sentence := range slices.Concat(batch...) {
				shown[sentence]++
			}
		}
		if got := [2]int{shown[&c.treebank.sentences[49]], shown[&c.silver.sentences[149]]}; got != want {
			t.Errorf("epoch %d shows a gold and a model-labelled sentence %v times, want %v", epoch, got, want)
		}
	}
	if got, want := s.words(3), 8*c.treebank.Words+2*c.silver.Words; got != want {
		t.Errorf("%d words in all, the rehearsed ones included, want %d", got, want)
	}
	rates := []float64{s.rate(1, 0.001), s.rate(1, 0.1), s.rate(2, 0.5), s.rate(2, 0.999), s.rate(3, 0), s.rate(3, 0.9)}
	if rates[0] >= rates[1] || rates[1] <= rates[2] || rates[2] <= rates[3] || rates[3] >= rates[4] || rates[4] <= rates[5] || rates[5] <= 0 {
		t.Errorf("the rates %v do not rise, fall, and fall again", rates)
	}
}

func TestWordDropoutHidesRareWordsMoreOften(t *testing.T) {
	r := tinyRecipe()
	r.WordDropout, r.Variants, r.MinCount = 3, 0, 1
	gold := [][]conllu.Word{{{Form: "rare", Deprel: "root"}}}
	for range 27 {
		gold = append(gold, []conllu.Word{{Form: "common", Deprel: "root"}})
	}
	job := newJob(t, r, gold, gold)
	s, _ := readyShard(must(job.prepare()))
	for i, want := range []float64{3.0 / (3 + 1), 3.0 / (3 + 27)} {
		const times = 1000
		s.fillBatch(slices.Repeat([]*sentence{&job.Corpus.treebank.sentences[i]}, times))
		hidden := 0.0
		for _, word := range s.batch.Inputs.Words {
			if word.Forms[0] == s.batch.Reader.Unknown() {
				hidden += 1.0 / times
			}
		}
		if math.Abs(hidden-want) > 0.05 {
			t.Errorf("%q was hidden %.2f of the time, want %.2f", gold[i][0].Form, hidden, want)
		}
	}
}

func TestEntityMarksBecomeClassesByPlace(t *testing.T) {
	const outside, begin, inside = 0, 1, 2
	l := &lookup{marks: []markEntry{{entityType: none}, {0, true}, {0, false}}}
	var tokens []token
	for _, mark := range []int32{begin, begin, inside, inside, outside, inside, inside, none} {
		tokens = append(tokens, token{entity: mark})
	}
	class := func(first, last bool) int { return spagomodel.EntityClass(0, first, last) }
	for i, want := range []int{class(true, true), class(true, false), class(false, false), class(false, true), spagomodel.OutsideEntities, class(true, false), class(false, true), none} {
		if got := l.entityClass(tokens, i); int(got) != want {
			t.Errorf("word %d has class %d, want %d", i, got, want)
		}
	}
}

func TestSomeSentencesAreShownWithoutDiacritics(t *testing.T) {
	gold := changed(sentences(1, 200), func(w *conllu.Word) { w.Form += "ă" })
	for language, wanted := range map[string]bool{"ro": true, "sv": false} {
		r := tinyRecipe()
		corpus := NewCorpus(&r, spelling.ForLanguage(language))
		check(corpus.ReadTreebank(t.Context(), source(gold), false))
		trainer := must(newTrainer(&card.Card{Recipe: r}, corpus, nil, nil))
		var x instance
		unaccented, rng := 0, toy.Rand(1)
		for _, s := range corpus.treebank.sentences {
			x.augment(s, 1e-9, trainer.learners[0].lookup, rng)
			if !strings.HasSuffix(corpus.forms.values[x.tokens[0].form], "ă") {
				unaccented++
			}
		}
		hasRow := slices.ContainsFunc(trainer.model.Lexicon.Words.Keys(), func(word string) bool { return strings.HasSuffix(word, "a") })
		if unaccented > 0 != wanted || unaccented > len(gold)/5 || hasRow != wanted {
			t.Errorf("%s: %d sentences lost their diacritics, and such a word has a row: %v", language, unaccented, hasRow)
		}
	}
}

func TestOnlyTaggedWordsAreShownWithoutTheirForms(t *testing.T) {
	r := tinyRecipe()
	r.HideForms, r.HideTags, r.WordDropout, r.MinCount = 0.4, 0.5, 0, 1
	s, sentences := readyShard(tinyTrainer(r))
	s.fillBatch(slices.Repeat(sentences, 30))
	words, formless := map[bool]float64{}, map[bool]float64{} // by whether they are tagged
	for _, word := range s.batch.Inputs.Words {
		words[len(word.Tags) > 0]++
		if slices.Equal(word.Forms, []int32{s.batch.Reader.Unknown()}) {
			formless[len(word.Tags) > 0]++
		}
	}
	if math.Abs(formless[true]/words[true]-0.4) > 0.06 || formless[false] > 0 || words[false] == 0 {
		t.Errorf("%v of %v words have no form", formless, words)
	}
}
