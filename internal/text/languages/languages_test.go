package languages

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestEveryFileIsSound(t *testing.T) {
	for _, tag := range Tags() {
		l, text := Find(tag), readFile(tag)
		if l.Tag != tag || !strings.HasPrefix(text, "markers: ") || !norm.NFC.IsNormalString(text) {
			t.Errorf("%s must start with its markers, and be in NFC", tag)
		}
		if got := Guess(func(word string) bool { return slices.Contains(l.Markers, word) }); got != l {
			t.Errorf("the markers of %s show %q", tag, got.Tag)
		}
		for _, c := range l.Clitics {
			if len(c.Sequences) == 0 || c.Hosts != nil && c.Tails == nil && l.Infinitives == nil {
				t.Errorf("%s has clitics that can never apply", tag)
			}
		}
	}
}

func TestFind(t *testing.T) {
	for tag, want := range map[string]string{"pt": "pt", "PT-br": "pt", "en_US": "en", "zh-hant": "zh", "eu": "", "all": "", "": ""} {
		if l := Find(tag); l.Tag != want || !slices.Contains(l.Leading, "dr") {
			t.Errorf("%q gives %q, with %q", tag, l.Tag, l.Leading)
		}
	}
}

func TestParsing(t *testing.T) {
	c := parseClitics(" r a=ad l=r=re | se+lo mo=me+o | ei ", true)
	if !slices.Equal(c.Hosts, []HostEnding{{"r", "r", "r"}, {"a", "ad", "ad"}, {"l", "r", "re"}}) || !slices.Equal(c.Tails, []string{"ei"}) {
		t.Errorf("got %+v", c)
	}
	if first, second := c.Sequences[0], c.Sequences[1]; first.Form != "selo" || second.Form != "mo" || !slices.Equal(second.Words, []string{"me", "o"}) {
		t.Errorf("got %+v", c.Sequences)
	}
	if new(Language).add("leeding", "dr") == nil {
		t.Error("an unknown key was taken")
	}
}
