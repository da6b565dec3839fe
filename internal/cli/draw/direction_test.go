package draw

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

func hebrewTree() Tree {
	return Tree{Text: "IBM קנתה חברה", Words: []conllu.Word{{Form: "IBM", Head: 2}, {Form: "קנתה"}, {Form: "חברה", Head: 2}}}
}

func TestTheTerminalIsolatesRightToLeftText(t *testing.T) {
	var out strings.Builder
	if err := Text(&out, hebrewTree()); err != nil {
		t.Fatal(err)
	}
	const want = "# \u200e\u2067IBM קנתה חברה\u2069\n┌─ IBM   1    2\n┼─ \u200e\u2067קנתה\u2069  2    0\n└─ \u200e\u2067חברה\u2069  3    2\n\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestThePageStartsAHebrewSentenceAtTheRight(t *testing.T) {
	tree := hebrewTree()
	for _, rightToLeft := range []bool{true, false} {
		var page strings.Builder
		if err := HTML(&page, tree); err != nil {
			t.Fatal(err)
		}
		forms := regexp.MustCompile(`class="form" x="(\d+)"`).FindAllStringSubmatch(page.String(), -1)
		first, _ := strconv.Atoi(forms[0][1])
		last, _ := strconv.Atoi(forms[2][1])
		if first > last != rightToLeft || strings.Contains(page.String(), `dir="rtl"`) != rightToLeft {
			t.Errorf("right to left is %v, but the page is %s", rightToLeft, page.String())
		}
		tree.Words[1].Form = "bought"
	}
}
