package unicode

import (
	"strings"
	"testing"
	"unicode"
)

func TestItIsTheStandardPackageOfItsVersion(t *testing.T) {
	if unicode.Version != Version {
		t.Skipf("this Go has Unicode %s", unicode.Version)
	}
	tests := [][2]func(rune) bool{
		{IsLetter, unicode.IsLetter}, {IsLower, unicode.IsLower}, {IsUpper, unicode.IsUpper}, {IsTitle, unicode.IsTitle},
		{IsMark, unicode.IsMark}, {IsDigit, unicode.IsDigit}, {IsNumber, unicode.IsNumber},
		{IsControl, unicode.IsControl}, {IsSpace, unicode.IsSpace}, {IsPrint, unicode.IsPrint},
	}
	const lastCased = 0x1ffff
	for r := rune(-1); r <= lastCased; r++ {
		for i, test := range tests {
			if test[0](r) != test[1](r) {
				t.Fatalf("test %d differs for %U", i, r)
			}
		}
		if ToLower(r) != unicode.ToLower(r) || ToUpper(r) != unicode.ToUpper(r) || ToTitle(r) != unicode.ToTitle(r) {
			t.Fatalf("the cases of %U differ", r)
		}
		for _, other := range []rune{unicode.SimpleFold(r), unicode.ToLower(r), unicode.ToUpper(r), r + 1} {
			if a, b := string(r), string(other); EqualFold(a, b) != strings.EqualFold(a, b) {
				t.Fatalf("%U and %U fold differently", r, other)
			}
		}
	}
}

func TestLaterVersionsChangeNothing(t *testing.T) {
	// Unicode 16 added these: an outlined A, and a capital for ɤ.
	const outlinedA, capital = "\U0001ccd6", '\ua7cb'
	if IsLetter(capital) || ToLower(capital) != capital || ToUpper('ɤ') != 'ɤ' {
		t.Error("a letter of Unicode 16 is known")
	}
	later := strings.NewReplacer(outlinedA, "A", "ﬁ", "fi").Replace
	if got := normalise(later, "ﬁ"+outlinedA+"ﬁ"); got != "fi"+outlinedA+"fi" {
		t.Errorf("normalised to %q", got)
	}
}
