package conllu

import "strings"

const byteOrderMark = "\ufeff"

type lineKind uint8

const (
	commentLine lineKind = iota
	wordLine
	rangeLine
	emptyNodeLine
	badID
)

// content strips a line of its ending, and of what joining files leaves behind:
// byte-order marks at its start and, from Windows' copy, a final Ctrl-Z.
func content(line string) string {
	line = strings.TrimSuffix(line, "\x1a")
	for line != "" && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	for strings.HasPrefix(line, byteOrderMark) {
		line = line[len(byteOrderMark):]
	}
	return line
}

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

// commentValue returns the value of a comment of the form "# key = value".
func commentValue(comment, key string) (string, bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment[1:], " "), key)
	if !ok {
		return "", false
	}
	value, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), "=")
	return strings.TrimSpace(value), ok
}
