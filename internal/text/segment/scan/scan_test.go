package scan

import (
	"strings"
	"testing"
	"unicode"

	"github.com/rivo/uniseg"
)

func atoms(text string) (forms []string, shapes []Shape) {
	var t Text
	t.Read(text)
	for _, a := range t.Atoms[Margin : len(t.Atoms)-Margin] {
		forms, shapes = append(forms, t.Slice(a.First, a.End)), append(shapes, a.Shape)
	}
	return forms, shapes
}

func TestAtoms(t *testing.T) {
	for text, want := range map[string]string{
		"(https://example.org/a_(b)?c=1#d).":     "( https://example.org/a_(b)?c=1#d ) .",
		"www.example.net/faq, example.com!":      "www.example.net/faq , example.com !",
		"<ann.lee2@mail.example.no>. b52@x.io":   "< ann.lee2@mail.example.no > . b52@x.io",
		"見るhttp://example.jp/aを":                 "見 る http://example.jp/a を",
		"notes_2.pdf left.Then so.it":            "notes_2.pdf left . Then so . it",
		"@ann-1: #boats#sea C# #1":               "@ann-1 : #boats #sea C # # 1",
		"fun:-) :D (a:b) x <3 mm":                "fun :-) :D ( a : b ) x < 3 mm",
		"ok👍🏽👨\u200d👩\u200d👧🇳🇴🇮🇸1️⃣x":            "ok 👍🏽 👨\u200d👩\u200d👧 🇳🇴 🇮🇸 1️⃣ x",
		"&#163;6 &amp;amp; caf&eacute; R&D;":     "&#163; 6 &amp;amp; caf&eacute; R & D ;",
		"&notes; so.... ---- ,,a''":              "& notes ; so .... ---- ,, a ''",
		"a\u200b \u200b \ufeffb\u0085c\x1fd":     "a\u200b \ufeffb c d",
		"เด็กไปมา":                               "เด็ ก ไป มา",
		"mailto:ann@x.io, mailto: me":            "mailto:ann@x.io , mailto : me",
		"www.example.se www.(x) a..b@x.io":       "www.example.se www . ( x ) a . . b@x.io",
		"ann@ home svt.se/nyheter so.SE/x J.com": "ann @ home svt.se/nyheter so . SE / x J . com",
		"ab.io:8080/a/, ab.io: go.com-":          "ab.io:8080/a/ , ab.io : go.com -",
		"http://x.io/wiki/東京 http://x.io/a_(b)":  "http://x.io/wiki/東京 http://x.io/a_(b)",
		"@ann.lee @bo.Then @cy.":                 "@ann.lee @bo . Then @cy .",
		"love <3 You <4 :), ok :).x :(👍":         "love <3 You < 4 :) , ok : ) . x :( 👍",
		"<3 days x <3":                           "< 3 days x < 3",
	} {
		if forms, _ := atoms(text); strings.Join(forms, " ") != want {
			t.Errorf("%q has the atoms %q", text, forms)
		}
	}
}

func TestQuotesAreSidedInAnyLanguage(t *testing.T) {
	for _, text := range []string{`a "b" c`, "a “b” c", "a „b“ c", "a ”b”, c", "a »b« c", "a « b » c", "a « b »? c", `a " b " c`, "言「語」言", "言「 語」言", "(\"b\")"} {
		if _, shapes := atoms(text); shapes[1] != OpeningQuote || shapes[3] != ClosingQuote {
			t.Errorf("%s has the shapes %v", text, shapes)
		}
	}
}

// A rune that is not flagged is taken to join nothing, without asking uniseg.
func TestEveryRuneThatJoinsAClusterIsFlagged(t *testing.T) {
	for _, table := range []*unicode.RangeTable{unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Cf} {
		visit := func(lo, hi, stride uint32) {
			if hi-lo > 2000 { // ideographs and syllables, which are all alike
				hi = lo
			}
			for r := rune(lo); r <= rune(hi); r += rune(stride) {
				if uniseg.GraphemeClusterCount("a"+string(r)+string(r)+"a") < 4 && characterOf(r)&(extends|complexCluster) == 0 {
					t.Errorf("%U is not flagged", r)
				}
			}
		}
		for _, r := range table.R16 {
			visit(uint32(r.Lo), uint32(r.Hi), uint32(r.Stride))
		}
		for _, r := range table.R32 {
			visit(r.Lo, r.Hi, r.Stride)
		}
	}
}

func TestTheQuickPathForASCIIAgreesWithCell(t *testing.T) {
	var text Text
	for a := range rune(128) {
		for b := range rune(128) {
			text.ReadCells(string([]rune{a, b}))
			c, end := text.cell(0)
			if got := text.Cells[0]; got.Rune != c.folded() || got.Shape != c.shape() || text.Cells[1].Start != end {
				t.Fatalf("%q has the cells %v", text.Source, text.Cells)
			}
		}
	}
}

func TestOptionalMarksLeaveALetterAsItIs(t *testing.T) {
	for marked, isOptional := range map[string]bool{"ж\u0301": true, "ב\u05b8": true, "ب\u064e": true, "葛\ufe00": true, "葛\U000e0100": true, "क\u094d": false, "ก\u0e48": false} {
		var with, without Text
		with.ReadCells(marked)
		without.ReadCells(string([]rune(marked)[:1]))
		if same := with.Cells[0].Rune == without.Cells[0].Rune; same != isOptional {
			t.Errorf("%+q reads as its letter alone: %t", marked, same)
		}
	}
}
