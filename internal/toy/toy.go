// Package toy makes data for tests: random trees, and a treebank of a tiny
// made-up grammar that a tiny model can learn.
package toy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// Rand returns a seeded source.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// RandomTree returns a tree of n words with one root; most have crossing arcs.
func RandomTree(rng *rand.Rand, n int) transition.Tree {
	tree, order := make(transition.Tree, n+1), rng.Perm(n)
	for i := 1; i < n; i++ {
		tree[order[i]+1] = order[rng.IntN(i)] + 1
	}
	return tree
}

// TreeOf returns the words' heads.
func TreeOf(words []conllu.Word) transition.Tree {
	tree := transition.Tree{transition.Root}
	for _, w := range words {
		tree = append(tree, w.Head)
	}
	return tree
}

// IsTree reports whether there is one root, and every word leads to it.
func IsTree(tree transition.Tree) bool {
	roots := 0
	for d := 1; d < len(tree); d++ {
		if tree[d] == transition.Root {
			roots++
		}
		for w, steps := d, 0; w != transition.Root; w, steps = tree[w], steps+1 {
			if w < 0 || w >= len(tree) || steps == len(tree) {
				return false
			}
		}
	}
	return roots == 1
}

var vocabulary = map[string][]string{
	"DET": {"the", "a"}, "ADJ": {"red", "old", "small"}, "NOUN": {"ferry", "goat", "café", "pilot", "harbour"},
	"VERB": {"sees", "follows", "paints"}, "ADP": {"of"}, "PUNCT": {"."},
}

// Sentences returns n clauses. In some, a phrase after the object belongs to the
// subject, which makes a non-projective arc.
func Sentences(seed uint64, n int) [][]conllu.Word {
	rng, sentences := Rand(seed), make([][]conllu.Word, n)
	for s := range sentences {
		var words []conllu.Word
		add := func(upos, deprel string, head int) int {
			form := vocabulary[upos][rng.IntN(len(vocabulary[upos]))]
			words = append(words, conllu.Word{Form: form, UPOS: upos, XPOS: upos[:2], Head: head, Deprel: deprel})
			return len(words)
		}
		phrase := func(deprel string, head int, marked bool) int {
			first := len(words)
			if marked {
				add("ADP", "case", 0)
			}
			add("DET", "det", 0)
			for range rng.IntN(3) {
				add("ADJ", "amod", 0)
			}
			for i := first; i < len(words); i++ {
				words[i].Head = len(words) + 1
			}
			return add("NOUN", deprel, head)
		}
		subject := phrase("nsubj", 0, false)
		verb := add("VERB", "root", 0)
		words[subject-1].Head = verb
		phrase("obj", verb, false)
		if rng.IntN(3) == 0 {
			phrase("nmod:poss", subject, true)
		}
		add("PUNCT", "punct", verb)
		sentences[s] = words
	}
	return sentences
}

// Inflect gives the words lemmas and features, and makes some nouns plural.
func Inflect(seed uint64, sentences [][]conllu.Word) [][]conllu.Word {
	rng := Rand(seed)
	for _, words := range sentences {
		for i := range words {
			switch w := &words[i]; {
			case w.UPOS == "VERB":
				w.Lemma, w.Feats = strings.TrimSuffix(w.Form, "s"), "Person=3|Tense=Pres"
			case w.UPOS == "NOUN" && rng.IntN(2) == 0:
				w.Lemma, w.Form, w.XPOS, w.Feats = w.Form, w.Form+"s", "NOS", "Number=Plur"
			case w.UPOS == "NOUN":
				w.Lemma, w.Feats = w.Form, "Number=Sing"
			case w.UPOS == "DET":
				w.Lemma, w.Feats = w.Form, "PronType=Art"
			default:
				w.Lemma = w.Form
			}
		}
	}
	return sentences
}

// Forms returns a copy of sentences with nothing but the forms.
func Forms(sentences [][]conllu.Word) [][]conllu.Word {
	bare := make([][]conllu.Word, len(sentences))
	for s, words := range sentences {
		for _, w := range words {
			bare[s] = append(bare[s], conllu.Word{Form: w.Form})
		}
	}
	return bare
}

// Text returns sentences as CoNLL-U.
func Text(sentences [][]conllu.Word) string {
	var text strings.Builder
	for s, words := range sentences {
		fmt.Fprintf(&text, "# sent_id = %d\n", s+1)
		for i, w := range words {
			misc := "_"
			if w.Entity != "" {
				misc = "NER=" + w.Entity
			}
			fmt.Fprintf(&text, "%d\t%s\t%s\t%s\t%s\t%s\t%d\t%s\t_\t%s\n",
				i+1, w.Form, cmp.Or(w.Lemma, "_"), cmp.Or(w.UPOS, "_"), cmp.Or(w.XPOS, "_"), cmp.Or(w.Feats, "_"), w.Head, w.Deprel, misc)
		}
		text.WriteString("\n")
	}
	return text.String()
}
