package lemma

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// head returns the first n characters, or all.
func head(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}

// tail returns the last n characters, or all.
func tail(text string, n int) string {
	start := len(text)
	for n > 0 && start > 0 {
		start--
		if utf8.RuneStart(text[start]) {
			n--
		}
	}
	return text[start:]
}

// sharedStart returns the length in bytes of the characters that both texts start with.
func sharedStart(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// isAddress reports web and mail addresses, paths, handles and hashtags.
func isAddress(lower string) bool {
	if strings.Contains(lower, "@") || strings.Contains(lower, "://") || strings.HasPrefix(lower, "www.") || lower[0] == '#' || lower[0] == '/' {
		return true
	}
	host, _, hasPath := strings.Cut(lower, "/")
	dot := strings.LastIndexByte(host, '.')
	// A host has two bytes or more on each side of its last dot. Without a path, those after it must be letters.
	return dot > 1 && len(host)-dot > 2 && (hasPath || !strings.ContainsFunc(host[dot+1:], func(r rune) bool { return r < 'a' || r > 'z' }))
}

// isTidy reports whether text can stand in a LEMMA column as it is: it is UTF-8,
// and has no control characters, padding or doubled spaces.
func isTidy(text string) bool {
	afterSpace := true
	for _, r := range text {
		if unicode.IsControl(r) || unicode.IsSpace(r) && afterSpace {
			return false
		}
		afterSpace = unicode.IsSpace(r)
	}
	return !afterSpace && utf8.ValidString(text)
}

// hashEnds returns the hashes of the last one, two, three and four characters.
func hashEnds(text string) (hashes [4]uint64) {
	start := len(text)
	for i := range hashes {
		start -= len(tail(text[:start], 1))
		hashes[i] = hash(text[start:])
	}
	return hashes
}
