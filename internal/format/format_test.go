package format_test

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
	"github.com/conllu-parse/conllu-parse/stream"
)

func TestFaultsNameTheirLineAndCanBePassed(t *testing.T) {
	limits := conllu.Limits{LineBytes: 40, SentenceWords: 3}
	long := strings.Repeat("x", 300<<10)
	for _, c := range []struct {
		from            format.Format
		good, bad, want string
	}{
		{format.Text, "goat\n\n", "a\ncaf\xe9\n\n", "in:4: not UTF-8"},
		{format.Text, "goat\n\n", "a\xed\xa0\x80\n\n", "in:3: half of a UTF-16"},
		{format.Text, "goat\n\n", strings.Repeat("\n", 45), "in:3: a run of white space is longer"},
		{format.Lines, "goat\n", "\na b c d\n", "in:3: sentence has too many words: the limit is 3"},
		{format.Tokens, "goat\n", "\n" + long + "\n", "in:3: line is too long"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"` + long + "\"}\n", "in:2: line is too long"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"a"` + "\n", "in:2: bad JSON: the object does not end"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"a"}{}` + "\n", "in:2: bad JSON: something follows"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"\q and more"}` + "\n", "in:2: bad JSON at byte 10"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"a","x": NaN}` + "\n", "in:2: bad JSON at byte 18 of the line: JSON has no NaN"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"a","x":[-Infinity]}` + "\n", "JSON has no NaN or Infinity"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":"a","text":"b"}` + "\n", "duplicate"},
		{format.JSONL, `{"text":"goat"}` + "\n", "{\"text\":\"\xe9\"}\n", "in:2: not UTF-8"},
		{format.JSONL, `{"text":"goat"}` + "\n", `["a"]` + "\n", "in:2: not a JSON object"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"body":"a"}` + "\n", "in:2: the record has no field \"text\"; name the one with the text with --text-field"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":5}` + "\n", "neither a string nor a list"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":["a",["b"]]}` + "\n", "a list of words"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":[["a"],[]]}` + "\n", "a list of words"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":["a",""]}` + "\n", "a list of words"},
		{format.JSONL, `{"text":"goat"}` + "\n", `{"text":["a","b","c","d"]}` + "\n", "too many words"},
		{format.JSONL, `{"text":"goat"}` + "\n", "{\"text\":\"a\"}\r{}\n", "in:2: lines end in CR alone"},
		{format.Vertical, "<s>\ngoat\n</s>\n", "<s>\ncaf\xe9\n</s>\n", "in:5: not UTF-8"},
		{format.Vertical, "<s>\ngoat\n</s>\n", "<s>\n \tNN\n</s>\n", "in:5: the word, which comes first"},
		{format.Vertical, "<s>\ngoat\n</s>\n", "<s>\n" + strings.Repeat("a\n", 8) + "</s>\n", "in:8: sentence has too many words"},
		{format.CoNLLU, formattest.Tabs("1·goat·_·_·_·_·_·_·_·_\n\n"), "bad\n\n", "in:3: \"bad\" looks like plain text"},
		{format.CoNLLU, formattest.Tabs("1·goat·_·_·_·_·_·_·_·_\n\n"), long + "\n\n", "in:3: line is too long"},
	} {
		for _, to := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical} {
			o, input := formattest.Options{From: c.from, To: to, Limits: limits}, c.good+c.bad+c.good
			if got := formattest.Convert(strings.NewReader(input), o); !formattest.Says(got.Fatal, c.want) || strings.Count(got.Output, "dep")-strings.Count(got.Output, `"dep`) > 1 || !strings.Contains(got.Output, "goat") {
				t.Errorf("%.50q to %s: wrote %.200q and said %v; want %q", c.bad, format.Names[to], got.Output, got.Fatal, c.want)
			}
			o.Pass = true
			got := formattest.Convert(strings.NewReader(input), o)
			if got.Fatal != nil || len(got.Passed) != 1 || !formattest.Says(got.Passed[0], c.want) || strings.LastIndex(got.Output, "goat") < len(got.Output)-300 ||
				strings.Contains(c.bad, long) != strings.Contains(got.Output, long) {
				t.Errorf("%.50q passed to %s: wrote %.400q and said %v, %v", c.bad, format.Names[to], got.Output, got.Passed, got.Fatal)
			}
			if to == format.JSONL {
				formattest.Records(t, got.Output)
			}
		}
	}
}

func TestInputAtALimitIsRead(t *testing.T) {
	const lineBytes = 30
	// line fills a line up to the limit.
	line := func(start, end string) string {
		return start + strings.Repeat("x", lineBytes-len(start)-len(end)) + end + "\n"
	}
	for from, input := range map[format.Format]string{
		format.Tokens: line("a b ", ""),
		format.JSONL:  line(`{"text":["a","b","`, `"]}`),
		format.CSV:    "id,text\n" + line("1,a b ", ""),
	} {
		o := formattest.Options{From: from, Limits: conllu.Limits{LineBytes: lineBytes, SentenceWords: 3}}
		if got := formattest.Converted(t, input, o); got.Fatal != nil || !strings.Contains(got.Output, "\n3\txx") {
			t.Errorf("%q: wrote %q and said %v", input, got.Output, got.Fatal)
		}
		longer := strings.Replace(input, "xx", "xxx", 1)
		if got := formattest.Converted(t, longer, o); !formattest.Says(got.Fatal, "line is too long") {
			t.Errorf("%q: %v", longer, got.Fatal)
		}
	}
}

func TestAReadErrorLosesOnlyWhatItInterrupts(t *testing.T) {
	for from, input := range map[format.Format]string{format.Text: "goat\n\npilot\n", format.Lines: "goat\npilot", format.JSONL: "{\"text\":\"goat\"}\n{\"text\":\"pilot\"}", format.Vertical: "<s>\ngoat\n</s>\n<s>\npilot\n"} {
		got := formattest.Convert(io.MultiReader(strings.NewReader(input), iotest.ErrReader(io.ErrUnexpectedEOF)), formattest.Options{From: from, Pass: true})
		if !errors.Is(got.Fatal, io.ErrUnexpectedEOF) || !strings.Contains(got.Output, "goat") || strings.Contains(got.Output, "pilot") {
			t.Errorf("%s: wrote %q and said %v", format.Names[from], got.Output, got.Fatal)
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
		from, to format.Format
		input    string
	}{
		{format.Text, format.CoNLLU, "a\r\n \r\n"}, {format.Lines, format.CoNLLU, "a\n"}, {format.Lines, format.JSONL, "\n"}, {format.Tokens, format.Vertical, "é\n"},
		{format.JSONL, format.JSONL, "{\"text\":\"\"}\n"}, {format.JSONL, format.JSONL, "\n"}, {format.Vertical, format.Vertical, "<s>\na\n</s>\n"},
	} {
		o, done := formattest.Options{From: c.from, To: c.to}.Stream(), errors.New("done")
		var u format.Unit
		o.Guide = func(units format.Cutter) format.Cutter {
			return cutterFunc(func(*format.Unit) error { return cmp.Or(units.Next(&u), done) })
		}
		r := io.NopCloser(io.MultiReader(strings.NewReader(c.input), mustNotRead{t}))
		err := stream.Run(t.Context(), io.Discard, []stream.Input{{Open: func() (io.ReadCloser, error) { return r, nil }}}, o)
		if !errors.Is(err, done) || u.Input != c.input || u.Unfinished {
			t.Errorf("%q: got %q, %v", c.input, u.Input, err)
		}
	}
}

type cutterFunc func(*format.Unit) error

func (f cutterFunc) Next(u *format.Unit) error { return f(u) }

func TestWarnings(t *testing.T) {
	word := formattest.Tabs("1·a·_·_·_·_·_·_·_·_\n")
	for _, c := range []struct {
		from, to    format.Format
		input, want string
	}{
		{format.Text, format.CoNLLU, word, "looks like CoNLL-U"},
		{format.Vertical, format.CoNLLU, word + "\n", "looks like CoNLL-U"},
		{format.Lines, format.CoNLLU, `{"text":"a"}`, "--from jsonl"},
		{format.Vertical, format.CoNLLU, "<p>\na\n</p>\n", "outside <s>"},
		{format.JSONL, format.JSONL, `{"text":"a","sentences":1}`, "kept as `input_sentences`"},
		{format.Vertical, format.CoNLLU, "<s>\na\n<s>\nb\n</s>\n", "in:3: a sentence has no </s>"},
		{format.Vertical, format.Vertical, "<doc>\n<s>\na\n</s>\n", "ends inside a document"},
		{format.Vertical, format.CoNLLU, "<s>\na\n</s>\n<doc>\n</doc>\n", "after the last sentence"},
		{format.JSONL, format.CoNLLU, `{"text":" "}`, "left out"},
		{format.CoNLLU, format.JSONL, word + strings.Replace(word, "1", "1.1", 1), "empty nodes"},
	} {
		if got := formattest.Converted(t, c.input, formattest.Options{From: c.from, To: c.to, Deps: conllu.DepsKeep}); len(got.Warnings) != 1 || !formattest.Says(got.Warnings[0], c.want) {
			t.Errorf("%q: %v, want %q", c.input, got.Warnings, c.want)
		}
	}
}

func TestRename(t *testing.T) {
	for name, want := range map[string]string{"a/b.TXT": "a/b.vrt", "b": "b.vrt", "news.2024": "news.2024.vrt", "a.b.jsonl": "a.b.vrt"} {
		if got := format.Rename(name, format.Vertical); got != want {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestAnInputsIDIsMadeFitForASentenceID(t *testing.T) {
	if got := (&format.Input{ID: "a/b c:%é\n\xe9"}).SentenceIDPrefix(); got != "a:b%20c%3A%25é%0A%E9" {
		t.Error(got)
	}
}

func TestAWideRowWeighsAsItsFieldsDo(t *testing.T) {
	var u format.Unit
	u.Input, u.Opens, u.Record = "a\n", conllu.DocumentLevel, &conllu.Record{Fields: make([]conllu.Field, 10_000)}
	if got := u.Weight(&format.Options{From: format.CSV}); got < 500_000 {
		t.Errorf("%d bytes, so thousands of such rows would share a window", got)
	}
}

func TestALongLineIsPassedInWholeCharacters(t *testing.T) {
	o := formattest.Options{From: format.Lines, To: format.JSONL, Pass: true, Limits: conllu.Limits{LineBytes: 100}}
	got := formattest.Convert(strings.NewReader("aa"+strings.Repeat("語", 200_000)+"\n"), o)
	if n := strings.Count(got.Output, "語"); n != 200_000 || got.Fatal != nil {
		t.Errorf("%d characters came through, and %v", n, got.Fatal)
	}
}

func TestASentenceThatChangesItsFormatHasALowerLimit(t *testing.T) {
	same, other := format.DefaultSentenceBytes(format.CoNLLU, format.CoNLLU), format.DefaultSentenceBytes(format.CoNLLU, format.JSONL)
	if same != conllu.DefaultSentenceBytes || other >= same {
		t.Errorf("the limits are %d and %d", same, other)
	}
}

func TestTokensWithoutATextAreLaidOutWithTheirSpaces(t *testing.T) {
	tokens := []conllu.Token{{Form: "né", After: " "}, {Form: "ici"}, {Form: "."}}
	format.LayOut(tokens, 10)
	if last := tokens[2]; last.From != 16 || last.To != 17 {
		t.Errorf("got %+v", tokens)
	}
}
