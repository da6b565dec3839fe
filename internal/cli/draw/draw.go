// Package draw turns dependency trees into pictures, in which corpus text is
// only ever text.
package draw

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Tree is one sentence to draw. Its words must make a tree with one root.
type Tree struct {
	ID, Text string
	Words    []conllu.Word
	Doubt    float32   // arcs with a lower confidence are marked
	Picked   Relations // and so are these, in another way
	Lemmas   bool      // Text shows them too
}

func (t *Tree) doubtful(w *conllu.Word) bool { return w.Confidence < t.Doubt }

// Relations is a list in which "nsubj" covers "nsubj:pass" too.
type Relations []string

// Has reports whether the list covers a DEPREL.
func (r Relations) Has(deprel string) bool {
	return slices.ContainsFunc(r, func(name string) bool {
		rest, ok := strings.CutPrefix(deprel, name)
		return ok && (rest == "" || rest[0] == ':')
	})
}
