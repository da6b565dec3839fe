package formattest

import (
	"encoding/json"
	"slices"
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
				written := string(text[token.Start:token.End])
				if !readsAs(written, token.Form) {
					t.Fatalf("%+v is %q in the text", token, written)
				}
				covered.WriteString(written)
			}
		}
		if visible(covered.String()) != visible(r.Text) {
			t.Fatalf("the tokens of %.500q are %.500q", r.Text, &covered)
		}
		all = append(all, r)
	}
	return all
}

// readsAs reports whether a token's text gives a form. White space becomes one space. A line
// end may also vanish, and may take a hyphen before it along.
func readsAs(written, form string) bool {
	start := strings.IndexFunc(written, unicode.IsSpace)
	if start < 0 {
		return written == form
	}
	head, rest := written[:start], strings.TrimLeftFunc(written[start:], unicode.IsSpace)
	readings := []string{head + " "}
	if gap := written[start : len(written)-len(rest)]; strings.ContainsAny(gap, "\n\v\f\r\u0085\u2028\u2029") {
		readings = append(readings, head)
		if last, size := utf8.DecodeLastRuneInString(head); strings.ContainsRune("-‐־¬⸗֊\u00ad", last) {
			readings = append(readings, head[:len(head)-size])
		}
	}
	return slices.ContainsFunc(readings, func(reading string) bool {
		formRest, found := strings.CutPrefix(form, reading)
		return found && readsAs(rest, formRest)
	})
}
