package train

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// joinLeadingName mends the name that opens a model-labelled sentence, if its words are attached
// by `dep`, or are two subjects of one verb. German GSD has such trees by mistake, and a teacher
// that has seen them repeats them for half of such names.
func joinLeadingName(words []conllu.Word) {
	length := slices.IndexFunc(words, func(w conllu.Word) bool { return w.UPOS != "PROPN" })
	if length < 2 {
		return
	}
	name, subject, isBroken := words[:length], -1, false
	for i, w := range name {
		isSubject := w.Head > length && conllu.Universal(w.Deprel) == "nsubj"
		isBroken = isBroken || w.Deprel == "dep" || isSubject && subject >= 0 && name[subject].Head == w.Head
		if isSubject {
			subject = i
		}
	}
	// Words after the name that govern part of it must all be the verb, or a cycle could arise.
	hasOtherHead := func(w conllu.Word) bool { return w.Head == 0 || w.Head > length && w.Head != name[subject].Head }
	if !isBroken || subject < 0 || slices.ContainsFunc(name, hasOtherHead) {
		return
	}
	verb, relation := name[subject].Head, name[subject].Deprel
	for i := range words {
		w := &words[i]
		switch {
		case i == 0:
			w.Head, w.Deprel = verb, relation
		case i < length:
			w.Head, w.Deprel = 1, "flat"
		case w.Head > 1 && w.Head <= length:
			w.Head = 1
		default:
			continue
		}
		w.Misc = "" // the teacher's probabilities were for the old tree
	}
}
