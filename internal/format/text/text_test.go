package text_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

func TestText(t *testing.T) {
	formattest.Expect(t, " The café sees\r\na goat du sea\u00a0port. A goat.\n\n\n\fgoat", formattest.Options{From: format.Text, Offsets: true}, `# newdoc id = d
# newpar
# sent_id = d-1-1
# text = The café sees a goat du sea port.
1·The·_·_·_·_·0·dep·_·SpacesBefore=\s|TokenRange=1:4
2·café·_·_·_·_·1·dep·_·TokenRange=5:9
3·sees·_·_·_·_·2·dep·_·SpacesAfter=\r\n|TokenRange=10:14
4·a·_·_·_·_·3·dep·_·TokenRange=16:17
5·goat·_·_·_·_·4·dep·_·TokenRange=18:22
6-7·du·_·_·_·_·_·_·_·TokenRange=23:25
6·of·_·_·_·_·5·dep·_·_
7·the·_·_·_·_·6·dep·_·_
8·sea port·_·_·_·_·7·dep·_·SpaceAfter=No|SpacesInToken=sea`+"\u00a0"+`port|TokenRange=26:34
9·.·_·_·_·_·8·dep·_·TokenRange=34:35

# sent_id = d-1-2
# text = A goat.
1·A·_·_·_·_·0·dep·_·TokenRange=36:37
2·goat·_·_·_·_·1·dep·_·SpaceAfter=No|TokenRange=38:42
3·.·_·_·_·_·2·dep·_·SpacesAfter=\n\n|TokenRange=42:43

# newpar
# sent_id = d-2-1
# text = goat
1·goat·_·_·_·_·0·dep·_·SpacesAfter=|SpacesBefore=\n\u000C|TokenRange=47:51

`)
}

func TestLinesAndTokens(t *testing.T) {
	formattest.Expect(t, "goat. A\n\ngoat\n", formattest.Options{From: format.Tokens, Confidence: true}, `# newdoc id = d
# newpar
# sent_id = d-1
# text = goat. A
# parse_conf = 0.50
1·goat.·_·_·_·_·0·dep·_·ParseConf=0.50
2·A·_·_·_·_·1·dep·_·SpacesAfter=\n|ParseConf=0.50

# newpar
# sent_id = d-3
# text = goat
# parse_conf = 0.50
1·goat·_·_·_·_·0·dep·_·SpacesAfter=\n|SpacesBefore=\n|ParseConf=0.50

`)
	long := strings.Join(prose.Sentences(1, 520), " ")
	for _, from := range []format.Format{format.Lines, format.Tokens} {
		got := formattest.Converted(t, long+"\ngoat\n", formattest.Options{From: from, Offsets: true})
		if checkRebuilds(t, long+"\ngoat\n", got); strings.Count(got.Output, "# sent_id") != 2 || strings.Count(got.Output, "# newpar") != 1 {
			t.Errorf("%s: a long line is not one sentence", format.Names[from])
		}
	}
}

func TestLinesMayEndInCRAlone(t *testing.T) {
	const clean = "\n\nThe goat\nsees a goat.\n \n\nA goat\ncaf\xe9\n\ngoat\n"
	for _, from := range []format.Format{format.Text, format.Lines, format.Tokens} {
		for _, to := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical} {
			o := formattest.Options{From: from, To: to, Offsets: true, Pass: true}
			want := formattest.Convert(strings.NewReader(clean), o)
			got := formattest.Convert(iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(clean, "\n", "\r"))), o)
			if strings.ReplaceAll(got.Output, `\r`, `\n`) != want.Output || fmt.Sprint(got.Passed, got.Warnings, got.Fatal) != fmt.Sprint(want.Passed, want.Warnings, want.Fatal) {
				t.Errorf("%s to %s: got %+v, want %+v", format.Names[from], format.Names[to], got, want)
			}
		}
	}
}

func TestMixedLineEnds(t *testing.T) {
	const lines = 600 // of 100 bytes, which is more than the start that decides
	line := strings.Repeat("goat ", 20)
	for input, last := range map[string]int{
		"a\rgoat\ngoat\rgoat\n":                               2,
		strings.Repeat(line+"\r", lines) + "a\r\n\r\ngoat\na": lines + 4,
	} {
		got := formattest.Converted(t, input, formattest.Options{From: format.Lines, Offsets: true})
		checkRebuilds(t, input, got)
		ids := regexp.MustCompile(`# sent_id = d-(\d+)`).FindAllStringSubmatch(got.Output, -1)
		if id := ids[len(ids)-1][1]; id != strconv.Itoa(last) {
			t.Errorf("%.20q: the last line is %s, want %d", input, id, last)
		}
	}
}

func TestAHugeParagraphIsCutAtSentences(t *testing.T) {
	want := prose.Sentences(2, 1700)
	got := formattest.Converted(t, strings.Join(want, "\n"), formattest.Options{From: format.Text})
	texts := regexp.MustCompile(`(?m)^# text = (.*)`).FindAllStringSubmatch(got.Output, -1)
	if len(texts) != len(want) || !strings.Contains(got.Output, "sent_id = d-1.3-1\n") || strings.Count(got.Output, "# newpar") != 1 {
		t.Fatalf("%d sentences of %d, or no pieces", len(texts), len(want))
	}
	for i := range want {
		if texts[i][1] != want[i] {
			t.Fatalf("got %q, want %q", texts[i][1], want[i])
		}
	}
}

var miscEscape = regexp.MustCompile(`\\(u....|U........|x..|.)`)

func unescapeMisc(value string) string {
	return miscEscape.ReplaceAllStringFunc(value, func(escape string) string {
		text, _ := strconv.Unquote(`"` + escape + `"`)
		return cmp.Or(map[string]string{`\s`: " ", `\p`: "|"}[escape], text)
	})
}

// checkRebuilds reads the output as its users would. It must give back the input,
// each token at its TokenRange, and keep the rules of UD's validator on comments.
func checkRebuilds(t testing.TB, input string, got formattest.Result) {
	t.Helper()
	if got.Fatal != nil || !utf8.ValidString(got.Output) {
		t.Fatalf("%.500q: invalid output, or %v", input, got.Fatal)
	}
	var rebuilt strings.Builder
	at, ids, glued := 0, map[string]bool{}, false
	write := func(text string) { rebuilt.WriteString(text); at += utf8.RuneCountInString(text) }
	for s, err := range treebank.NewReader(strings.NewReader(got.Output), "out", treebank.Limits{}).All() {
		if err != nil || ids[s.ID] || glued && strings.Contains(string(s.Comments), "# newpar\n") {
			t.Fatalf("%.500q: a bad sentence %.500v, %v", input, s, err)
		}
		ids[s.ID] = true
		var text strings.Builder
		for _, token := range s.Tokens {
			value := func(key, otherwise string) string {
				if value, found := conllu.MiscValue(token.Misc, key); found {
					return unescapeMisc(value)
				}
				return otherwise
			}
			write(value("SpacesBefore", ""))
			from := at
			write(value("RawBytes", value("SpacesInToken", token.Form)))
			if want := fmt.Sprint(from, ":", at); value("TokenRange", "") != want || strings.ContainsFunc(token.Form, format.BreaksLines) {
				t.Fatalf("%.500q: %+v should be at %s", input, token, want)
			}
			text.WriteString(token.Form)
			glued = value("SpaceAfter", "") == "No"
			if !glued {
				write(value("SpacesAfter", " "))
				text.WriteByte(' ')
			}
		}
		if strings.TrimSuffix(text.String(), " ") != s.Comment("text") {
			t.Fatalf("the text %q is not its tokens %q", s.Comment("text"), &text)
		}
	}
	if strings.TrimFunc(input, conllu.IsSpace) == "" {
		input = ""
	}
	if rebuilt.String() != input || glued {
		t.Fatalf("%.500q was rebuilt as %.500q", input, &rebuilt)
	}
}

func checkNothingIsLost(t testing.TB, input string) {
	newline := "\n"
	if !strings.Contains(input, newline) {
		newline = "\r"
	}
	for _, from := range []format.Format{format.Text, format.Lines, format.Tokens} {
		checkRebuilds(t, input, formattest.Converted(t, input, formattest.Options{From: from, Offsets: true, Pass: true}))
		lines := formattest.Records(t, formattest.Converted(t, input, formattest.Options{From: from, To: format.JSONL, Pass: true}).Output)
		if want := strings.Count(strings.TrimSuffix(input, newline), newline) + 1; from != format.Text && input != "" && len(lines) != want {
			t.Fatalf("%q: %d records for %d lines", input, len(lines), want)
		}
	}
	line := string(format.AppendJSON([]byte(`{"text":`), string([]rune(input)))) + "}\n"
	if got := formattest.Records(t, formattest.Converted(t, line, formattest.Options{From: format.JSONL, To: format.JSONL}).Output); len(got) != 1 || got[0].Text != string([]rune(input)) {
		t.Fatalf("%.500q is not one record of that text", line)
	}
}

func TestNoCharacterIsLostAddedOrMoved(t *testing.T) {
	pieces := strings.Split("The|goat|sea port|sea\u202fport|du|ofa|.|.|,| | | | |\n|\n|\n\n|\r\n|\r|\t|\u00a0|\u2028|\u0085|\x00|\x1f|\u200b|\ufeff|\u00ad|"+
		"\U000e0001|語|é|e\u0301|👨‍👩‍👧|#|_|\\|\\s|\"|&amp;|<s>|\ufffd|\xe9|\xf0\x9f|http://a.b/c|go-\nat|sea-\r\n port|-\n|1) |語\n語", "|")
	pieces = append(pieces, "|")
	rng := toy.Rand(1)
	random := func() (text string) {
		for range rng.IntN(30) {
			text += pieces[rng.IntN(len(pieces))]
		}
		return text
	}
	for range 200 {
		checkNothingIsLost(t, random())
	}
	// These are long enough to be cut in pieces.
	for piece, count := range map[string]int{"語": 8000, "x": 55_000, " ": 55_000, "\u200b": 18_000, "\xe9": 11_000, "a \r\n": 8000} {
		input := "goat" + strings.Repeat(piece, count) + random()
		checkRebuilds(t, input, formattest.Convert(strings.NewReader(input), formattest.Options{From: format.Text, Offsets: true, Pass: true}))
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"The goat sees a café du sea\u00a0port.\r\n\r\n A goat.", " \u200b\xe9|\\ 語\n\n\n", "Goats\n\n1) A go-\nat, a sea-\nport.\n• 語\n語", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) { checkNothingIsLost(t, input[:min(len(input), 2000)]) })
}
