package format_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
)

// FuzzFormats reads anything as each structured format. The output must be well
// formed, with a line of JSONL for each that came in.
func FuzzFormats(f *testing.F) {
	for _, seed := range []string{
		`{"id":1,"text":"A goat.\n\ndu","x":{"y":[]}}` + "\n\n" + `{"text":[["a","b"],["c"]]}`, formattest.Tabs("<text id=\"a\">\n<p>\n<s n=\"1\">\n&lt;·SYM\n<b>\nRain·NN\n</b>\n<g/>\n</s>\n</p>\n</text>\n"),
		formattest.Tabs("# newdoc id = a\n1-2·du·_·_·_·_·_·_·_·_\n1·of·_·_·_·_·_·_·_·_\n2·the·_·_·_·_·_·_·_·_\n\n"),
		"id;text\r\n1;\"A \"\"goat\"\"\ndu\"\r\n;\r\n2;a \"b\n", `{"id":"\ud83d","text":[" a","\n"],"sentences":[1]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, from := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical, format.CSV} {
			for _, to := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical} {
				o := formattest.Options{From: from, To: to, Pass: true}
				o.Limits.LineBytes, o.Limits.SentenceWords, o.Limits.SentenceBytes = 200, 6, 400
				if got := formattest.Converted(t, input, o); got.Fatal == nil && from != to || from == format.JSONL {
					checkWellFormed(t, input, got, o)
				}
			}
		}
	})
}

func checkWellFormed(t *testing.T, input string, got formattest.Result, o formattest.Options) {
	countLines := func(text string) (n int) {
		for range strings.Lines(text) {
			n++
		}
		return n
	}
	if o.To != format.JSONL {
		again := formattest.Convert(strings.NewReader(got.Output), formattest.Options{From: o.To, To: o.To, Deps: conllu.DepsKeep})
		if again.Fatal != nil || o.To == format.CoNLLU && again.Output != got.Output {
			t.Fatalf("%s: %q is read back as %q, %v", format.Names[o.From], got.Output, again.Output, again.Fatal)
		}
		return
	}
	for line := range strings.Lines(got.Output) {
		if line != "\n" && !json.Valid([]byte(line)) || !utf8.ValidString(line) {
			t.Fatalf("%s: %q is not JSON", format.Names[o.From], line)
		}
	}
	if o.From == format.JSONL && countLines(got.Output) != countLines(input) {
		t.Fatalf("lines were lost or added: %q", got.Output)
	}
}
