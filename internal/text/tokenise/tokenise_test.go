package tokenise_test

import (
	"testing"
	"unicode"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// The readers find paragraphs without a tokeniser, and must see the same text as it does.
func TestReadersAndTheTokeniserAgree(t *testing.T) {
	for r := range unicode.MaxRune + 1 {
		if conllu.IsSpace(r) != segment.IsSpace(r) {
			t.Fatalf("only one of them takes %U for white space", r)
		}
	}
	if format.CutLookahead != segment.Lookahead {
		t.Error("they look ahead by different amounts")
	}
}
