package unicode

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// NFC returns s in that normal form.
func NFC(s string) string { return normalise(norm.NFC.String, s) }

// NFD returns s in that normal form.
func NFD(s string) string { return normalise(norm.NFD.String, s) }

// NFKC returns s in that normal form.
func NFKC(s string) string { return normalise(norm.NFKC.String, s) }

// normalise keeps the characters that Version lacks away from form, which may know them.
// Unicode promises never to change how the others are normalised.
func normalise(form func(string) string, s string) string {
	if normal := form(s); normal == s || !strings.ContainsFunc(s, IsUnassigned) {
		return normal
	}
	var normal strings.Builder
	for {
		i := strings.IndexFunc(s, IsUnassigned)
		if i < 0 {
			return normal.String() + form(s)
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		normal.WriteString(form(s[:i]))
		normal.WriteString(s[i : i+size])
		s = s[i+size:]
	}
}
