package vertical_test

import (
	"strings"
	"testing"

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
	if got := formattest.Converted(t, "a\nb\tNN\n", formattest.Options{From: format.Vertical, To: format.Vertical}); !formattest.Says(got.Fatal, "in:2: 2 columns where the file's first word has 1") {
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
