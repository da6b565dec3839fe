package spelling

import (
	"slices"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func TestOddSpellingsReadAsPlainOnes(t *testing.T) {
	for plain, forms := range map[string][]string{
		"otter":    {"otter ", "\u00a0otter", "\u200botter", "ot\u00adter", "otter\u2060", "\ufeffotter", "ｏｔｔｅｒ", "𝐨𝐭𝐭𝐞𝐫", "&#111;tter"},
		"n't":      {"n’t", "nʼt", "n´t", "n`t", "n&apos;t", "n&#39;t", "n&#x2019;t", "n&amp;apos;t", "n′t"},
		`"`:        {"“", "”", "„", "«", "»", "「", "＂", "``", "''", "&quot;", "&ldquo;"},
		"&":        {"&amp;", "&amp;amp;", "＆"},
		"(":        {"-LRB-", "（"},
		"]":        {"-RSB-"},
		"$":        {"£", "€", "¥", "&pound;"},
		"US$":      {"US€"},
		"café":     {"cafe\u0301", "caf&eacute;"},
		"fine":     {"ﬁne"},
		"...":      {"…"},
		"-":        {"–", "‑", "−"},
		"--":       {"—"},
		"a b":      {"a\u00a0b", "a  b"},
		"":         {" ", "\u00a0", "\u200b", "&nbsp;"},
		":)":       {"😀", "❤️", "👍🏽", "👨‍👩‍👧", "🇳🇴", "1️⃣", "&#128512;"},
		"R&notes;": {"R&notes;"},
		"AT&T":     {"AT&T"},
		"東京":       {"東京"},
	} {
		for _, form := range forms {
			if got := Current().Read(form); got != plain {
				t.Errorf("%q reads as %q, want %q", form, got, plain)
			}
		}
	}
}

func TestSettledLettersCombineWithNothingBefore(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if letter := string(r); isSettledLetter(r) && (!unicode.IsLetter(r) || normalised(letter) != letter || !norm.NFKC.PropertiesString(letter).BoundaryBefore()) {
			t.Errorf("%U is not settled", r)
		}
	}
}

func TestPlainWordsNeedNoWork(t *testing.T) {
	for r := range rune(0x3200) {
		if form := "a" + string(r); utf8.ValidRune(r) && isPlain(form) && normalised(form) != form {
			t.Errorf("%q passes for plain, but is %q", form, normalised(form))
		}
		if isSettledLetter(r) && !norm.NFKC.PropertiesString(string(r)).BoundaryBefore() {
			t.Errorf("%U may combine with what precedes it", r)
		}
	}
}

func TestKeysAndFeatures(t *testing.T) {
	rules := Rules{Version: 1, LongestPrefix: 2, LongestSuffix: 3, LongestShape: 3}
	for form, want := range map[string][]string{
		"Cafe\u0301s": {"cafés", "hXx", "pc", "pca", "ss", "sés", "sfés"},
		"N’T":         {"n't", "hX.Y", "pn", "pn'", "st", "s't", "sn't"},
		"1—a.":        {"0--a.", "h0.x", "p0", "p0-", "s.", "sa.", "s-a."},
		"£":           {"£", "h.", "p£", "s£"},
	} {
		key := AppendKey(nil, rules.Read(form))
		got := []string{string(key), string(rules.AppendShape(nil, rules.Read(form)))}
		for kind, affix := range rules.Affixes(key) {
			got = append(got, string(kind)+string(affix))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: %q, want %q", form, got, want)
		}
	}
}
