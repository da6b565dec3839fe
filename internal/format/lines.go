package format

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// Content strips a line of its ending, and of what joining files leaves behind:
// byte-order marks at its start and, from Windows' copy, a final Ctrl-Z.
func Content(line string) string {
	const byteOrderMark, controlZ = "\ufeff", '\x1a'
	for line != "" && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r' || line[len(line)-1] == controlZ) {
		line = line[:len(line)-1]
	}
	for strings.HasPrefix(line, byteOrderMark) {
		line = line[len(byteOrderMark):]
	}
	return line
}

// The causes of faults and warnings that several formats have.
var (
	ErrOnlyCR          = errors.New("lines end in CR alone; save the file with LF or CRLF line endings")
	ErrLooksLikeCoNLLU = errors.New("this looks like CoNLL-U, which is read without --from")

	errNotUTF8   = errors.New("not UTF-8; name the file's encoding with --encoding, such as windows-1252 for Western text from Windows")
	errSurrogate = errors.New("half of a UTF-16 surrogate pair, which is no character and not UTF-8; the text was cut or converted badly")
)

// CheckEncoding returns why a line is not UTF-8, or nil if it is.
func CheckEncoding(line string) error {
	for i, r := range line {
		switch rest := line[i:]; {
		case r != utf8.RuneError || strings.HasPrefix(rest, "\ufffd"):
		case rest >= "\xed\xa0\x80" && rest < "\xed\xc0":
			return errSurrogate
		default:
			return errNotUTF8
		}
	}
	return nil
}

// NameEncoding rewords a fault that CheckEncoding found in text that was decoded from
// another encoding than UTF-8. It leaves any other fault alone.
func NameEncoding(fault error, encoding string) {
	if at, ok := errors.AsType[*conllu.Error](fault); ok && encoding != "" && at.Err == errNotUTF8 {
		at.Err = fmt.Errorf("bytes that are no character in %s; the file is damaged, or --encoding must name another", encoding)
	}
}

var conlluStart = regexp.MustCompile(`\A(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}\r?(\n|\z)|\A# (sent_id|newdoc id) = `)

// LooksLikeCoNLLU judges the start of an input.
func LooksLikeCoNLLU(start string) bool { return conlluStart.MatchString(start) }
