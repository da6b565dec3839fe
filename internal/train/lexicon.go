package train

import (
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/fullforms"
)

// ReadLexicon adds a list of forms and their lemmas, commonest first. A form whose
// lemma is "_" only shows the tokeniser that it is a word.
func (c *Corpus) ReadLexicon(source Source) error {
	text := compression.NewReader(source.Reader, source.Limits.Window)
	return fullforms.Read(text, source.Name, func(w conllu.Word) {
		if c.wantsLemmas && (w.Lemma != "_" || w.Form == "_") {
			c.lemmas.AddListed(w)
		}
		if c.wantsSegments {
			c.segments.AddForm(w.Form, w.Lemma)
		}
	})
}
