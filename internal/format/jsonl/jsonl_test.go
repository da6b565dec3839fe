package jsonl_test

import (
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
		`{"n": 1.10,"body": "\u00e9 ofa","deep": {"a": [null]},"sentences":[{"text":"é ofa","start":0,"end":5,"lang":null,"words":[`+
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
