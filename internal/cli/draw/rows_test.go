package draw

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

func TestEveryWordAndArcFitsThePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 15, 20, 25, 40, 41, 120} {
		words, order := make([]conllu.Word, n), random.Perm(n)
		for placed, i := range order {
			words[i] = conllu.Word{Form: strings.Repeat("w", 1+random.IntN(14)), Deprel: "rel"}
			if placed > 0 {
				words[i].Head = order[random.IntN(placed)] + 1
			}
		}
		var page strings.Builder
		if err := HTML(&page, Tree{Words: words}); err != nil {
			t.Fatal(err)
		}
		for _, part := range []string{`class="form"`, `class="arrow"`, ">rel<"} {
			if got := strings.Count(page.String(), part); got != n {
				t.Errorf("%d words have %d of %s", n, got, part)
			}
		}
		for _, found := range regexp.MustCompile(` (?:x|width)="(-?\d+)"`).FindAllStringSubmatch(page.String(), -1) {
			if x, _ := strconv.Atoi(found[1]); x < 0 || x > pageWidth {
				t.Fatalf("%d words reach %d", n, x)
			}
		}
	}
}

func TestAnArcBetweenRowsNamesBothItsWords(t *testing.T) {
	long := strings.Repeat("w", pageWidth/formCell)
	var page strings.Builder
	if err := HTML(&page, Tree{Words: []conllu.Word{{Form: long, Deprel: "root"}, {Form: long, Head: 1, Deprel: "obj"}}}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"number"[^>]*>2</text></g>`, `"number"[^>]*>1</text><text[^>]*>obj<`} {
		if !regexp.MustCompile(want).MatchString(page.String()) {
			t.Errorf("no %s in %s", want, page.String())
		}
	}
}
