// Package draw turns dependency trees into pictures, in which corpus text is
// only ever text.
package draw

import "github.com/conllu-parse/conllu-parse/conllu"

// A Tree is one sentence to draw. Its words must make a tree with one root.
type Tree struct {
	ID, Text string
	Words    []conllu.Word
	Doubt    float32 // arcs with a lower confidence are marked
}

func (t *Tree) doubtful(w *conllu.Word) bool { return w.Confidence < t.Doubt }
