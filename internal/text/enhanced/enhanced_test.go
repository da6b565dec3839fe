package enhanced

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// sentence reads "form,upos,head,deprel[,feats[,deps]]" for each word. DEPS is by default the basic arc.
func sentence(text string) []conllu.Word {
	var words []conllu.Word
	for item := range strings.FieldsSeq(text) {
		f := append(strings.Split(item, ","), "", "")
		head, _ := strconv.Atoi(f[2])
		w := conllu.Word{Form: f[0], UPOS: f[1], Head: head, Deprel: f[3], Feats: f[4], Deps: f[5]}
		if w.Deps == "" {
			w.Deps = f[2] + ":" + f[3]
		}
		words = append(words, w)
	}
	return words
}

// check enhances the tree of a sentence, and compares the result with its DEPS.
func check(t *testing.T, m *Model, text string) {
	t.Helper()
	want := sentence(text)
	got := slices.Clone(want)
	NewEnhancer(m, []string{passiveSubject}).Enhance(got)
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s\n%q has %s, want %s", text, want[i].Form, got[i].Deps, want[i].Deps)
		}
	}
}

func TestRules(t *testing.T) {
	for _, text := range []string{
		// Shared dependents.
		"Ann,PROPN,2,nsubj,,2:nsubj|4:nsubj came,VERB,0,root and,CCONJ,4,cc left,VERB,2,conj,,2:conj:and",
		"Ann,PROPN,2,nsubj came,VERB,0,root but,CCONJ,5,cc Bo,PROPN,5,nsubj left,VERB,2,conj,,2:conj:but",
		"Ann,PROPN,2,nsubj,,2:nsubj|4:nsubj:pass came,VERB,0,root was,AUX,4,aux:pass seen,VERB,2,conj",
		"Ann,PROPN,2,nsubj:pass,,2:nsubj:pass|3:nsubj|4:nsubj:pass seen,VERB,0,root,VerbForm=Part left,VERB,2,conj,VerbForm=Fin heard,VERB,2,conj,VerbForm=Part",
		"I,PRON,2,nsubj tried,VERB,0,root look,VERB,2,conj,Mood=Imp",
		"I,PRON,2,nsubj vengo,VERB,0,root,Person=1|VerbForm=Fin vas,VERB,2,conj,Person=2|VerbForm=Fin",
		"Ann,PROPN,2,nsubj,,2:nsubj|3:nsubj came,VERB,0,root will,AUX,2,conj",
		"Ann,PROPN,2,nsubj,,2:nsubj|3:nsubj came,VERB,0,root tired,ADJ,2,conj",
		"Ann,PROPN,2,nsubj came,VERB,0,root thanks,NOUN,2,conj",
		"came,VERB,0,root Ann,PROPN,1,nsubj,,1:nsubj|3:nsubj left,VERB,1,conj",
		"came,VERB,0,root Ann,PROPN,1,nsubj tired,ADJ,1,conj",
		"Ann,PROPN,2,nsubj,,2:nsubj|4:nsubj came,VERB,0,root it,PRON,4,obj ate,VERB,2,conj",
		"buy,VERB,0,root sell,VERB,1,conj books,NOUN,1,obj,,1:obj|2:obj",
		"buy,VERB,0,root books,NOUN,1,obj read,VERB,1,conj",
		// Shared heads, with each conjunct's own marker and the last one's conjunction.
		"Al,PROPN,5,nsubj Bo,PROPN,1,conj,,1:conj:or|5:nsubj or,CCONJ,4,cc Cy,PROPN,1,conj,,1:conj:or|5:nsubj came,VERB,0,root",
		"sat,VERB,0,root in,ADP,3,case Rome,PROPN,1,obl,,1:obl:in at,ADP,5,case home,NOUN,3,conj,,1:obl:at|3:conj Oslo,PROPN,3,conj,,1:obl:in|3:conj",
		// Control, through chains and conjuncts.
		"Ann,PROPN,2,nsubj,,2:nsubj|3:nsubj:xsubj|4:nsubj:xsubj|5:nsubj:xsubj wants,VERB,0,root try,VERB,2,xcomp go,VERB,3,xcomp stay,VERB,4,conj,,3:xcomp|4:conj",
		"Ann,PROPN,2,nsubj told,VERB,0,root Bo,PROPN,2,iobj,,2:iobj|4:nsubj:xsubj go,VERB,2,xcomp",
		// Relative clauses.
		"man,NOUN,0,root,,0:root|3:nsubj|4:nsubj who,PRON,3,nsubj,PronType=Rel,1:ref came,VERB,1,acl:relcl left,VERB,3,conj,,1:acl:relcl|3:conj",
		"man,NOUN,0,root,,0:root|3:nsubj|5:nsubj who,PRON,3,nsubj,PronType=Rel,1:ref came,VERB,1,acl who,PRON,5,nsubj,PronType=Rel,1:ref left,VERB,3,conj,,1:acl|3:conj",
		"box,NOUN,0,root,,0:root|5:obl:in in,ADP,3,case which,PRON,5,obl,PronType=Rel,1:ref it,PRON,5,nsubj lay,VERB,1,acl:relcl",
		"man,NOUN,0,root,,0:root|3:nmod:poss whose,PRON,3,nmod:poss,PronType=Rel,1:ref dog,NOUN,4,nsubj ran,VERB,1,acl:relcl",
		"town,NOUN,0,root,,0:root|4:obl where,ADV,4,advmod,PronType=Rel,1:ref I,PRON,4,nsubj live,VERB,1,acl:relcl",
		"book,NOUN,0,root,,0:root|4:obj I,PRON,3,nsubj,Case=Nom|PronType=Prs,3:nsubj|4:nsubj:xsubj want,VERB,1,acl:relcl read,VERB,3,xcomp",
		"town,NOUN,0,root,,0:root|3:obl:in I,PRON,3,nsubj live,VERB,1,acl:relcl in,ADP,3,obl",
		"mand,NOUN,0,root,,0:root|3:nsubj som,ADP,3,nsubj,,1:ref kom,VERB,1,acl:relcl",
		"mand,NOUN,0,root,,0:root|4:nsubj (,PUNCT,4,punct der,PRON,4,nsubj,Case=Nom,1:ref kom,VERB,1,acl:relcl",
		"book,NOUN,0,root,,0:root|4:obj now,ADV,4,advmod han,PRON,4,nsubj,Case=Nom read,VERB,1,acl:relcl",
		"libro,NOUN,0,root,,0:root|2:obj leo,VERB,1,acl:relcl,Person=1|VerbForm=Fin",
		"libro,NOUN,0,root,,0:root|2:obj lees,VERB,1,acl:relcl,Person=2|VerbForm=Fin",
		"hombre,NOUN,0,root,,0:root|2:nsubj lee,VERB,1,acl:relcl,Person=3|VerbForm=Fin",
		"idea,NOUN,0,root that,SCONJ,4,mark I,PRON,4,nsubj left,VERB,1,acl,,1:acl:that",
		// Markers.
		"left,VERB,0,root Because,ADP,4,case of,ADP,2,fixed rain,NOUN,1,obl,,1:obl:because_of",
		"left,VERB,0,root from,ADP,4,case under,ADP,4,case it,PRON,1,obl,,1:obl:under",
		"left,VERB,0,root when,ADV,3,advmod,PronType=Int asked,VERB,1,advcl,,1:advcl:when",
		"left,VERB,0,root til,ADP,3,case noon,NOUN,1,obl,,1:obl:till athwart,ADP,5,case it,PRON,1,obl,Case=Acc",
	} {
		check(t, English(), text)
	}
	check(t, nil, "sat,VERB,0,root in,ADP,3,case Rome,PROPN,1,obl")
	check(t, &Model{Labels: []string{"nmod:gen", "obl:do:gen", "obl:na:acc", "obl:na:loc"}},
		"x,VERB,0,root na,ADP,3,case a,NOUN,1,obl,Case=Loc,1:obl:na:loc b,NOUN,3,nmod,Case=Gen,3:nmod:gen "+
			"do,ADP,6,case 5,NUM,1,obl,,1:obl:do:gen na,ADP,8,case 6,NUM,1,obl u,ADP,10,case c,NOUN,8,nmod,Case=Gen")
}

func train(t *testing.T, trainer *Trainer, texts ...string) *Model {
	t.Helper()
	for range 30 {
		for _, text := range texts {
			trainer.Add(sentence(text), true)
		}
	}
	m, err := trainer.Train(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	saved, err := Decode(m.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestATreebankCorrectsTheGuesses(t *testing.T) {
	texts := []string{
		"often,ADV,2,advmod,,2:advmod|3:advmod came,VERB,0,root left,VERB,2,conj,,0:root|2:conj",
		"once,ADV,2,advmod came,VERB,0,root left,VERB,2,conj,,0:root|2:conj",
		"Ann,PROPN,2,nsubj,,2:nsubj|4:nsubj promised,VERB,0,root Bo,PROPN,2,obj go,VERB,2,xcomp",
		"Ann,PROPN,2,nsubj told,VERB,0,root Bo,PROPN,2,obj,,2:obj|4:nsubj go,VERB,2,xcomp",
		"sat,VERB,0,root ve,ADP,3,case vlaku,NOUN,1,obl,Case=Loc,1:obl:v:loc",
	}
	m := train(t, &Trainer{}, texts...)
	for _, text := range texts {
		check(t, m, text)
	}
	if again := train(t, &Trainer{}, texts...); !bytes.Equal(again.Bytes(), m.Bytes()) {
		t.Error("training does not repeat")
	}
}

func TestAKindOfArcThatATreebankLacksIsLeftToTheRules(t *testing.T) {
	m := train(t, &Trainer{}, "Ann,PROPN,2,nsubj came,VERB,0,root left,VERB,2,conj,,0:root|2:conj")
	check(t, m, "Ann,PROPN,2,nsubj,,2:nsubj|3:nsubj came,VERB,0,root left,VERB,2,conj,,0:root|2:conj")
}

func TestTheValidatorDecidesTheLabels(t *testing.T) {
	trainer := &Trainer{Permits: func(label string) bool { return label == "obl:v:loc" || label == "obl:agent:v:loc" }}
	const text = "sat,VERB,0,root ve,ADP,3,case vlaku,NOUN,1,obl,Case=Loc,1:obl:v:loc ve,ADP,5,case a,NOUN,1,obl:agent,Case=Loc"
	withoutDeps := sentence(text)
	withoutDeps[1].Lemma, withoutDeps[3].Lemma = "v", "v"
	trainer.Add(withoutDeps, false)
	m := train(t, trainer, "sat,VERB,0,root u,ADP,3,case a,NOUN,1,obl,,1:obl:u")
	check(t, m, text+" u,ADP,7,case b,NOUN,1,obl")
}

func TestDecodeRefusesALabelThatBreaksALine(t *testing.T) {
	if _, err := Decode([]byte(`{"labels": ["obl:a\tb"]}`)); err == nil {
		t.Error("no error")
	}
}

// randomSentence has random words, and heads that pick chooses among the words placed so far.
func randomSentence(random *rand.Rand, n int, pick func(placed int) int) []conllu.Word {
	relations := strings.Fields("nsubj nsubj:pass obj obl conj conj conj xcomp acl:relcl acl:relcl advcl case cc fixed aux goeswith")
	words, order := make([]conllu.Word, n), random.Perm(n)
	for placed, i := range order {
		words[i] = conllu.Word{Form: "in", UPOS: "VERB", Deprel: "root"}
		if random.IntN(3) == 0 {
			words[i].UPOS, words[i].Feats = "PRON", "PronType=Rel"
		}
		if placed > 0 {
			words[i].Head, words[i].Deprel = order[pick(placed)]+1, relations[random.IntN(len(relations))]
		}
	}
	return words
}

// TestEveryGraphIsValid checks what UD's validator demands of DEPS.
func TestEveryGraphIsValid(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 2)), NewEnhancer(English(), []string{passiveSubject})
	for round := range 4000 {
		// Half of the rounds answer at random, as weights might.
		e.oracle = nil
		if round%2 == 0 {
			e.oracle = func(question, proposal, bool, *linear.Features) bool { return random.IntN(3) > 0 }
		}
		words := randomSentence(random, 1+random.IntN(12), random.IntN)
		e.Enhance(words)
		reached := map[int]bool{0: true}
		for range words {
			for i, w := range words {
				for a := range Arcs(w.Deps) {
					reached[i+1] = reached[i+1] || reached[a.Head]
				}
			}
		}
		for i, w := range words {
			last, valid := -1, reached[i+1] && (w.Deprel != "goeswith" || w.Deps == fmt.Sprint(w.Head, ":goeswith"))
			for a := range Arcs(w.Deps) {
				valid = valid && a.Head > last && a.Head != i+1 && (a.Head == 0) == (a.Label == "root") && wellFormed().MatchString(a.Label)
				last = a.Head
			}
			if !valid {
				t.Fatalf("word %d of %v", i+1, words)
			}
		}
	}
}

func BenchmarkNonsense(b *testing.B) {
	random, e := rand.New(rand.NewPCG(3, 4)), NewEnhancer(English(), nil)
	for name, pick := range map[string]func(int) int{"flat": func(int) int { return 0 }, "deep": func(n int) int { return n - 1 }, "random": random.IntN} {
		for _, n := range []int{1000, 10_000} {
			words := randomSentence(random, n, pick)
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					e.Enhance(words)
				}
			})
		}
	}
}

func TestMemoAgreesWithRelationOf(t *testing.T) {
	names := strings.Fields("nsubj obj iobj obl nmod advcl acl aux cop case mark cc conj punct amod")
	rng := rand.New(rand.NewPCG(1, 2))
	var memo relationMemo
	// Random subtypes make far more labels than there are slots.
	for range 5000 {
		label := names[rng.IntN(len(names))] + []string{"", ":relcl", ":" + strconv.Itoa(rng.IntN(1000))}[rng.IntN(3)]
		if got, want := memo.of(label), relationOf(label); got != want {
			t.Fatalf("%q is relation %d, want %d", label, got, want)
		}
	}
}
