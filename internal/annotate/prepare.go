package annotate

import (
	"cmp"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// prepare takes out of a sentence what the model is to replace, and says whether the
// sentence is to get an enhanced graph. Listed words get their lemmas and tags.
func (o *Options) prepare(s *conllu.Sentence) {
	s.Enhanced = o.Deps == conllu.DepsEnhanced
	for i := range s.Words {
		w := &s.Words[i]
		// An arc has a colon. CoNLL-X has a bare second head in that column.
		if o.Deps == conllu.DepsAuto && !s.Enhanced && w.Deps != "" {
			s.Enhanced = strings.Contains(w.Deps, ":")
		}
		if o.Deps != conllu.DepsKeep {
			w.Deps = ""
		}
		if o.Retag {
			w.Lemma, w.UPOS, w.XPOS, w.Feats = "", "", "", ""
		}
		if o.Tokeniser.Words != nil {
			fillFromList(w, o.Tokeniser.Words)
		}
	}
}

// fillFromList gives a word what the user's list says of it, unless it came with another UPOS.
func fillFromList(w *conllu.Word, list *segment.WordList) {
	listed := list.Find(w.Form)
	if listed == nil || w.UPOS != "" && listed.UPOS != "" && w.UPOS != listed.UPOS {
		return
	}
	w.Lemma, w.UPOS = cmp.Or(w.Lemma, listed.Lemma), cmp.Or(w.UPOS, listed.UPOS)
}

// swapReadings exchanges each word's Form with its Reading, if it has one. It is called
// before the model sees a sentence, and again afterwards.
func swapReadings(words []conllu.Word) {
	for i := range words {
		if w := &words[i]; w.Reading != "" {
			w.Form, w.Reading = w.Reading, w.Form
		}
	}
}
