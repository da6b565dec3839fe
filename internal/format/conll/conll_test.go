package conll_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/conll"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
)

// filter attaches each word to the one before it. With pass, it goes on after a
// malformed sentence and returns the first error at the end.
func filter(r io.Reader, limits conllu.Limits, o formattest.Options, pass bool) (string, error) {
	o.Limits, o.Pass = limits, pass
	o.Annotate = func(s *conllu.Sentence) {
		for i := range s.Words {
			s.Words[i].Confidence, s.Words[i].UPOS = 0.5+0.25*float32(i), cmp.Or(s.Words[i].UPOS, "X")
		}
	}
	got := formattest.Convert(r, o)
	if got.Fatal == nil && len(got.Passed) > 0 {
		return got.Output, got.Passed[0]
	}
	return got.Output, got.Fatal
}

var tabs = formattest.Tabs

func word(id int, form string) string {
	return tabs(fmt.Sprintf("%d·%s·_·NOUN·_·_·%d·dep·_·_\n", id, form, id-1))
}

var (
	first  = "# sent_id = a\n" + word(1, "Goats") + word(2, "graze")
	second = "# sent_id = b\n" + word(1, "Café")
	clean  = first + "\n" + second + "\n"
)

func TestAcceptedForms(t *testing.T) {
	same := func(text string) [2]string { return [2]string{text, text} }
	plus := "# global.columns = FORM ID X:Y HEAD DEPREL\n"
	for name, c := range map[string][2]string{
		"CRLF":                  {strings.ReplaceAll(clean, "\n", "\r\n"), clean},
		"joined files' BOMs":    {"\ufeff" + first + "\n\ufeff" + second + "\n", clean},
		"extra blank lines":     {"\n\n" + first + "\n \n\t\n" + second + "\n\n\n", clean},
		"no blank lines":        {first + second, clean},
		"nor comments":          {word(1, "a") + word(1, "b"), word(1, "a") + "\n" + word(1, "b") + "\n"},
		"no final newline":      {strings.TrimSpace(clean), clean},
		"spreadsheet padding":   {strings.NewReplacer("= a\n", tabs("= a·········\n"), "\n\n", tabs("\n·········\n")).Replace(clean), clean},
		"an eleventh blank":     {strings.ReplaceAll(clean, "_\n", "_\t\n"), clean},
		"a final Ctrl-Z":        {clean + "\x1a", clean},
		"a hash in MISC":        {tabs("1·a·_·X·_·_·0·dep·_·Tag=#1"), tabs("1·a·_·X·_·_·0·dep·_·Tag=#1\n\n")},
		"Plus, a hashtag first": {plus + tabs("a·1·_·_·_\n#b·2·_·_·_\n\n"), plus + tabs("a·1·_·0·dep\n#b·2·_·1·dep\n\n")},
		"six columns":           {tabs("# c\r\n1·a·_·X·_·_\r\n\r\n1·b·_·X·_·_"), tabs("# c\n1·a·_·X·_·_·0·dep·_·_\n\n1·b·_·X·_·_·0·dep·_·_\n\n")},
		"eight columns":         {tabs("1·a·_·X·_·_·2·SBJ\n2·b·_·X·_·_·0·ROOT\n"), tabs("1·a·_·X·_·_·0·dep·_·_\n2·b·_·X·_·_·1·dep·_·_\n\n")},
		"empty":                 same(""),
		"odd comments":          same("#\n#no space\t \n# text = a\u2028b \n" + second + "\n"),
		"comments alone":        same("# newdoc\n\n" + clean + "# the end\n"),
		"odd forms":             same(word(1, "_") + word(2, "#1") + word(3, "10 000") + word(4, "a\u2028\rb") + word(5, `"`) + "\n"),
		"ranges and empty node": same(tabs("1-2·it's·_·_·_·_·_·_·_·_\n") + word(1, "it") + tabs("1.1·x·_·_·_·_·_·_·1:dep·_\n") + word(2, "'s") + "\n"),
		"broken old tree":       {tabs("1·a·_·_·_·_·99x··7:x·M=1\n\n"), tabs("1·a·_·X·_·_·0·dep·7:x·M=1\n\n")},
		"a range at the end":    {tabs("1-2·ab·_·_·_·_·_·_·_·_\n") + word(1, "a") + word(2, "b"), tabs("1-2·ab·_·_·_·_·_·_·_·_\n") + word(1, "a") + word(2, "b") + "\n"},
		"Plus, ID last":         {tabs("# global.columns = FORM HEAD DEPREL ID\n#a·_·_·1\n\n"), tabs("# global.columns = FORM HEAD DEPREL ID\n#a·0·dep·1\n\n")},
		"CoNLL-U Plus":          {plus + tabs("a·1·keep·_·_\nb·2·me·_·_\n\n"), plus + tabs("a·1·keep·0·dep\nb·2·me·1·dep\n\n")},
	} {
		for _, r := range []io.Reader{strings.NewReader(c[0]), iotest.OneByteReader(strings.NewReader(c[0]))} {
			if got, err := filter(r, conllu.Limits{}, formattest.Options{Deps: conllu.DepsKeep}, false); err != nil || got != c[1] {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, c[1])
			}
		}
	}
}

func TestRefusalsNameLineAndCauseAndLoseNothing(t *testing.T) {
	limits := conllu.Limits{LineBytes: 100, SentenceWords: 3, SentenceBytes: 300}
	for bad, want := range map[string]string{
		"# sent_id = c\n" + tabs("1·a·_·_·_·_·_·_·_\n"):  `in:6: sent_id "c": 9 columns where 10`,
		"1 a _ _ _ _ _ _ _ _\n":                          "in:5: spaces where tabs",
		"1;a;_;_;_;_;_;_;_;_\n":                          "in:5: commas or semicolons",
		word(1, "a") + word(5, "b"):                      "in:6: ID 5 where 2 is due",
		tabs("01-Feb·a·_·_·_·_·_·_·_·_\n"):               `in:5: bad ID "01-Feb"`,
		tabs("ID·FORM·_·_·_·_·_·_·_·_\n"):                "in:5: a header row",
		word(1, "caf\xe9"):                               "in:5: not UTF-8",
		"Goats \x1b[2Jgraze.\n":                          `in:5: "Goats \x1b[2Jgraze." looks like plain text`,
		strings.ReplaceAll(first, "\n", "\r") + "\n":     "lines end in CR alone",
		tabs("1·a·a·NN·O·_·_\n"):                         "in:5: 7 columns, as CoreNLP writes them; to read those, start the file with `# global.columns = ID FORM LEMMA XPOS NER HEAD DEPREL`",
		tabs("<p>\n<s>\nGoats·NNS\n</s>\n"):              `in:5: "<p>" is markup, as in a vertical file; read it with --from vertical`,
		tabs("Goats·NNS·goat\n"):                         "--from vertical",
		"<s n=\"1\">\n" + word(1, "a"):                   `in:5: "<s n=\"1\">" is a markup line`,
		"{\"text\": \"Goats\"}\n":                        "--from jsonl",
		word(1, "a") + tabs("2·b\nc·_·_·_·_·_·_·_·_\n"):  "in:6: 2 columns where 10 are needed; a field seems to be broken across lines",
		word(1, "a") + tabs("2·\n"):                      "in:6: 2 columns where 10 are needed; a field seems to be broken across lines",
		"#\n# text = a\n2 b\n" + word(1, "a"):            "in:7: the comment above seems to be broken across lines",
		word(1, "a\xed\xa0\xbd"):                         "in:5: half of a UTF-16 surrogate pair",
		tabs("1·a·_·_·_·_\n"):                            "in:5: 6 columns where 10",
		"1\x00\t\x00a\x00\n":                             "in:5: NUL bytes",
		tabs("1-2·a·_·_·_·_·_·_·_·_\n"):                  "but no words",
		word(1, strings.Repeat("x", 500)):                "in:5: line is too long: the limit is 100",
		word(1, "a") + strings.Repeat(word(2, "b"), 4):   "in:8: sentence has too many words",
		strings.Repeat("# padding\n", 40) + word(1, "a"): "sentence has too many bytes",
	} {
		input := first + "\n" + bad + "\n" + second + "\n"
		got, err := filter(strings.NewReader(input), limits, formattest.Options{}, false)
		if err == nil || !strings.Contains(err.Error(), want) || got != first+"\n" {
			t.Errorf("%q: wrote %q and said %v; want %q", bad, got, err, want)
		}
		got, _ = filter(strings.NewReader(input), limits, formattest.Options{}, true)
		if strings.ReplaceAll(got, "\r\n", "\n") != strings.ReplaceAll(input, "\r\n", "\n") {
			t.Errorf("%q passed on as %q", input, got)
		}
	}
}

func TestDamagedEndingsAreRefused(t *testing.T) {
	unended := tabs("1·a·_·_·_·_·_·_·_·")
	for bad, want := range map[string]string{
		unended + "SpaceAfter=No# sent_id = b\n" + word(1, "b"): "joined to another",
		unended + "SpaceAfter=No#sent_id=b\n" + second:          "joined to another",
		unended + "_#Sentence 2\n" + word(1, "b"):               "joined to another",
		unended:                         "looks truncated",
		"# text = a b\n" + word(1, "a"): "looks truncated",
		tabs("1-2·ab·_·_·_·_·_·_·_·_\n") + word(1, "a"): "looks truncated",
	} {
		got, err := filter(strings.NewReader(clean+bad), conllu.Limits{}, formattest.Options{}, false)
		if err == nil || !strings.Contains(err.Error(), want) || got != clean {
			t.Errorf("%q: wrote %q and said %v; want %q", bad, got, err, want)
		}
	}
}

func TestASentenceWithNoBlankLineBeforeItDrawsAWarning(t *testing.T) {
	got := formattest.Converted(t, first+"\n"+word(1, "a")+second, formattest.Options{})
	if len(got.Warnings) != 1 || !formattest.Says(got.Warnings[0], `in:7: sent_id "b": a sentence starts with no blank line`) {
		t.Error(got.Warnings)
	}
}

func readTree(text string) (*conllu.Sentence, error) {
	s, fault, err := conll.NewTreeReader(strings.NewReader(text), "in", conllu.Limits{}).Next(new(conllu.Builder))
	return s, errors.Join(fault, err)
}

func TestCommentsTakeNoMemoryOfTheirOwn(t *testing.T) {
	text := strings.Repeat("#\n", 10_000) + first
	var err error
	if allocations := testing.AllocsPerRun(1, func() { _, err = readTree(text) }); err != nil || allocations > 30 {
		t.Errorf("%v allocations, %v", allocations, err)
	}
}

func TestPlusNeedsTheParsedColumns(t *testing.T) {
	_, err := filter(strings.NewReader("# global.columns = ID FORM\n1\ta\n\n"), conllu.Limits{}, formattest.Options{}, true)
	if err == nil || !strings.Contains(err.Error(), "in:1: global.columns lacks HEAD and DEPREL") {
		t.Error(err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestEndlessLineIsRefused(t *testing.T) {
	if _, err := filter(endless{}, conllu.Limits{}, formattest.Options{}, false); !errors.Is(err, conllu.ErrLineTooLong) {
		t.Error(err)
	}
}

func TestInterruptedSentenceIsNotParsed(t *testing.T) {
	r := io.MultiReader(strings.NewReader(first+"\n"+second), iotest.ErrReader(io.ErrUnexpectedEOF))
	if got, err := filter(r, conllu.Limits{}, formattest.Options{}, true); !errors.Is(err, io.ErrUnexpectedEOF) || got != first+"\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAConfidenceIsRenewed(t *testing.T) {
	input := tabs("# text = a b\n1·a·_·X·_·_·_·_·_·A=1|ParseConf=0.10|Z=2\n1.1·x·_·_·_·_·_·_·1:dep·_\n2·b·_·X·_·_·_·_·_·_\n\n")
	want := tabs("# text = a b\n# parse_conf = 0.63\n1·a·_·X·_·_·0·dep·_·A=1|Z=2|ParseConf=0.50\n2·b·_·X·_·_·1·dep·_·ParseConf=0.75\n\n")
	for _, text := range []string{input, want} {
		if got, err := filter(strings.NewReader(text), conllu.Limits{}, formattest.Options{Confidence: true}, false); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestRandomTextMakesTheRoundTrip(t *testing.T) {
	rng, alphabet := toy.Rand(1), []rune("ab_# |=\"'\\é語\u00a0\u2028\u0085\v\x1b")
	text := func() string {
		runes := make([]rune, 1+rng.IntN(40))
		for i := range runes {
			runes[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(runes)
	}
	var input strings.Builder
	for range 1000 {
		for range rng.IntN(3) {
			input.WriteString("#" + text() + "\n")
		}
		for i := range 1 + rng.IntN(6) {
			fmt.Fprintf(&input, tabs("%d·%s·%s·Z%s·%s·%s·%d·dep·%s·%s\n"), i+1, text(), text(), text(), text(), text(), i, text(), text())
		}
		input.WriteString("\n")
	}
	if got, err := filter(iotest.HalfReader(strings.NewReader(input.String())), conllu.Limits{}, formattest.Options{}, false); err != nil || got != input.String() {
		t.Errorf("the text changed, or %v", err)
	}
}

func TestReadTreeRefusesWhatIsNotATree(t *testing.T) {
	for heads, want := range map[string]string{"0 0": "in:2: a second root", "0 3 2": "a cycle", "0 3": "in:2: HEAD \"3\"", "_": "in:1: no HEAD", "1": "a cycle"} {
		var text string
		for i, head := range strings.Fields(heads) {
			text += tabs(fmt.Sprintf("%d·a·_·_·_·_·%s·dep·_·_\n", i+1, head))
		}
		if _, err := readTree(text); !formattest.Says(err, want) {
			t.Errorf("heads %s: %v, want %s", heads, err, want)
		}
	}
}

// lineCount counts the lines that hold anything but what the reader may drop.
func lineCount(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.Trim(line, " \t\r\n\ufeff\x1a") != "" {
			n++
		}
	}
	return n
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		clean, "\ufeff" + first + second, strings.ReplaceAll(clean, "\n", "\r\n"), strings.Repeat("# long ", 30) + "\n" + clean,
		tabs("# global.columns = ID FORM HEAD DEPREL\n1-2·ab·_·_\n1·a·_·_\n1.1·c·_·_\n2·b·_·_\n"),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(input, "parse_conf") {
			return // an old confidence is meant to be lost
		}
		keeping := formattest.Options{Deps: conllu.DepsKeep}
		limits := conllu.Limits{LineBytes: 120, SentenceWords: 6, SentenceBytes: 500}
		out, err := filter(strings.NewReader(input), limits, keeping, true)
		// The scanner's fast path needs whole lines, so it never runs on single bytes.
		if slowly, _ := filter(iotest.OneByteReader(strings.NewReader(input)), limits, keeping, true); slowly != out {
			t.Fatalf("read at once: %q; a byte at a time: %q", out, slowly)
		}
		if _, positioned := errors.AsType[*conllu.Error](err); err != nil && !positioned {
			t.Fatalf("an error without a place: %v", err)
		}
		if fatal := err != nil && strings.Contains(err.Error(), "global.columns"); !fatal && lineCount(out) != lineCount(input) {
			t.Fatalf("lines were lost or added: %q", out)
		}
		if err != nil {
			return
		}
		if again, err := filter(strings.NewReader(out), conllu.Limits{}, keeping, false); err != nil || again != out {
			t.Fatalf("%q became %q on a second pass, %v", out, again, err)
		}
		_, _ = filter(strings.NewReader(input), limits, formattest.Options{Confidence: true}, true) // must not panic
	})
}

func TestEntityMarksAreReplacedOnlyOnRequest(t *testing.T) {
	input := "1·a·_·_·_·_·0·dep·_·NER=S-OLD|A=1\n2·b·_·_·_·_·1·dep·_·NER=O\n\n"
	formattest.Expect(t, input, formattest.Options{}, input)
	o := formattest.Options{Entities: true, Annotate: formattest.Marking("B-NEW -")}
	formattest.Expect(t, input, o, "1·a·_·_·_·_·0·dep·_·A=1|NER=B-NEW\n2·b·_·_·_·_·1·dep·_·_\n\n")
	if got := formattest.Converted(t, tabs("# global.columns = ID FORM HEAD DEPREL\n1·a·_·_\n"), o); !formattest.Says(got.Fatal, "in:2: global.columns lacks MISC") {
		t.Error(got.Fatal)
	}
}

func TestATreeIsReadWithItsMarksAndTokens(t *testing.T) {
	s, err := readTree(tabs("1-2·ab·_·_·_·_·_·_·_·_\n1·a·_·_·_·_·0·root·0:root·NER=S-PER\n2·b·_·_·_·_·1·dep·_·NER=O|ParseConf=0.25\n" +
		"3·c·_·_·_·_·1·dep·_·SpaceAfter=No|NER=B-loc\n4·d·_·_·_·_·1·dep·_·NER=E-LOC\n5·e·_·_·_·_·1·dep·_·NER=B-Gene\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, w := range s.Words {
		got = append(got, fmt.Sprint(w.Entity, "/", w.Deps, "/", w.Confidence, w.Joined))
	}
	if want := []string{"B-PER/0:root/1 true", "//0.25 false", "B-LOC//1 true", "I-LOC//1 false", "B-Gene//1 false"}; !slices.Equal(got, want) || string(s.AppendText(nil)) != "ab cd e" {
		t.Errorf("got %q and the text %s", got, s.AppendText(nil))
	}
}

func TestTheLanguageIsNamedOnce(t *testing.T) {
	for _, c := range []struct{ language, given, want string }{
		{"de", "", "# lang = de\n"},
		{"de", "# lang = nl\n# x\n", "# lang = de\n# input_lang = nl\n# x\n"},
		{"fr", "# lang = de\n# input_lang = nl\n", "# lang = fr\n# input_lang = nl\n"},
		{"de", "#lang=de\n", "#lang=de\n"},
		{"de", "# lang = German\n", "# lang = German\n# lang = de\n"},
		{"en", "", ""},
		{"en", "# lang = zh-hant\n", "# lang = en\n# input_lang = zh-hant\n"},
		{"", "# lang = nl\n", "# lang = nl\n"},
	} {
		formattest.Expect(t, c.given+word(1, "a"), formattest.Options{Language: c.language}, c.want+word(1, "a")+"\n")
	}
	got := formattest.Converted(t, `{"lang":"x","text":"a"}`, formattest.Options{From: format.JSONL, Language: "de"}).Output
	if !strings.Contains(got, "# meta::lang = x\n") || !strings.Contains(got, "# text = a\n# lang = de\n") {
		t.Error(got)
	}
}

func TestThePlusColumnsSurviveInJSONL(t *testing.T) {
	got := formattest.Converted(t, tabs("# global.columns = ID FORM HEAD DEPREL A:B MISC C\n1·a·_·_·x y·M=1·_\n2·b·_·_·_·_·z\n"), formattest.Options{To: format.JSONL})
	if !strings.Contains(got.Output, `"misc":"M=1|A:B=x\\sy"`) || !strings.Contains(got.Output, `"misc":"C=z"`) {
		t.Error(got.Output)
	}
}

func TestEveryWordIsInOneTokenWhateverTheRanges(t *testing.T) {
	span := func(id string) string { return tabs(id + "·x·_·_·_·_·_·_·_·_\n") }
	for text, want := range map[string]string{
		word(1, "a") + span("2-9") + word(2, "b") + word(3, "c"): "a x",
		word(1, "a") + span("2-3"):                               "a",
		span("2-3") + word(1, "a") + word(2, "b") + word(3, "c"): "a b c",
		span("1-2") + word(1, "a") + span("2-3") + word(2, "b"):  "x",
	} {
		s, err := readTree(text + "\n")
		if err != nil || string(s.AppendText(nil)) != want || s.Tokens[len(s.Tokens)-1].End != len(s.Words) {
			t.Errorf("%q gave %+v, %v", text, s, err)
		}
	}
}
