package conll

import "strings"

type lineKind uint8

const (
	commentLine lineKind = iota
	wordLine
	rangeLine
	emptyNodeLine
	badID
)

func isBlank(line string) bool {
	return line == "" || line[0] <= ' ' && strings.Trim(line, " \t") == ""
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// cutNumber splits off a leading decimal number that has no needless zeros. It
// returns -1 if there is none.
func cutNumber(s string) (int, string) {
	const mostDigits = 9
	n, i := 0, 0
	for ; i < len(s) && i < mostDigits && isDigit(s[i]); i++ {
		n = n*10 + int(s[i]-'0')
	}
	if i == 0 || i > 1 && s[0] == '0' {
		return -1, s
	}
	return n, s[i:]
}

func kindOfID(id string) lineKind {
	first, rest := cutNumber(id)
	if first < 0 {
		return badID
	}
	if rest == "" {
		return wordLine
	}
	second, tail := cutNumber(rest[1:])
	switch {
	case second < 1 || tail != "":
		return badID
	case rest[0] == '-':
		return rangeLine
	case rest[0] == '.':
		return emptyNodeLine
	}
	return badID
}

// opensSentence reports whether id can only come before a sentence's first word
// or be that word.
func opensSentence(id string) bool {
	return id == "1" || strings.HasPrefix(id, "1-") || id == "0.1"
}
