package udrules

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Conform edits a training sentence, so that a model cannot learn from it a label or
// a FEATS that the validator refuses. It drops such subtypes and features, and the
// lemma of an AUX that is not among the language's auxiliaries. It adds ExtPos where a
// fixed expression needs it.
// What depends on the tree is left to the Repairer.
func (l *Language) Conform(words []conllu.Word) {
	for i := range words {
		w := &words[i]
		if !l.deprels[w.Deprel] {
			w.Deprel = conllu.Universal(w.Deprel)
		}
		w.Feats = l.permittedFeats(w.UPOS, w.Feats)
		if w.UPOS == "AUX" && !slices.Contains(l.Auxiliaries, w.Lemma) {
			w.Lemma = ""
		}
	}
	for _, w := range words {
		if w.Head > 0 && labelOf(w.Deprel).relation == fixed {
			l.addExtPos(&words[w.Head-1])
		}
	}
}

func (l *Language) permittedFeats(upos, feats string) string {
	isRefused := func(item string) bool { return !l.permitsFeature(upos, item) }
	for item := range strings.SplitSeq(feats, "|") {
		if item != "" && isRefused(item) {
			return strings.Join(slices.DeleteFunc(strings.Split(feats, "|"), isRefused), "|")
		}
	}
	return feats
}

// usualTags has the tag of a typical word with each relation that limits tags.
var usualTags = map[relation]tag{advmod: tagADV, caseMarker: tagADP, mark: tagSCONJ, cc: tagCCONJ, det: tagDET, nummod: tagNUM, expl: tagPRON, aux: tagAUX}

// addExtPos gives ExtPos to the first word of a fixed expression, if that has none and its
// UPOS does not go with its relation. Treebanks before release 2.15
// seldom have ExtPos, so that "at" in "at least" is an ADP with the relation advmod.
func (l *Language) addExtPos(w *conllu.Word) {
	r := labelOf(w.Deprel).relation
	item := "ExtPos=" + tagNames[usualTags[r]]
	if tagViolations[r][tagOf(w.UPOS)] == 0 || TraitsOf(w.Feats)&noExtPos == 0 || !l.permitsFeature(w.UPOS, item) {
		return
	}
	items := []string{item}
	if w.Feats != "" {
		items = append(items, strings.Split(w.Feats, "|")...)
	}
	slices.SortFunc(items, func(a, b string) int { return strings.Compare(unicode.Lower(a), unicode.Lower(b)) })
	w.Feats = strings.Join(items, "|")
}
