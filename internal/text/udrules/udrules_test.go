package udrules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

var (
	testRelations = strings.Fields(`dep nsubj nsubj:pass nsubj:outer obj iobj obl nmod advmod aux aux:pass cop det case mark cc conj
		appos flat flat:foreign fixed goeswith orphan punct ccomp root`)
	testTags    = tagNames[1:]
	testBundles = func() []Bundle {
		bundles := []Bundle{{"ADP", TraitsOf("ExtPos=ADV")}, {"ADP", TraitsOf("ExtPos=ADP")}, {"NOUN", TraitsOf("Typo=Yes")}, {"PART", TraitsOf("Polarity=Neg")}, {"X", TraitsOf("Foreign=Yes")}}
		for _, upos := range testTags {
			bundles = append(bundles, Bundle{upos, TraitsOf("")})
		}
		return bundles
	}()
)

func newRepairer() *Repairer {
	var all Rules
	for _, d := range definitions[:fixedHeadTag] {
		all = append(all, d.name)
	}
	return NewRepairer(append(all, "from-a-later-release"), testRelations, testTags, testBundles)
}

// sentence reads "head,relations,tags[,feats]" for each word. Rivals follow a ">"
// with what they cost, as in "obj>iobj2"; all others cost 20. A tag in lower case is given.
func sentence(text string, fill bool) (words []conllu.Word, choices []Choice) {
	score := func(names []string, ranking string) (int, []float32) {
		scores, ranked := slices.Repeat([]float32{-20}, len(names)), strings.Split(ranking, ">")
		for _, rival := range ranked[1:] {
			scores[slices.Index(names, rival[:len(rival)-1])] = -float32(rival[len(rival)-1] - '0')
		}
		best := slices.Index(names, ranked[0])
		scores[best] = 0
		return best, scores
	}
	for item := range strings.FieldsSeq(text) {
		f := append(strings.Split(item, ","), "")
		head, _ := strconv.Atoi(f[0])
		w, c := conllu.Word{Head: head, Feats: f[3]}, Choice{FillFeats: fill && f[3] == ""}
		c.Relation, c.RelationScores = score(testRelations, f[1])
		if f[2] == strings.ToLower(f[2]) {
			w.UPOS = strings.ToUpper(f[2])
		} else {
			c.UPOS, c.UPOSScores = score(testTags, f[2])
		}
		words, choices = append(words, w), append(choices, c)
	}
	return words, choices
}

func named(words []conllu.Word, choices []Choice) []conllu.Word {
	words = slices.Clone(words)
	for i, c := range choices {
		words[i].Deprel = testRelations[c.Relation]
		if c.UPOSScores != nil {
			words[i].UPOS = testTags[c.UPOS]
		}
	}
	return words
}

func TestRepair(t *testing.T) {
	for _, c := range []struct {
		name, sentence string
		fill           bool
		want           string // the words that change
	}{
		{"cheaper tag", "2,aux>dep5,NOUN>AUX1 0,root,VERB", true, "1:2,aux,AUX"},
		{"cheaper label", "2,aux>nsubj1,NOUN>AUX5 0,root,VERB", true, "1:2,nsubj,NOUN"},
		{"both at once", "2,aux>det1,NOUN>DET1 0,root,VERB", true, "1:2,det,DET"},
		{"given tag", "2,aux>root1>nsubj9,noun 0,root,VERB", true, "1:2,nsubj,NOUN"},
		{"foreign tags", "2,aux,md 0,root,vb", true, ""},
		{"placeholder tags", "2,aux,x 0,root,x", true, ""},
		{"three subjects", "4,nsubj>obl9,NOUN 4,nsubj>obj1,NOUN 4,nsubj>obj2>nsubj:outer3,NOUN 0,root,VERB", true, "2:4,obj,NOUN 3:4,nsubj:outer,NOUN"},
		{"two objects", "0,root,VERB 1,obj>iobj1,PRON 1,obj>obl2,NOUN", true, "2:1,iobj,PRON"},
		{"passive auxiliary", "3,nsubj>nsubj:pass1,NOUN 3,aux:pass>aux2,AUX 0,root,VERB", true, "1:3,nsubj:pass,NOUN"},
		{"passive subject", "3,nsubj:pass>nsubj2,NOUN 3,aux>aux:pass1,AUX 0,root,VERB", true, "2:3,aux:pass,AUX"},
		{"leftward conjunct", "2,conj>appos1>nmod2,NOUN 0,root,NOUN", true, "1:2,nmod,NOUN"},
		{"oblique of a nominal", "0,root,VERB 1,obj,NOUN 2,obl>nmod3,NOUN", true, "3:2,nmod,NOUN"},
		{"orphan", "0,root,VERB 1,obj>conj1,NOUN 2,orphan,NOUN", true, "2:1,conj,NOUN"},
		{"lifted off an auxiliary", "2,nsubj,NOUN 3,aux,AUX 0,root,VERB", true, "1:3,nsubj,NOUN"},
		{"auxiliary relabelled", "2,nsubj,NOUN 4,aux>ccomp5,AUX 2,obl,NOUN 0,root,VERB", true, "2:4,ccomp,AUX"},
		{"negated auxiliary", "3,aux,AUX 1,advmod,PART 0,root,VERB", true, ""},
		{"negated by an adverb", "3,aux,AUX 1,advmod,ADV,Polarity=Neg 0,root,VERB", false, ""},
		{"an adverb that is no negation", "3,aux,AUX 1,advmod,ADV,Degree=Pos 0,root,VERB", false, "2:3,advmod,ADV"},
		{"a particle with no FEATS", "3,aux,AUX 1,advmod,PART 0,root,VERB", false, ""},
		{"under a possessive", "3,det,DET,Poss=Yes 1,appos,NOUN 0,root,NOUN", false, ""},
		{"under another determiner", "3,det,DET,Number=Sing 1,appos>obl1,NOUN 0,root,NOUN", false, "2:1,obl,NOUN"},
		{"fixed across a mark", "5,case,ADP,ExtPos=ADP 1,fixed,ADP 1,punct,PUNCT 1,fixed,ADP 0,root,NOUN", false, ""},
		{"fixed across a word", "4,case,ADP,ExtPos=ADP 4,det,DET 1,fixed>conj1,ADP 0,root,NOUN", false, "3:1,conj,ADP"},
		{"goeswith and Typo", "0,root,noun,Typo=Yes 1,goeswith>dep1,x", false, ""},
		{"goeswith and no FEATS", "0,root,noun 1,goeswith>dep1,x", false, ""},
		{"goeswith and no Typo", "0,root,noun,Number=Sing 1,goeswith>dep1,x", false, "2:1,dep,X"},
		{"ExtPos to come", "3,advmod,ADP>ADV1 1,fixed,NOUN 0,root,VERB", true, ""},
		{"ExtPos impossible", "3,advmod,NOUN>ADV1 1,fixed,NOUN 0,root,VERB", true, "1:3,advmod,ADV"},
		{"no FEATS", "3,advmod,NOUN>ADV1 1,fixed,NOUN 0,root,VERB", false, ""},
		{"ExtPos given", "3,advmod>case1,adv,ExtPos=ADP 1,fixed,NOUN 0,root,VERB", false, "1:3,case,ADV"},
		{"fixed relabelled", "0,root,verb 1,obj,propn,ExtPos=PROPN 2,fixed>flat1,noun", true, "3:2,flat,NOUN"},
		{"goeswith", "0,root,VERB>NOUN1 1,goeswith>dep9,NOUN>X1", true, "2:1,dep,NOUN"},
		{"goeswith with a gap", "0,root,NOUN 1,dep,X 1,goeswith>dep1,X", true, "3:1,dep,X"},
		{"crossing mark", "2,nsubj,NOUN 0,root,VERB 1,punct,PUNCT", true, "3:2,punct,PUNCT"},
		{"mark under an arc", "0,root,VERB 4,det,DET 1,punct,PUNCT 1,obj,NOUN", true, "3:4,punct,PUNCT"},
		{"blameless mark", "2,nsubj,NOUN 0,root,VERB 4,punct,PUNCT 1,nmod,NOUN", true, ""},
	} {
		words, choices := sentence(c.sentence, c.fill)
		before := named(words, choices)
		changed := newRepairer().Repair(words, choices)
		var got []string
		for i, w := range named(words, choices) {
			if w != before[i] {
				got = append(got, fmt.Sprintf("%d:%d,%s,%s", i+1, w.Head, w.Deprel, w.UPOS))
			}
		}
		if strings.Join(got, " ") != c.want || changed != (c.want != "") {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, changed, c.want)
		}
	}
}

func TestNeed(t *testing.T) {
	c := newRepairer()
	c.Repair(sentence("3,advmod,ADP 1,fixed,NOUN 0,root,NOUN 3,goeswith,X 3,case,ADP 3,aux,AUX 6,advmod,PART 3,dep,X 8,flat:foreign,X", true))
	feats := []string{"", "ExtPos=ADV", "ExtPos=DET", "ExtPos=ADP", "Number=Sing|Typo=Yes", "Polarity=Neg", "Foreign=Yes"}
	for word, want := range map[int]string{0: "-yy----", 2: "----y--", 3: "y------", 4: "yy-yyyy", 6: "-----y-", 7: "------y", 8: "------y"} {
		need, got := c.Need(word), ""
		for _, f := range feats {
			got += map[bool]string{true: "y", false: "-"}[need.Allows(TraitsOf(f))]
		}
		if got != want || need.NoLemma != (word == 3) {
			t.Errorf("word %d allows %s, want %s; NoLemma is %v", word, got, want, need.NoLemma)
		}
	}
}

func TestOnlyTheWordsConcernedNeedTypoOrExtPos(t *testing.T) {
	feats := []string{"", "Typo=Yes", "ExtPos=ADV", "ExtPos=PROPN"}
	var bundles []Bundle
	for _, f := range feats {
		bundles = append(bundles, Bundle{"ADV", TraitsOf(f)}, Bundle{"PROPN", TraitsOf(f)})
	}
	c := NewRepairer(ValidatorRules(nil), testRelations, testTags, bundles)
	for text, want := range map[string]string{
		"2,advmod,adv 0,root,verb":             "yyy-",
		"0,root,adv 1,fixed,noun":              "yyy-",
		"0,root,propn 1,fixed,noun":            "--y-",
		"0,root,adv 1,goeswith,x":              "-y--",
		"0,root,adv 1,goeswith,x 1,fixed,noun": "-y--",
	} {
		c.Repair(sentence(text, true))
		got := ""
		for _, f := range feats {
			got += map[bool]string{true: "y", false: "-"}[c.Need(0).Allows(TraitsOf(f))]
		}
		if got != want {
			t.Errorf("%s allows %s, want %s", text, got, want)
		}
	}
}

func TestACrowdedWordKeepsItsLabel(t *testing.T) {
	for dependents, want := range map[int]bool{48: true, 49: false} {
		text := "2,aux>dep1,noun 0,root,verb" + strings.Repeat(" 1,conj,noun", dependents)
		if got := newRepairer().Repair(sentence(text, true)); got != want {
			t.Errorf("with %d dependents, repaired is %v", dependents, got)
		}
	}
}

func TestAGoeswithNeedsASpaceBeforeIt(t *testing.T) {
	for _, joined := range []bool{false, true} {
		words, choices := sentence("0,root,NOUN 1,goeswith>dep1,X", true)
		choices[0].Joined = joined
		if got := newRepairer().Repair(words, choices); got != joined {
			t.Errorf("joined is %v, and repaired is %v", joined, got)
		}
	}
}

func TestSurvey(t *testing.T) {
	var s Survey
	for range 300 {
		s.Add(named(sentence("2,nsubj,NOUN 0,root,VERB 2,obj,NOUN 2,obj,NOUN 4,conj,NOUN", false)))
	}
	s.Add(named(sentence("3,nsubj,NOUN 3,nsubj,NOUN 0,root,VERB 3,aux,VERB", false)))
	if got, want := s.Rules(), (Rules{"right-to-left-conj", "leaf-aux-cop", "too-many-subjects"}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	c := NewRepairer(s.Rules(), testRelations, testTags, nil)
	for text, want := range map[string]bool{
		"0,root,VERB 1,aux>dep1,NOUN":            false, // the treebank breaks this rule
		"0,root,VERB 1,obj,NOUN 1,obj>obl8,NOUN": false, // and this one, which is still preferred where it costs little
		"0,root,VERB 1,obj,NOUN 1,obj>obl6,NOUN": true,
		"0,root,VERB 1,nsubj,NOUN 1,nsubj,NOUN":  true,
	} {
		if got := c.Repair(sentence(text, true)); got != want {
			t.Errorf("%s: repaired is %v", text, got)
		}
	}
}

func TestEveryTagIsFound(t *testing.T) {
	for want, name := range tagNames {
		if got := tagOf(name); got != tag(want) {
			t.Errorf("%s is read as %s", name, tagNames[got])
		}
	}
}

// randomSentence has random scores, and heads that pick chooses among the words placed so far.
func randomSentence(random *rand.Rand, n int, pick func(placed int) int) ([]conllu.Word, []Choice) {
	words, choices, order := make([]conllu.Word, n), make([]Choice, n), random.Perm(n)
	score := func(n, usable int) (int, []float32) {
		scores := make([]float32, n)
		for i := range scores {
			scores[i] = 10 * random.Float32()
		}
		return slices.Index(scores, slices.Max(scores[:usable])), scores
	}
	for placed, i := range order {
		if placed > 0 {
			words[i].Head = order[pick(placed)] + 1
		}
		c := &choices[i]
		c.Relation, c.RelationScores = score(len(testRelations), len(testRelations)-1)
		c.UPOS, c.UPOSScores = score(len(testTags), len(testTags))
	}
	return words, choices
}

// depth is more than the number of words for one in a cycle.
func depth(words []conllu.Word, i int) (n int) {
	for ; i != 0 && n <= len(words); n++ {
		i = words[i-1].Head
	}
	return n
}

func TestRandomSentencesAreRepaired(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), newRepairer()
	for range 400 {
		words, choices := randomSentence(random, 1+random.IntN(12), random.IntN)
		before := slices.Clone(words)
		c.Repair(words, choices)
		for i, w := range words {
			if (w.Head == 0) != (before[i].Head == 0) || depth(words, i+1) > len(words) {
				t.Fatalf("not the same root, or no tree: %v", words)
			}
		}
		var s Survey
		s.Add(named(words, choices))
		// These are about FEATS, which has not been filled.
		s.violated[fixedExtPos], s.violated[goeswithTypo], s.violated[foreignTags] = 0, 0, 0
		if i := slices.IndexFunc(s.violated[:], func(n int) bool { return n > 0 }); i >= 0 {
			t.Fatalf("%s is broken in %v", definitions[i].name, named(words, choices))
		}
	}
}

func TestMayCrossAgreesWithEveryPairOfArcs(t *testing.T) {
	random, c := rand.New(rand.NewPCG(3, 4)), newRepairer()
	for range 1000 {
		words, choices := randomSentence(random, 1+random.IntN(7), random.IntN)
		want := false
		for i, a := range words {
			for j, b := range words {
				from, to := min(i+1, a.Head), max(i+1, a.Head)
				want = want || from < min(j+1, b.Head) && min(j+1, b.Head) < to && to < max(j+1, b.Head)
			}
		}
		c.load(words, choices)
		if c.mayCross() != want {
			t.Fatalf("want %v for %v", want, words)
		}
	}
}

const ordinary = "2,det,DET 4,nsubj,NOUN 4,aux,AUX 0,root,VERB 6,det,DET 4,obj,NOUN 9,case,ADP 9,det,DET 4,obl,NOUN 4,punct,PUNCT"

func TestOrdinarySentencesAllocateNothing(t *testing.T) {
	c := newRepairer()
	words, choices := sentence(ordinary, true)
	if n := testing.AllocsPerRun(10, func() { c.Repair(words, choices) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkOrdinary(b *testing.B) {
	c := newRepairer()
	words, choices := sentence(ordinary, true)
	for b.Loop() {
		c.Repair(words, choices)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(words)), "ns/word")
}

func BenchmarkNonsense(b *testing.B) {
	random, c := rand.New(rand.NewPCG(5, 6)), newRepairer()
	for name, pick := range map[string]func(int) int{"flat": func(int) int { return 0 }, "deep": func(n int) int { return n - 1 }, "random": random.IntN} {
		for _, n := range []int{1000, 10_000} {
			words, choices := randomSentence(random, n, pick)
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					c.Repair(slices.Clone(words), slices.Clone(choices))
				}
			})
		}
	}
}
