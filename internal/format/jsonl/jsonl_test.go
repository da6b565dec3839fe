package jsonl_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

const blank = `"lemma":null,"upos":null,"xpos":null,"feats":null`

func TestJSONLKeepsEveryFieldAndAnswersEveryLine(t *testing.T) {
	formattest.Expect(t, "\ufeff"+`{ "n": 1.10, "sentences": 3, "body": "\u00e9 ofa", "deep": {"a": [null]} }`+"\r\n\n"+`{"body":""}`+"\n"+`{"body":null}`+"\nnonsense\n"+`{"body":[["a b"],["é"]]}`,
		formattest.Options{From: format.JSONL, To: format.JSONL, TextField: "body", Pass: true},
		`{"n": 1.10,"input_sentences": 3,"body": "\u00e9 ofa","deep": {"a": [null]},"sentences":[{"text":"é ofa","start":0,"end":5,"lang":null,"words":[`+
			`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":null,"start":0,"end":1},`+
			`{"id":2,"form":"of",`+blank+`,"head":1,"deprel":"dep","deps":null,"misc":null,"start":2,"end":4},`+
			`{"id":3,"form":"a",`+blank+`,"head":2,"deprel":"dep","deps":null,"misc":null,"start":4,"end":5}],`+
			`"multiword_tokens":[{"first":2,"last":3,"form":"ofa","misc":"SpacesAfter=","start":2,"end":5}]}]}`+"\n\n"+
			`{"body":"","sentences":[]}`+"\n"+`{"body":null,"sentences":[]}`+"\n"+
			`{"error":"not a JSON object; JSONL has one on each line, as `+"`jq -c '.[]'`"+` makes of an array","line":5,"sentences":null,"input":"nonsense"}`+"\n"+
			`{"body":[["a b"],["é"]],"sentences":[{"text":"a b","start":0,"end":3,"lang":null,"words":[`+
			`{"id":1,"form":"a b",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":null,"start":0,"end":3}],"multiword_tokens":[]},`+
			`{"text":"é","start":4,"end":5,"lang":null,"words":[`+
			`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":"SpacesAfter=","start":4,"end":5}],"multiword_tokens":[]}]}`+"\n")
}

func TestALongRecordIsStillOneLine(t *testing.T) {
	line := `{"text":"` + strings.Join(prose.Sentences(1, 900), " ") + `\n\nA goat.\n\n\n"}`
	if got := formattest.Records(t, formattest.Converted(t, line, formattest.Options{From: format.JSONL, To: format.JSONL}).Output); len(got) != 1 || len(got[0].Sentences) != 901 {
		t.Errorf("%d records", len(got))
	}
}

func TestFieldsBecomeCommentsAndAttributesAndStayText(t *testing.T) {
	line := `{"id":7,"text":"goat","title":"a\n1\t<b>","sent_id":"x","global.columns":"ID","a = b":[1, " "],"url":"http://a?b=c"}`
	formattest.Expect(t, line, formattest.Options{From: format.JSONL}, `# newdoc id = 7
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
	formattest.Expect(t, line, formattest.Options{From: format.JSONL, To: format.Vertical}, `<doc id="7" title="a&#10;1&#9;&lt;b&gt;" sent_id="x" global_columns="ID" a___b="[1,&quot; &quot;]" url="http://a?b=c">
<p>
<s id="d-1-1-1">
goat·_·_·_·_·1·0·dep
</s>
</p>
</doc>
`)
}

func TestOtherInputsAsJSONL(t *testing.T) {
	formattest.Expect(t, "\n é\n", formattest.Options{From: format.Text, To: format.JSONL}, `{"document":"d","line":2,"offset":2,"text":"é","sentences":[{"text":"é","start":0,"end":1,"lang":null,"words":[`+
		`{"id":1,"form":"é",`+blank+`,"head":0,"deprel":"dep","deps":null,"misc":"SpacesAfter=\\n|SpacesBefore=\\n\\s","start":0,"end":1}],"multiword_tokens":[]}]}`+"\n")
	formattest.Expect(t, "# a\u2028\n1-2·du·_·_·_·_·_·_·_·SpaceAfter=No\n1·of·L·U·X·F=1·_·_·0:root·M\n2·the·_·_·_·_·_·_·_·_\n3·\"·_·_·_·_·_·_·_·_\n\n", formattest.Options{To: format.JSONL},
		`{"document":"d","line":1,"comments":["# a\u2028"],"text":"du\"","sentences":[{"text":"du\"","start":0,"end":3,"lang":null,"words":[`+
			`{"id":1,"form":"of","lemma":"L","upos":"U","xpos":"X","feats":"F=1","head":0,"deprel":"dep","deps":"0:root","misc":"M","start":0,"end":2},`+
			`{"id":2,"form":"the",`+blank+`,"head":1,"deprel":"dep","deps":null,"misc":null,"start":0,"end":2},`+
			`{"id":3,"form":"\"",`+blank+`,"head":2,"deprel":"dep","deps":null,"misc":null,"start":2,"end":3}],`+
			`"multiword_tokens":[{"first":1,"last":2,"form":"du","misc":"SpaceAfter=No","start":0,"end":2}]}]}`+"\n")
}

var toJSONL = formattest.Options{From: format.JSONL, To: format.JSONL, Pass: true}

// expectStarts checks how the answer to each line starts.
func expectStarts(t *testing.T, o formattest.Options, wants map[string]string) {
	t.Helper()
	for line, want := range wants {
		got := formattest.Converted(t, line+"\n", o)
		if !strings.HasPrefix(got.Output, want) || got.Fatal != nil || !json.Valid([]byte(got.Output)) {
			t.Errorf("%s gave\n%s%v; want\n%s", line, got.Output, got.Fatal, want)
		}
	}
}

func TestWhatCrawlsHoldIsRead(t *testing.T) {
	expectStarts(t, toJSONL, map[string]string{
		`{"title":"cut \ud83d","text":"a"}`:             `{"title":"cut \ufffd","text":"a","sentences":[{"text":"a"`,
		`{"text":"\uDEB2 \ud83d\udeb2 \\ud83d"}`:        `{"text":"\ufffd \ud83d\udeb2 \\ud83d","sentences":[{"text":"� 🚲 \\ud83d"`,
		`{"x":1,"x":{"y":1,"y":2},"text":"a"}`:          `{"x":1,"x":{"y":1,"y":2},"text":"a","sentences":[{`,
		`{"text":"a\u2028b\u0085c\u007f","y":"\u2028"}`: `{"text":"a\u2028b\u0085c\u007f","y":"\u2028","sentences":[{"text":"a b c"`,
	})
}

func TestAFieldCalledSentencesIsKeptUnlessItIsOurs(t *testing.T) {
	expectStarts(t, toJSONL, map[string]string{
		`{"text":"a","sentences":["a"]}`:                 `{"text":"a","input_sentences":["a"],"sentences":[{`,
		`{"text":"a","sentences":[{"words":[]}]}`:        `{"text":"a","input_sentences":[{"words":[]}],"sentences":[{`,
		`{"text":"a","sentences":1,"input_sentences":2}`: `{"text":"a","input_input_sentences":1,"input_sentences":2,"sentences":[{`,
	})
	once := formattest.Converted(t, `{"text":"A goat du sea."}`+"\n"+`{"text":""}`, toJSONL)
	if twice := formattest.Converted(t, once.Output, toJSONL); twice.Output != once.Output || twice.Warnings != nil {
		t.Errorf("a second run gave %s%v", twice.Output, twice.Warnings)
	}
	if got := formattest.Converted(t, once.Output, formattest.Options{From: format.JSONL}); strings.Contains(got.Output, "sentences") {
		t.Errorf("the old analysis is in\n%s", got.Output)
	}
}

func TestTheTextMayBeNested(t *testing.T) {
	o := toJSONL
	o.TextField = "post.parts.1"
	expectStarts(t, o, map[string]string{
		`{"post":{"parts":["a","b"]}}`:                    `{"post":{"parts":["a","b"]},"sentences":[{"text":"b"`,
		`{"post":{"parts":["a","b"]},"post.parts.1":"c"}`: `{"post":{"parts":["a","b"]},"post.parts.1":"c","sentences":[{"text":"c"`,
		`{"post":{"parts":["a"]}}`:                        `{"error":"the record has no field`,
		`{"post":null}`:                                   `{"error":"the record has no field`,
	})
}

func TestAnErrorRecordHasItsID(t *testing.T) {
	o := toJSONL
	o.Limits.LineBytes = 60
	expectStarts(t, o, map[string]string{
		`{"text":5,"id":1234567890123456789}`:               `{"id":1234567890123456789,"error":`,
		`{"x":{"id":1},"y":NaN,"id": "NaN","text":"a"}`:     `{"id": "NaN","error":`,
		"{\"text\":\"\xe9\",\"id\":7}":                      `{"id":7,"error":`,
		`{"id":7,"text":"cut`:                               `{"id":7,"error":`,
		`{"id":7,"text":"` + strings.Repeat("x", 99) + `"}`: `{"id":7,"error":"line is too long`,
		`{"text":"a","id":12`:                               `{"error":`,
		`{"text":"a","id":NaN}`:                             `{"error":`,
	})
}

func TestAListOfWordsGivesValidCoNLLU(t *testing.T) {
	formattest.Expect(t, `{"text":[" a ","b\u0000\tc","\n"]}`, formattest.Options{From: format.JSONL, Offsets: true}, `# newdoc id = d-1
# newpar
# sent_id = d-1-1-1
# text = a b c _
1·a·_·_·_·_·0·dep·_·SpacesInToken=\sa\s|TokenRange=0:3
2·b c·_·_·_·_·1·dep·_·SpacesInToken=b\u0000\tc|TokenRange=4:8
3·_·_·_·_·_·2·dep·_·SpacesAfter=|SpacesInToken=\n|TokenRange=9:10

`)
}

func TestEntitiesHaveTheirSpans(t *testing.T) {
	o := toJSONL
	o.Entities, o.Annotate = true, formattest.Marking("B-PER I-PER B-LOC - B-ORG -")
	got := formattest.Converted(t, `{"text":"café  ofa goat du"}`, o).Output
	want := `"entities":[{"label":"PER","text":"café of","first":1,"last":2,"start":0,"end":8},` +
		`{"label":"LOC","text":"a","first":3,"last":3,"start":8,"end":9},` +
		`{"label":"ORG","text":"du","first":5,"last":5,"start":15,"end":17}]}]}` + "\n"
	if !strings.HasSuffix(got, want) || !strings.Contains(got, `"misc":"SpacesAfter=\\s\\s|NER=B-PER"`) || !strings.Contains(got, `"misc":"NER=I-PER"`) {
		t.Error(got)
	}
}

func TestAnEntitysTextHasItsSpaces(t *testing.T) {
	o := toJSONL
	o.Entities, o.Offsets, o.Annotate = true, true, formattest.Marking("- B-PER I-PER I-PER")
	got := formattest.Converted(t, `{"text":"a goat, pilot"}`, o).Output
	if !strings.Contains(got, `"text":"goat, pilot","first":2,"last":4,"start":2,"end":13`) || !strings.Contains(got, `"misc":"SpaceAfter=No|TokenRange=2:6|NER=B-PER"`) {
		t.Error(got)
	}
}

func TestSpansCountFromTheStartOfTheirParagraph(t *testing.T) {
	o := formattest.Options{From: format.Text, To: format.JSONL, Entities: true, Annotate: formattest.Marking("B-PER - -")}
	_, second, _ := strings.Cut(formattest.Converted(t, "pilot du\n\n pilot du", o).Output, "\n")
	for _, want := range []string{
		`"offset":11,`,
		`"text":"pilot du","start":0,"end":8,`,
		`"form":"du","misc":"SpacesAfter=","start":6,"end":8}`,
		`"text":"pilot","first":1,"last":1,"start":0,"end":5}`,
	} {
		if !strings.Contains(second, want) {
			t.Errorf("no %s in %s", want, second)
		}
	}
}
