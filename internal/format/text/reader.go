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
		return u.From.ErrorAt(u.Line+u.Newlines.Count(indent), err)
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
	lines := format.BufferOf(raw, u.From)
	lines.Line, lines.Newlines = u.Line, u.Newlines
	for lines.Text != "" {
		end, _ := lines.LineEnd(0, len(lines.Text))
		if cause := format.CheckEncoding(lines.Text[:end]); cause != nil {
			u.Mended = append(u.Mended, lines.ErrorAt(0, cause))
		}
		lines.Skip(end)
	}
}
