// Package draw turns dependency trees into pictures, in which corpus text is
// only ever text.
package draw

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
)

// Options say what a picture shows and marks.
type Options struct {
	Doubt      float32   // arcs with a lower confidence are marked
	Relations  Relations // and so are these, in another way
	Lemmas     Lemmas    // and the words with these
	ShowLemmas bool      // in the terminal too
	Enhanced   bool      // add what DEPS has beyond the tree
}

// A Tree is one sentence to draw. Its words must make a tree with one root.
type Tree struct {
	ID, Text string
	Words    []conllu.Word
	Options
}

func (t *Tree) doubtful(w *conllu.Word) bool { return w.Confidence < t.Doubt }

// labelOf returns the label of a word's arc in the tree. DEPS may extend it, as in obl:in.
func (t *Tree) labelOf(w *conllu.Word) string {
	if t.Enhanced {
		for a := range enhanced.Arcs(w.Deps) {
			if isBasic(w, a) {
				return a.Label
			}
		}
	}
	return w.Deprel
}

// extraArcs returns the arcs to word i, counted from 0, that only its DEPS has.
func (t *Tree) extraArcs(i int) []enhanced.Arc {
	if !t.Enhanced {
		return nil
	}
	w := &t.Words[i]
	return slices.DeleteFunc(slices.Collect(enhanced.Arcs(w.Deps)), func(a enhanced.Arc) bool {
		return isBasic(w, a) || a.Head > len(t.Words) || a.Head == i+1
	})
}

func isBasic(w *conllu.Word, a enhanced.Arc) bool {
	return a.Head == w.Head && covers(w.Deprel, a.Label)
}

func (t *Tree) hasEntities() bool {
	return slices.ContainsFunc(t.Words, func(w conllu.Word) bool { return w.Entity != "" })
}

// Relations is a list in which "nsubj" covers "nsubj:pass" too.
type Relations []string

// Has reports whether the list covers a label.
func (r Relations) Has(label string) bool {
	return slices.ContainsFunc(r, func(name string) bool { return covers(name, label) })
}

// covers reports whether a label is a relation or a subtype of it.
func covers(relation, label string) bool {
	rest, ok := strings.CutPrefix(label, relation)
	return ok && (rest == "" || rest[0] == ':')
}

// HasPickedRelation reports whether any arc that is drawn to word i, counted from 0, is one of Relations.
func (t *Tree) HasPickedRelation(i int) bool {
	isPicked := func(a enhanced.Arc) bool { return t.Relations.Has(a.Label) }
	return t.Relations.Has(t.labelOf(&t.Words[i])) || slices.ContainsFunc(t.extraArcs(i), isPicked)
}

// Lemmas is a list that is searched without regard to case or Unicode normalisation.
type Lemmas []string

// Has reports whether a lemma is on the list.
func (l Lemmas) Has(lemma string) bool {
	return lemma != "" && slices.ContainsFunc(l, func(listed string) bool {
		return strings.EqualFold(norm.NFC.String(listed), norm.NFC.String(lemma))
	})
}
