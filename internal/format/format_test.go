package format

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

// A result has the output, in which each word hangs on the one before it, and
// the messages.
type result struct {
	output           string
	passed, warnings []error
	fatal            error
}

func convert(r io.Reader, o Options) (got result) {
	o.Tokeniser = prose.Tokeniser()
	if got.fatal = o.Prepare(); got.fatal != nil {
		return got
	}
	cutter, converter := NewCutter(r, Input{Name: "in", Document: "d", Stored: true}, &o), NewConverter(&o)
	var output []byte
	for units := make([]Unit, 1); got.fatal == nil; {
		if got.fatal = cutter.Next(&units[0]); got.fatal != nil {
			break
		}
		batch := converter.Read(units)
		chain(batch.Sentences)
		output, got.fatal = converter.Append(output, 0, batch.Units), batch.Fatal
		got.passed, got.warnings = append(got.passed, batch.Passed...), append(got.warnings, batch.Warnings...)
	}
	if got.output = string(output); got.fatal == io.EOF {
		got.fatal = nil
	}
	return got
}

func chain(sentences [][]conllu.Word) {
	for _, words := range sentences {
		for i := range words {
			words[i].Head, words[i].Deprel, words[i].Confidence = i, "dep", 0.5
		}
	}
}

// converted also checks that the size of reads makes no difference.
func converted(t testing.TB, input string, o Options) result {
	t.Helper()
	got := convert(strings.NewReader(input), o)
	if slowly := convert(iotest.OneByteReader(strings.NewReader(input)), o); slowly.output != got.output {
		t.Fatalf("read at once: %.2000q\na byte at a time: %.2000q", got.output, slowly.output)
	}
	return got
}

// tabs makes a tab of each middle dot.
func tabs(text string) string { return strings.ReplaceAll(text, "·", "\t") }

func expect(t *testing.T, input string, o Options, want string) {
	t.Helper()
	if got := converted(t, tabs(input), o); got.output != tabs(want) || got.fatal != nil {
		t.Errorf("%q gave\n%s\n%v; want\n%s", input, got.output, got.fatal, tabs(want))
	}
}

func says(err error, want string) bool { return err != nil && strings.Contains(err.Error(), want) }

func TestFaultsNameTheirLineAndCanBePassed(t *testing.T) {
	limits := conllu.Limits{LineBytes: 40, SentenceWords: 3}
	long := strings.Repeat("x", 300<<10)
	for _, c := range []struct {
		from            Format
		good, bad, want string
	}{
		{Text, "goat\n\n", "a\ncaf\xe9\n\n", "in:4: not UTF-8"},
		{Text, "goat\n\n", "a\xed\xa0\x80\n\n", "in:3: half of a UTF-16"},
		{Text, "goat\n\n", strings.Repeat("\n", 45), "in:3: a run of white space is longer"},
		{Lines, "goat\n", "\na b c d\n", "in:3: sentence has too many words: the limit is 3"},
		{Tokens, "goat\n", "\n" + long + "\n", "in:3: line is too long"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"` + long + "\"}\n", "in:2: line is too long"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"a"` + "\n", "in:2: bad JSON: the object does not end"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"a"}{}` + "\n", "in:2: bad JSON: something follows"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"\ud800 and more"}` + "\n", "in:2: bad JSON at byte 10"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"a","x": NaN}` + "\n", "in:2: bad JSON at byte 18 of the line: JSON has no NaN"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"a","x":[-Infinity]}` + "\n", "JSON has no NaN or Infinity"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":"a","text":"b"}` + "\n", "duplicate"},
		{JSONL, `{"text":"goat"}` + "\n", "{\"text\":\"\xe9\"}\n", "in:2: not UTF-8"},
		{JSONL, `{"text":"goat"}` + "\n", `["a"]` + "\n", "in:2: not a JSON object"},
		{JSONL, `{"text":"goat"}` + "\n", `{"body":"a"}` + "\n", "in:2: the record has no field \"text\"; name the one with the text with --text-field"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":5}` + "\n", "neither a string nor a list"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":["a",["b"]]}` + "\n", "a list of words"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":[["a"],[]]}` + "\n", "a list of words"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":["a\tb"]}` + "\n", "a list of words"},
		{JSONL, `{"text":"goat"}` + "\n", `{"text":["a","b","c","d"]}` + "\n", "too many words"},
		{JSONL, `{"text":"goat"}` + "\n", "{\"text\":\"a\"}\r{}\n", "in:2: lines end in CR alone"},
		{Vertical, "<s>\ngoat\n</s>\n", "<s>\ncaf\xe9\n</s>\n", "in:5: not UTF-8"},
		{Vertical, "<s>\ngoat\n</s>\n", "<s>\n \tNN\n</s>\n", "in:5: the word, which comes first"},
		{Vertical, "<s>\ngoat\n</s>\n", "<s>\n" + strings.Repeat("a\n", 8) + "</s>\n", "in:8: sentence has too many words"},
		{CoNLLU, tabs("1·goat·_·_·_·_·_·_·_·_\n\n"), "bad\n\n", "in:3: \"bad\" looks like plain text"},
		{CoNLLU, tabs("1·goat·_·_·_·_·_·_·_·_\n\n"), long + "\n\n", "in:3: line is too long"},
	} {
		for _, to := range []Format{CoNLLU, JSONL, Vertical} {
			o, input := Options{From: c.from, To: to, Limits: limits}, c.good+c.bad+c.good
			if got := convert(strings.NewReader(input), o); !says(got.fatal, c.want) || strings.Count(got.output, "dep")-strings.Count(got.output, `"dep`) > 1 || !strings.Contains(got.output, "goat") {
				t.Errorf("%.50q to %s: wrote %.200q and said %v; want %q", c.bad, Names[to], got.output, got.fatal, c.want)
			}
			o.Pass = true
			got := convert(strings.NewReader(input), o)
			if got.fatal != nil || len(got.passed) != 1 || !says(got.passed[0], c.want) || strings.LastIndex(got.output, "goat") < len(got.output)-300 ||
				strings.Contains(c.bad, long) != strings.Contains(got.output, long) {
				t.Errorf("%.50q passed to %s: wrote %.400q and said %v, %v", c.bad, Names[to], got.output, got.passed, got.fatal)
			}
			if to == JSONL {
				records(t, got.output)
			}
		}
	}
}

func TestAReadErrorLosesOnlyWhatItInterrupts(t *testing.T) {
	for from, input := range map[Format]string{Text: "goat\n\npilot\n", Lines: "goat\npilot", JSONL: "{\"text\":\"goat\"}\n{\"text\":\"pilot\"}", Vertical: "<s>\ngoat\n</s>\n<s>\npilot\n"} {
		got := convert(io.MultiReader(strings.NewReader(input), iotest.ErrReader(io.ErrUnexpectedEOF)), Options{From: from, Pass: true})
		if !errors.Is(got.fatal, io.ErrUnexpectedEOF) || !strings.Contains(got.output, "goat") || strings.Contains(got.output, "pilot") {
			t.Errorf("%s: wrote %q and said %v", Names[from], got.output, got.fatal)
		}
	}
}

type mustNotRead struct{ *testing.T }

func (t mustNotRead) Read([]byte) (int, error) {
	t.Error("the cutter waited for more")
	return 0, io.EOF
}

func TestAUnitComesAsSoonAsItHasEnded(t *testing.T) {
	for _, c := range []struct {
		from, to Format
		input    string
	}{
		{Text, CoNLLU, "a\r\n \r\n"}, {Lines, CoNLLU, "a\n"}, {Lines, JSONL, "\n"}, {Tokens, Vertical, "é\n"},
		{JSONL, JSONL, "{\"text\":\"\"}\n"}, {JSONL, JSONL, "\n"}, {Vertical, Vertical, "<s>\na\n</s>\n"},
	} {
		o := Options{From: c.from, To: c.to, Tokeniser: prose.Tokeniser()}
		var u Unit
		err := errors.Join(o.Prepare(), NewCutter(io.MultiReader(strings.NewReader(c.input), mustNotRead{t}), Input{}, &o).Next(&u))
		if err != nil || u.Read() != c.input || u.Unfinished {
			t.Errorf("%q: got %q, %v", c.input, u.Read(), err)
		}
	}
}

func TestWarnings(t *testing.T) {
	word := tabs("1·a·_·_·_·_·_·_·_·_\n")
	for _, c := range []struct {
		from, to    Format
		input, want string
	}{
		{Text, CoNLLU, word, "looks like CoNLL-U"},
		{Vertical, CoNLLU, word + "\n", "looks like CoNLL-U"},
		{Lines, CoNLLU, `{"text":"a"}`, "--from jsonl"},
		{Lines, CoNLLU, "a\rb\r", "CR alone"},
		{Vertical, CoNLLU, "<p>\na\n</p>\n", "outside <s>"},
		{JSONL, JSONL, `{"text":"a","sentences":1}`, "replaced"},
		{JSONL, CoNLLU, `{"text":" "}`, "left out"},
		{CoNLLU, JSONL, word + strings.Replace(word, "1", "1.1", 1), "empty nodes"},
	} {
		if got := converted(t, c.input, Options{From: c.from, To: c.to}); len(got.warnings) != 1 || !says(got.warnings[0], c.want) {
			t.Errorf("%q: %v, want %q", c.input, got.warnings, c.want)
		}
	}
}

func TestRename(t *testing.T) {
	for name, want := range map[string]string{"a/b.TXT": "a/b.vrt", "b": "b.vrt", "news.2024": "news.2024.vrt", "a.b.jsonl": "a.b.vrt"} {
		if got := Rename(name, Vertical); got != want {
			t.Errorf("%s became %s", name, got)
		}
	}
}
