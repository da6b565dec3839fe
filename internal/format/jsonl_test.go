package format

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

type span struct {
	Form            string
	Start, End      int
	ID, First, Last int
}

type jsonRecord struct {
	Text, Error string
	Sentences   []struct {
		Words     []span
		Multiword []span `json:"multiword_tokens"`
	}
}

// records decodes output, and checks that each record's tokens are at their offsets
// and cover its text.
func records(t testing.TB, output string) (all []jsonRecord) {
	t.Helper()
	visible := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, segment.IsSpace), "")
	}
	for line := range strings.Lines(output) {
		var r jsonRecord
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

const blank = `"lemma":null,"upos":null,"xpos":null,"feats":null`

func TestJSONLKeepsEveryFieldAndAnswersEveryLine(t *testing.T) {
	expect(t, "\ufeff"+`{ "n": 1.10, "sentences": 3, "body": "\u00e9 ofa", "deep": {"a": [null]} }`+"\r\n\n"+`{"body":""}`+"\n"+`{"body":null}`+"\nnonsense\n"+`{"body":[["a b"],["é"]]}`,
		Options{From: JSONL, To: JSONL, TextField: "body", Pass: true},
		`{"n": 1.10,"body": "\u00e9 ofa","deep": {"a": [null]},"sentences":[{"text":"é ofa","start":0,"end":5,"words":[`+
			`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":null,"start":0,"end":1},`+
			`{"id":2,"form":"of",`+blank+`,"head":1,"deprel":"dep","deps":null,"misc":null,"start":2,"end":4},`+
			`{"id":3,"form":"a",`+blank+`,"head":2,"deprel":"dep","deps":null,"misc":null,"start":4,"end":5}],`+
			`"multiword_tokens":[{"first":2,"last":3,"form":"ofa","misc":"SpacesAfter=","start":2,"end":5}]}]}`+"\n\n"+
			`{"body":"","sentences":[]}`+"\n"+`{"body":null,"sentences":[]}`+"\n"+
			`{"error":"not a JSON object; JSONL has one on each line, as `+"`jq -c '.[]'`"+` makes of an array","line":5,"sentences":null,"input":"nonsense"}`+"\n"+
			`{"body":[["a b"],["é"]],"sentences":[{"text":"a b","start":0,"end":3,"words":[`+
			`{"id":1,"form":"a b",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":null,"start":0,"end":3}],"multiword_tokens":[]},`+
			`{"text":"é","start":4,"end":5,"words":[`+
			`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":"SpacesAfter=","start":4,"end":5}],"multiword_tokens":[]}]}`+"\n")
}

func TestALongRecordIsStillOneLine(t *testing.T) {
	line := `{"text":"` + strings.Join(prose.Sentences(1, 900), " ") + `\n\nA goat.\n\n\n"}`
	if got := records(t, converted(t, line, Options{From: JSONL, To: JSONL}).output); len(got) != 1 || len(got[0].Sentences) != 901 {
		t.Errorf("%d records", len(got))
	}
}

func TestFieldsBecomeCommentsAndAttributesAndStayText(t *testing.T) {
	line := `{"id":7,"text":"goat","title":"a\n1\t<b>","sent_id":"x","global.columns":"ID","a = b":[1, " "],"url":"http://a?b=c"}`
	expect(t, line, Options{From: JSONL}, `# newdoc id = 7
# id = 7
# title = "a\n1\t<b>"
# meta::sent_id = x
# meta::global.columns = ID
# "a = b" = [1," "]
# url = http://a?b=c
# newpar
# sent_id = d-1-1-1
# text = goat
1·goat·_·_·_·_·0·dep·_·SpacesAfter=

`)
	expect(t, line, Options{From: JSONL, To: Vertical}, `<doc id="7" title="a&#10;1&#9;&lt;b&gt;" sent_id="x" global_columns="ID" a___b="[1,&quot; &quot;]" url="http://a?b=c">
<p>
<s id="d-1-1-1">
goat·_·_·_·_·1·0·dep
</s>
</p>
</doc>
`)
}

func TestOtherInputsAsJSONL(t *testing.T) {
	expect(t, "\n é\n", Options{From: Text, To: JSONL}, `{"document":"d","line":2,"offset":2,"text":"é","sentences":[{"text":"é","start":0,"end":1,"words":[`+
		`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":"SpacesAfter=\\n|SpacesBefore=\\n\\s","start":0,"end":1}],"multiword_tokens":[]}]}`+"\n")
	expect(t, "# a\u2028\n1-2·du·_·_·_·_·_·_·_·SpaceAfter=No\n1·of·L·U·X·F=1·_·_·0:root·M\n2·the·_·_·_·_·_·_·_·_\n3·\"·_·_·_·_·_·_·_·_\n\n", Options{To: JSONL},
		`{"document":"d","line":1,"comments":["# a\u2028"],"text":"du\"","sentences":[{"text":"du\"","start":0,"end":3,"words":[`+
			`{"id":1,"form":"of","lemma":"L","upos":"U","xpos":"X","feats":"F=1","head":0,"deprel":"dep","deps":"0:root","misc":"M","start":0,"end":2},`+
			`{"id":2,"form":"the",`+blank+`,"head":1,"deprel":"dep","deps":null,"misc":null,"start":0,"end":2},`+
			`{"id":3,"form":"\"",`+blank+`,"head":2,"deprel":"dep","deps":null,"misc":null,"start":2,"end":3}],`+
			`"multiword_tokens":[{"first":1,"last":2,"form":"du","misc":"SpaceAfter=No","start":0,"end":2}]}]}`+"\n")
}

// FuzzFormats reads anything as each structured format. The output must be well
// formed, with a line of JSONL for each that came in.
func FuzzFormats(f *testing.F) {
	for _, seed := range []string{
		`{"id":1,"text":"A goat.\n\ndu","x":{"y":[]}}` + "\n\n" + `{"text":[["a","b"],["c"]]}`, tabs(verticalSample),
		tabs("# newdoc id = a\n1-2·du·_·_·_·_·_·_·_·_\n1·of·_·_·_·_·_·_·_·_\n2·the·_·_·_·_·_·_·_·_\n\n"),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, from := range []Format{CoNLLU, JSONL, Vertical} {
			for _, to := range []Format{CoNLLU, JSONL, Vertical} {
				o := Options{From: from, To: to, Pass: true}
				o.Limits.LineBytes, o.Limits.SentenceWords, o.Limits.SentenceBytes = 200, 6, 400
				if got := converted(t, input, o); got.fatal == nil && from != to || from == JSONL {
					checkWellFormed(t, input, got, o)
				}
			}
		}
	})
}

func checkWellFormed(t *testing.T, input string, got result, o Options) {
	countLines := func(text string) (n int) {
		for range strings.Lines(text) {
			n++
		}
		return n
	}
	if o.To != JSONL {
		again := convert(strings.NewReader(got.output), Options{From: o.To, To: o.To})
		if again.fatal != nil || o.To == CoNLLU && again.output != got.output {
			t.Fatalf("%s: %q is read back as %q, %v", Names[o.From], got.output, again.output, again.fatal)
		}
		return
	}
	for line := range strings.Lines(got.output) {
		if line != "\n" && !json.Valid([]byte(line)) || !utf8.ValidString(line) {
			t.Fatalf("%s: %q is not JSON", Names[o.From], line)
		}
	}
	if o.From == JSONL && countLines(got.output) != countLines(input) {
		t.Fatalf("lines were lost or added: %q", got.output)
	}
}
