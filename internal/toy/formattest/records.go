package formattest

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Span is a word or a multiword token in JSONL.
type Span struct {
	Form            string
	Start, End      int
	ID, First, Last int
}

// A Record is a line of JSONL.
type Record struct {
	Text, Error string
	Sentences   []struct {
		Words     []Span
		Multiword []Span `json:"multiword_tokens"`
	}
}

// Records decodes output, and checks that each record's tokens are at their offsets
// and cover its text.
func Records(t testing.TB, output string) (all []Record) {
	t.Helper()
	visible := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, conllu.IsSpace), "")
	}
	for line := range strings.Lines(output) {
		var r Record
		if err := json.Unmarshal([]byte(line), &r); err != nil || !utf8.ValidString(line) || (r.Sentences == nil) != (r.Error != "") {
			t.Fatalf("%.500q: %v", line, err)
		}
		text := []rune(r.Text)
		var covered strings.Builder
		for _, s := range r.Sentences {
			for i := 0; i < len(s.Words); i++ {
				token := s.Words[i]
				if len(s.Multiword) > 0 && s.Multiword[0].First == token.ID {
					token, i, s.Multiword = s.Multiword[0], s.Multiword[0].Last-1, s.Multiword[1:]
				}
				if got := string(text[token.Start:token.End]); strings.Join(strings.FieldsFunc(got, unicode.IsSpace), " ") != token.Form {
					t.Fatalf("%+v is %q in the text", token, got)
				}
				covered.WriteString(token.Form)
			}
		}
		if visible(covered.String()) != visible(r.Text) {
			t.Fatalf("the tokens of %.500q are %.500q", r.Text, &covered)
		}
		all = append(all, r)
	}
	return all
}
