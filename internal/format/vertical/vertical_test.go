package vertical_test

import (
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
)

const verticalSample = `<text id="a&amp;b">
<p>
<s n="1">
&lt;·SYM·lt
  <name type="x y">
Rain·NN
</name>
<g/>
<·SYM·<unknown>
</s>
</p>
</text>
`

func TestVerticalKeepsEverythingInPlace(t *testing.T) {
	want := strings.NewReplacer("·lt\n", "·lt·_·_·_·_·1·0·dep\n", "NN\n", "NN·_·_·_·_·_·2·1·dep\n", "<unknown>\n", "<unknown>·_·_·_·_·3·2·dep\n").Replace(verticalSample)
	formattest.Expect(t, verticalSample, formattest.Options{From: format.Vertical, To: format.Vertical}, want)
	formattest.Expect(t, strings.ReplaceAll(verticalSample, "\n", "\r\n"), formattest.Options{From: format.Vertical, To: format.Vertical}, want)
	formattest.Expect(t, "a\nb\n\nc\n<p>\nd", formattest.Options{From: format.Vertical, To: format.Vertical}, "a·_·_·_·_·1·0·dep\nb·_·_·_·_·2·1·dep\n\nc·_·_·_·_·1·0·dep\n<p>\nd·_·_·_·_·1·0·dep\n")
	if got := formattest.Converted(t, "a\nb\tNN\n", formattest.Options{From: format.Vertical, To: format.Vertical}); !formattest.Says(got.Fatal, "in:2: 2 columns where the output's first word has 1") {
		t.Error(got.Fatal)
	}
}

func TestVerticalAsCoNLLU(t *testing.T) {
	formattest.Expect(t, verticalSample, formattest.Options{From: format.Vertical}, `# newdoc id = a&b
# markup = <text id="a&amp;b">
# newpar
# markup = <p>
# markup = <s n="1">
# sent_id = d-1
# text = < Rain<
1·<·_·_·_·_·0·dep·_·Column2=SYM|Column3=lt
2·Rain·_·_·_·_·1·dep·_·SpaceAfter=No|Column2=NN|MarkupBefore=<name\stype="x\sy">
3·<·_·_·_·_·2·dep·_·Column2=SYM|Column3=<unknown>|MarkupBefore=</name>

`)
}

func TestOtherInputsAsVertical(t *testing.T) {
	formattest.Expect(t, "ofa goat.\n\n<\n\n", formattest.Options{From: format.Text, To: format.Vertical, Offsets: true}, `<doc id="d">
<p>
<s id="d-1-1">
<mwt form="ofa">
of·_·_·_·_·1·0·dep·0·2
<g/>
a·_·_·_·_·2·1·dep·2·3
</mwt>
goat·_·_·_·_·3·2·dep·4·8
<g/>
.·_·_·_·_·4·3·dep·8·9
</s>
</p>
<p>
<s id="d-2-1">
&lt;·_·_·_·_·1·0·dep·11·12
</s>
</p>
</doc>
`)
	formattest.Expect(t, "# newdoc id = \"\n# newpar\n# sent_id = 1\n1·<s>·&·U·X·F·_·_·_·SpaceAfter=No\n\n# newdoc\n1·b·_·_·_·_·_·_·_·_\n\n", formattest.Options{To: format.Vertical}, `<doc id="&quot;">
<p>
<s id="1">
&lt;s&gt;·&amp;·U·X·F·1·0·dep
</s>
<g/>
</p>
</doc>
<doc>
<s>
b·_·_·_·_·1·0·dep
</s>
</doc>
`)
}

// outline returns the documents, paragraphs, words and errors of CoNLL-U output.
func outline(t *testing.T, input string) string {
	got := formattest.Converted(t, strings.ReplaceAll(input, "|", "\n"), formattest.Options{From: format.Vertical, Pass: true})
	var parts []string
	for line := range strings.Lines(got.Output) {
		if word := strings.Split(line, "\t"); len(word) > 1 {
			parts = append(parts, word[1])
		} else if strings.HasPrefix(line, "# new") || line == "\n" {
			parts = append(parts, strings.Trim(line, "# \n"))
		} else if strings.HasPrefix(line, "# error") {
			parts = append(parts, "error")
		}
	}
	return strings.Join(parts, "|")
}

func TestEverySentenceIsInItsOwnDocument(t *testing.T) {
	for input, want := range map[string]string{
		`<doc id="a">|</doc>|<doc id="b">|<s>|x|</s>|</doc>|<doc id="c">|</doc>`: "newdoc id = b|x|",
		`<doc id="a"/>|<p>|</p>|<s>|x|</s>`:                                      "x|",
		`<doc id="a">|<text id="b">|<p>|<s>|x|</s>|</p>|</text>|</doc>`:          "newdoc id = a|newpar|x|",
		"<doc id=\"a\">|<p>|<s>|\xe9|</s>|<s>|x|</s>|<s>|y|</s>|</doc>":          "error||newdoc id = a|newpar|x||y|",
		"<doc id=\"a\">|<p>|<s>|\xe9|</s>|</doc>|<doc>|<s>|x|</s>|</doc>":        "error||newdoc|x|",
		`<doc id="a">|<s>|x|</doc>|<doc id="b">|<s>|y|</s>|</doc>`:               "newdoc id = a|x||newdoc id = b|y|",
		// A file that is cut off is refused, unless it never closes its sentences.
		`<s>|x|</s>|<s>|y|`: "x||error|",
		`<s>|x|</s>|<s>|`:   "x||error|",
		`<s>|x|`:            "error|",
		`<s>|x|<s>|y|`:      "x||y|",
		// A tag's name starts with a letter, of any script.
		`<s>|<3>|<имя>|x|</s>`: "<3>|x|",
	} {
		if got := outline(t, input); got != want {
			t.Errorf("%q gave %q, want %q", input, got, want)
		}
	}
}

func TestAWideLineCannotWidenAllOthers(t *testing.T) {
	input := "a" + strings.Repeat("\t", 20_000) + "\n\nb\n"
	got := formattest.Converted(t, input, formattest.Options{From: format.Vertical, To: format.Vertical, Pass: true})
	if len(got.Passed) != 1 || !formattest.Says(got.Passed[0], "in:1: 20001 columns") || len(got.Output) > len(input)+100 {
		t.Errorf("%d bytes, %v", len(got.Output), got.Passed)
	}
}

// tags returns the words and tags of vertical output that lie inside a sentence.
func tags(output string) string {
	var parts []string
	for line := range strings.Lines(output[strings.Index(output, "<s"):strings.Index(output, "</s>")]) {
		part, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		parts = append(parts, part)
	}
	return strings.Join(parts[1:], " ")
}

func TestGlueIsOnlyBetweenWordsThatSpellTheirToken(t *testing.T) {
	got := tags(formattest.Converted(t, "du ofa", formattest.Options{From: format.Text, To: format.Vertical}).Output)
	if want := `<mwt form="du"> of the </mwt> <mwt form="ofa"> of <g/> a </mwt>`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestARecordKeepsItsFieldsAndEndsWithoutGlue(t *testing.T) {
	got := formattest.Converted(t, `{"id":"7","copy":"7","text":"a"}`, formattest.Options{From: format.JSONL, To: format.Vertical}).Output
	if !strings.HasPrefix(got, `<doc id="7" copy="7">`) || !strings.HasSuffix(got, "</s>\n</p>\n</doc>\n") {
		t.Error(got)
	}
}

func TestEntitiesNestWithMultiwordTokens(t *testing.T) {
	for marks, want := range map[string]string{
		"B-A I-A I-A B-B": `<ner type="A"> goat <mwt form="du"> of the </mwt> </ner> <ner type="B"> pilot </ner>`,
		"- B-A I-A -":     `goat <ner type="A"> <mwt form="du"> of the </mwt> </ner> pilot`,
		"- B-A B-B -":     `goat <mwt form="du"> <ner type="A"> of </ner> <ner type="B"> the </ner> </mwt> pilot`,
		"B-A I-A B-B I-B": `<ner type="A"> goat <mwt form="du"> of </ner> <ner type="B"> the </mwt> pilot </ner>`,
	} {
		o := formattest.Options{From: format.Text, To: format.Vertical, Entities: true, Annotate: formattest.Marking(marks)}
		if got := tags(formattest.Converted(t, "goat du pilot", o).Output); got != want {
			t.Errorf("%s gave %s", marks, got)
		}
	}
}

func TestASecondRunReplacesEntities(t *testing.T) {
	input := "<s>\n<ner type=\"OLD\">\na\n</ner>\nb\n</s>\n"
	o := formattest.Options{From: format.Vertical, To: format.Vertical, Entities: true, Annotate: formattest.Marking("- B-NEW")}
	if got := tags(formattest.Converted(t, input, o).Output); got != `a <ner type="NEW"> b </ner>` {
		t.Error(got)
	}
	o.To = format.CoNLLU
	if got := formattest.Converted(t, input, o).Output; strings.Contains(got, "ner") || !strings.Contains(got, "\tNER=B-NEW\n") {
		t.Error(got)
	}
}

func TestTheLanguageAndTheGraph(t *testing.T) {
	o := formattest.Options{To: format.Vertical, Language: "de", Deps: conllu.DepsEnhanced, Confidence: true}
	formattest.Expect(t, "1·a·_·_·_·_·_·_·0:root·_\n", o, "<s lang=\"de\">\na·_·_·_·_·1·0·dep·0:root·0.50\n</s>\n")
}

func TestAControlCharacterStaysOutOfTheForm(t *testing.T) {
	formattest.Expect(t, "a\fb\n\x1b·X\nc  d\n\n", formattest.Options{From: format.Vertical}, `# sent_id = d-1
# text = a b _ c d
1·a b·_·_·_·_·0·dep·_·SpacesInToken=a\u000Cb
2·_·_·_·_·_·1·dep·_·SpacesInToken=\u001B|Column2=X
3·c d·_·_·_·_·2·dep·_·SpacesInToken=c\s\sd

`)
}

func TestFieldsGetAttributesOfTheirOwn(t *testing.T) {
	got := formattest.Converted(t, `{"id":[1],"a b":1,"a.b":2,"3":3,"text":""}`, formattest.Options{From: format.JSONL, To: format.Vertical})
	if want := `<doc id="d-1" id-2="[1]" a_b="1" a_b-2="2" _3="3">` + "\n</doc>\n"; got.Output != want {
		t.Error(got.Output)
	}
}

func TestTheLimitsOnBytes(t *testing.T) {
	o := formattest.Options{From: format.Vertical, To: format.Vertical, Pass: true, Limits: conllu.Limits{LineBytes: 10, SentenceBytes: 20}}
	long := "<s>\n" + strings.Repeat("goat\n", 9) + "</s>\n"
	got := formattest.Converted(t, long+"<s>\na\n</s>\n"+strings.Repeat("x", 11)+"\n", o)
	if want := long + formattest.Tabs("<s>\na·_·_·_·_·1·0·dep\n</s>\n"); got.Output != want || len(got.Passed) != 1 ||
		!formattest.Says(got.Passed[0], "in:5: sentence has too many bytes") || !formattest.Says(got.Fatal, "in:15: line is too long") {
		t.Errorf("%+v", got)
	}
}

func TestJSONLKeepsTheLastMarkupWithoutOpeningADocument(t *testing.T) {
	got := formattest.Converted(t, "<doc id=\"a\"/>\n", formattest.Options{From: format.Vertical, To: format.JSONL}).Output
	if !strings.Contains(got, `"comments":["# markup = <doc id=\"a\"/>"],"text":"","sentences":[]`) {
		t.Error(got)
	}
}
