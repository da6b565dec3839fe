package conll

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// oldTreeItems are the keys of MISC that rate the tree that the input has: our own, and
// those of the teacher's labels.
var oldTreeItems = []string{confidenceItem, "HeadProbs", "DeprelProbs"}

// removeOldMarks takes out of a sentence what would contradict its new annotation. The
// enhanced graph is left to the annotator, which needs to know whether there was one.
func removeOldMarks(s *conllu.Sentence, store *format.Store) {
	isOld := func(item string) bool {
		key, _, _ := strings.Cut(item, "=")
		return slices.Contains(oldTreeItems, key) || key == format.EntityItem && store.Options.Entities
	}
	for i := range s.Words {
		w := &s.Words[i]
		// In CoNLL-X the last two columns hold a projective version of the old tree.
		if store.Options.Deps != conllu.DepsKeep && kindOfID(w.Deps) == wordLine && !strings.Contains(w.Misc, "=") {
			w.Misc = ""
		}
		if w.Misc != "" && w.Misc != format.NoSpaceAfter {
			w.Misc = without(store, w.Misc, "|", isOld)
		}
	}
	if strings.Contains(string(s.Comments), confidenceComment) {
		s.Comments = conllu.Comments(without(store, string(s.Comments), "\n", isConfidence))
	}
}

// without returns a list less the unwanted items. It makes no copy if there are none.
func without(store *format.Store, list, separator string, unwanted func(item string) bool) string {
	kept := store.Scratch[:0]
	for item := range strings.SplitSeq(list, separator) {
		if !unwanted(item) {
			kept = append(append(kept, item...), separator...)
		}
	}
	store.Scratch = kept
	if len(kept) > len(list) {
		return list
	}
	return store.Keep(bytes.TrimSuffix(kept, []byte(separator)))
}

func isConfidence(comment string) bool {
	_, found := conllu.CommentValue(comment, confidenceComment)
	return found
}

// modelCode matches what the language comment holds when this package has written it.
var modelCode = regexp.MustCompile(`\A[a-z]{2}(-hant)?\z`)

// isModelComment reports whether a comment names a model, as an earlier run may have.
func isModelComment(comment string) bool {
	value, found := conllu.CommentValue(comment, languageComment)
	return found && modelCode.MatchString(value)
}
