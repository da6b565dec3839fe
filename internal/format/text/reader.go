package text

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// rawText is the Source of a unit that has yet to be tokenised.
type rawText struct{}

func (rawText) Split(u *format.Unit, store *format.Store) error {
	raw := u.Text
	err := store.Tokenise(&u.Document, &store.Builder)
	u.Sentences = store.EndDocument()
	if err != nil {
		indent := raw[:len(raw)-len(strings.TrimLeftFunc(raw, conllu.IsSpace))]
		return u.From.ErrorAt(u.Line+strings.Count(indent, "\n"), err)
	}
	if !utf8.ValidString(raw) {
		noteBadBytes(u, raw)
	}
	if u.Division == conllu.RunningText {
		store.NumberSentences(u)
	} else if len(u.Sentences) > 0 {
		u.Sentences[0].ID = u.SentenceID
	}
	store.RecordSpacing(&u.Document)
	return nil
}

// noteBadBytes notes a fault for each line that has any.
func noteBadBytes(u *format.Unit, raw string) {
	number := u.Line
	for line := range strings.Lines(raw) {
		if cause := format.CheckEncoding(line); cause != nil {
			u.Mended = append(u.Mended, u.From.ErrorAt(number, cause))
		}
		number++
	}
}
