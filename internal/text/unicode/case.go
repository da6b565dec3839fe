package unicode

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A caseRange has what to add to each of its characters for each case. A delta of
// unicode.UpperLower means that capitals and small letters take turns.
type caseRange struct {
	first, last rune
	deltas      [unicode.MaxCase]rune
}

func to(wanted int, r rune) rune {
	if uint32(r) < uint32(len(classBits)) && !changesCase.has(r) {
		return r
	}
	i := sort.Search(len(caseRanges), func(i int) bool { return caseRanges[i].last >= r })
	if i == len(caseRanges) || caseRanges[i].first > r {
		return r
	}
	found := &caseRanges[i]
	if found.deltas[wanted] != unicode.UpperLower {
		return r + found.deltas[wanted]
	}
	capital := r - (r-found.first)%2
	if wanted == unicode.LowerCase {
		return capital + 1
	}
	return capital
}

// ToLower returns r in lower case.
func ToLower(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r <= MaxASCII || IsLower(r):
		return r
	}
	return to(unicode.LowerCase, r)
}

// ToUpper returns r in upper case.
func ToUpper(r rune) rune { return to(unicode.UpperCase, r) }

// ToTitle returns r in title case.
func ToTitle(r rune) rune { return to(unicode.TitleCase, r) }

// Lower is strings.ToLower.
func Lower(s string) string { return strings.Map(ToLower, s) }

// Upper is strings.ToUpper.
func Upper(s string) string { return strings.Map(ToUpper, s) }

// EqualFold is strings.EqualFold.
func EqualFold(a, b string) bool {
	for a != "" && b != "" {
		x, sizeA := utf8.DecodeRuneInString(a)
		y, sizeB := utf8.DecodeRuneInString(b)
		if x != y && folded(x) != folded(y) {
			return false
		}
		a, b = a[sizeA:], b[sizeB:]
	}
	return a == b
}

// folded keeps the Turkish İ and ı apart from i, as simple case folding does.
func folded(r rune) rune {
	if r == 'İ' || r == 'ı' {
		return r
	}
	return ToLower(ToUpper(r))
}
