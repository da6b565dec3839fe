package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A lesson is a training sentence with its look-ups done.
type lesson struct {
	trees [directions]transition.Tree // projective, in each direction's numbering
	words []lessonWord
}

type lessonWord struct {
	conllu.Word
	forms   []int32 // the word's own row first
	vector  int32
	dropout float64 // the chance of hiding its own row
	target
}

// A target holds the right classes of one word; -1 teaches nothing.
type target struct{ deprel, lift, upos, xpos int32 }

// mostXPOS keeps positional tag sets, with thousands of tags, from dominating
// the cost of training.
const mostXPOS = 64

func treeOf(words []conllu.Word) transition.Tree {
	tree := make(transition.Tree, len(words)+1)
	for i, w := range words {
		tree[i+1] = w.Head
	}
	return tree
}

// newLessons makes the trees projective and collects their classes.
func newLessons(sentences [][]conllu.Word) ([]lesson, card.Classes) {
	lessons := make([]lesson, len(sentences))
	deprels, lifts, upos, xpos := lexicon.Counts{}, lexicon.Counts{}, lexicon.Counts{}, lexicon.Counts{}
	for s, words := range sentences {
		tree := oracle.Projectivize(treeOf(words))
		lessons[s].trees = [directions]transition.Tree{tree, tree.Mirror(nil)}
		for i, w := range words {
			lessons[s].words = append(lessons[s].words, lessonWord{Word: w})
			if w.Head != transition.Root {
				deprels[w.Deprel]++
			}
			if tree[i+1] != w.Head {
				lifts[words[w.Head-1].Deprel]++
			}
			upos[w.UPOS]++
			xpos[w.XPOS]++
		}
	}
	delete(upos, "")
	delete(xpos, "")
	classes := card.Classes{Deprels: deprels.AtLeast(1), Lifts: lifts.AtLeast(1), UPOS: upos.AtLeast(1), XPOS: xpos.AtLeast(1)}
	classes.XPOS = classes.XPOS[:min(len(classes.XPOS), mostXPOS)]
	if len(classes.Deprels) == 0 {
		classes.Deprels = []string{"dep"}
	}
	return lessons, classes
}

// lookUp fills in the rows and classes of the lesson's words.
func (l *lesson) lookUp(reader *lexicon.Reader, counts lexicon.Counts, c *card.Card) {
	class := func(names []string, name string) int32 { return int32(slices.Index(names, name)) }
	for i := range l.words {
		w := &l.words[i]
		id := reader.Word(w.Form)
		w.forms, w.vector = reader.AppendAffixes(reader.AppendShape([]int32{id})), reader.Vector()
		w.dropout = 1
		if id != reader.Unknown() {
			w.dropout = c.Recipe.WordDropout / (c.Recipe.WordDropout + float64(counts[reader.Words.Keys[id]]))
		}
		w.target = target{deprel: -1, lift: -1, upos: class(c.Classes.UPOS, w.UPOS), xpos: class(c.Classes.XPOS, w.XPOS)}
		if w.Head != transition.Root {
			w.deprel, w.lift = class(c.Classes.Deprels, w.Deprel), 0
		}
		if l.trees[leftToRight][i+1] != w.Head {
			w.lift = 1 + class(c.Classes.Lifts, l.words[w.Head-1].Deprel)
		}
	}
}
