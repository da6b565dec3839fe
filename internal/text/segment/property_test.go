package segment

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

var fragments = strings.Split("The|boat|didn't|baker’s|del|mirándome|U.S.|e.g.|Dr|et al|a|I|3|000|1,5| | | | |  |\n|\r\n|\u00a0|\x00|\u2028|.|. |...|!|?|,|,,|:|-|—|'|''|\"|“|”|(|)|[1]|<3|:-)|"+
	"@|#|/|&|&amp;|&#39;|&nbsp;|http://|www.|.com|é|\u0301|\u200b|\u200d|\u00ad|\ufe0f|\u20e3|\u0600|👩|🏽|🇳|🇴|\U000e0067|私|学校|が|。|」|と|เ|ก|ั|ำ|한|\u1100|\u1161|\u11a8|क|्|ि|ל|học|sinh|\ufffd|"+
	"-\n|\u00ad\n|\n\n|\n- |\n1. |b) |•|##|《|》|ﬁ|ﻻ|ｻ|ﾞ|ـ|َ|ב|ָ|Љ|о|ß|ş|oà|ํ|า|՞|-moi|'ve|New York", "|")

func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(40) {
		text.WriteString(fragments[random.IntN(len(fragments))])
	}
	return text.String()
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// check holds the tokens of a text to Append's contract.
func check(t *testing.T, s *Segmenter, text string, mode Mode, maxWords int) {
	t.Helper()
	// A cluster may be cut where it holds white space, or is absurdly long.
	inCluster := map[int]bool{}
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		start, end := clusters.Positions()
		for i := start + 1; i < end && len(text) < 128 && !strings.ContainsFunc(clusters.Str(), unicode.IsSpace); i++ {
			inCluster[i] = true
		}
	}
	tokens, at, words := s.Append(nil, text, mode, maxWords), 0, 0
	for i, token := range tokens {
		fail := func(fault string) {
			t.Helper()
			t.Fatalf("mode %d, %+q: token %d %v %s", mode, text, i, token, fault)
		}
		if token.Start < at || token.End <= token.Start || token.End > len(text) {
			fail("is out of order")
		}
		form, last := token.Form(text), i == len(tokens)-1
		words += max(len(token.Words), 1)
		switch {
		case strings.ContainsFunc(text[at:token.Start], isVisible):
			fail("follows lost text")
		case withoutSpaces(form) != withoutSpaces(text[token.Start:token.End]):
			fail("has a form that is not its span")
		case !utf8.ValidString(form) || inCluster[token.Start] || inCluster[token.End]:
			fail("cuts a cluster")
		case !strings.ContainsFunc(form, isVisible) || strings.TrimSpace(form) != form || strings.ContainsFunc(form, unicode.IsControl) || strings.Contains(form, "  "):
			fail("has stray white space")
		case len(s.model.folds.Apply(form)) > scan.LongestAtom+1024:
			fail("is too long")
		case token.Words != nil && len(token.Words) < 2:
			fail("has too few words")
		case last && !token.EndsSentence || mode != Running && !last && token.EndsSentence:
			fail("ends the wrong sentence")
		case mode == Running && (words > LongestSentence || maxWords > 0 && words > maxWords):
			fail("is past the limit")
		case mode == Spaced && (strings.ContainsFunc(form, unicode.IsSpace) || i > 0 && token.Start == at && len(text) <= scan.LongestAtom):
			fail("is no piece between spaces")
		}
		at = token.End
		if token.EndsSentence {
			words = 0
		}
	}
	if strings.ContainsFunc(text[at:], isVisible) {
		t.Fatalf("mode %d, %+q: the end is lost", mode, text)
	}
}

func segmenters(tb testing.TB) []*Segmenter {
	english, mixed := trained(tb, "english"), trained(tb, "spanish", "japanese", "vietnamese")
	folding := spelling.ForLanguage("hy")
	if err := folding.Folds.UnmarshalText([]byte("ligatures hebrew-points arabic-marks thai-vowels serbian-latin comma-below tone-placement sharp-s")); err != nil {
		tb.Fatal(err)
	}
	cutting := trainOn(tb, treebank(strings.Repeat("We did|n't row|.\nThey do|n't sail|.\nShe is|n't here|.\n", 3)))
	all := []*Segmenter{
		speaking(english, "en").NewSegmenter(), mixed.WithSpelling(folding).NewSegmenter(),
		speaking(mixed, "fr").NewSegmenter(), speaking(cutting, "ru").NewSegmenter(),
	}
	all[2].Options = Options{LineEndsSpace, NewWordList([]conllu.Word{{Form: "New York"}, {Form: "a."}, {Form: "私学校"}})}
	all[3].Words = all[2].Words
	return all
}

func TestNothingIsLostAddedOrMoved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range segmenters(t) {
		for range 1500 {
			check(t, s, randomText(random), Mode(random.IntN(3)), random.IntN(8))
		}
	}
}

func TestLongRuns(t *testing.T) {
	s := segmenters(t)[1]
	for i, fragment := range fragments {
		check(t, s, "x"+strings.Repeat(fragment, 2*scan.LongestAtom/len(fragment)), Mode(i%3), 0)
	}
	check(t, s, strings.Repeat("and on we rowed ", (longestPiece+2*Lookahead)/16), Running, 0)
}

func TestDecomposedTextGetsTheSameTokens(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, s := range segmenters(t) {
		for range 300 {
			text := randomText(random)
			composed, decomposed := norm.NFC.String(text), norm.NFD.String(text)
			want := show(composed, s.Append(nil, composed, Running, 0))
			if got := norm.NFC.String(show(decomposed, s.Append(nil, decomposed, Running, 0))); got != want {
				t.Fatalf("%+q\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func FuzzAppend(f *testing.F) {
	for line := range strings.Lines(read(f, "pinned.txt")) {
		f.Add(line, uint8(0), uint8(5))
	}
	f.Add(strings.Join(fragments[40:], ""), uint8(1), uint8(0))
	f.Add("# Ferry\n1. The har-\nbour ﬁ Љуба كَتَبَ ｶﾞ\n仕事 “Go!” she said [...] 2024. 3. 15. New\nYork", uint8(0), uint8(0))
	all := segmenters(f)
	f.Fuzz(func(t *testing.T, text string, mode, maxWords uint8) {
		for _, s := range all {
			s.Cut(text, int(maxWords))
			check(t, s, strings.ToValidUTF8(text, "?"), Mode(mode%3), int(maxWords))
		}
	})
}
