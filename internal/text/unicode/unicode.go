// Package unicode is the part of the standard package that text models need, with the
// tables of one fixed Version. The standard tables, and those of x/text, change with the Go
// that builds the program, and would change a saved model's tokens and spellings with them.
//
// Names that the standard package has too mean the same as there.
package unicode

//go:generate go run ./_generate

import "unicode"

// These are the standard package's own, since they hold no data.
type (
	// A RangeTable is a set of characters.
	RangeTable = unicode.RangeTable
	// A Range16 is a range of characters up to U+FFFF.
	Range16 = unicode.Range16
	// A Range32 is a range of characters past U+FFFF.
	Range32 = unicode.Range32
)

// The last ASCII character, and the last of all.
const (
	MaxASCII = unicode.MaxASCII
	MaxRune  = unicode.MaxRune
)

// Is reports whether r is in the table.
func Is(table *RangeTable, r rune) bool { return unicode.Is(table, r) }

// In reports whether r is in any of the tables.
func In(r rune, tables ...*RangeTable) bool { return unicode.In(r, tables...) }

// A class is one of the sets that are asked about for every character of a text.
type class uint8

const (
	letter class = iota
	lower
	upper
	mark
	digit
	space
	changesCase // it is in caseRanges
)

var classTables = [...]*RangeTable{letter: L, lower: Ll, upper: Lu, mark: M, digit: Nd, space: White_Space}

// classBits has a bit for each class of each character up to U+FFFF, which saves a search.
var classBits [1 << 16]uint8

func init() {
	for c, table := range classTables {
		for _, r := range table.R16 {
			for i := int(r.Lo); i <= int(r.Hi); i += int(r.Stride) {
				classBits[i] |= 1 << c
			}
		}
	}
	for _, r := range caseRanges {
		for i := r.first; i <= r.last && int(i) < len(classBits); i++ {
			classBits[i] |= 1 << changesCase
		}
	}
}

func (c class) has(r rune) bool {
	if uint32(r) < uint32(len(classBits)) {
		return classBits[r]&(1<<c) != 0
	}
	return Is(classTables[c], r)
}

// IsLetter reports whether r is in category L.
func IsLetter(r rune) bool { return letter.has(r) }

// IsLower reports whether r is in category Ll.
func IsLower(r rune) bool { return lower.has(r) }

// IsUpper reports whether r is in category Lu.
func IsUpper(r rune) bool { return upper.has(r) }

// IsTitle reports whether r is in category Lt.
func IsTitle(r rune) bool { return Is(Lt, r) }

// IsMark reports whether r is in category M.
func IsMark(r rune) bool { return mark.has(r) }

// IsDigit reports whether r is in category Nd.
func IsDigit(r rune) bool { return digit.has(r) }

// IsNumber reports whether r is in category N.
func IsNumber(r rune) bool { return Is(N, r) }

// IsControl reports whether r is in category Cc.
func IsControl(r rune) bool { return Is(Cc, r) }

// IsSpace reports whether r has the property White_Space.
func IsSpace(r rune) bool { return space.has(r) }

// IsPrint reports whether r is a letter, mark, number, punctuation mark, symbol or the ASCII space.
func IsPrint(r rune) bool { return r == ' ' || IsLetter(r) || In(r, M, N, P, S) }

// IsUnassigned reports whether r means nothing in this Version. It may in a later one.
func IsUnassigned(r rune) bool { return Is(Cn, r) }
