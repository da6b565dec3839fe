// Package conllu reads and writes CoNLL-U without losing anything.
//
// Reading has two stages, so that the second can run in parallel: a Scanner
// cuts UTF-8 text into blocks, and Sentence.Parse checks and splits one block.
package conllu

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The causes of errors for input past a limit.
var (
	ErrLineTooLong     = errors.New("line is too long")
	ErrTooManyWords    = errors.New("sentence has too many words")
	ErrSentenceTooLong = errors.New("sentence has too many bytes")
)

// An Error is a fault in the input, with its place.
type Error struct {
	Name   string // the input's name
	Line   int    // counted from 1, in the decompressed text
	SentID string // the sentence's sent_id, if it has one
	Err    error
}

func (e *Error) Error() string {
	if e.SentID != "" {
		return fmt.Sprintf("%s:%d: sent_id %s: %v", e.Name, e.Line, excerpt(e.SentID), e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// excerpt quotes the start of some input, so that it is safe in a terminal.
func excerpt(s string) string {
	const most = 80
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q...", most, s)
	}
	return fmt.Sprintf("%q", s)
}

var errLoneCR = errors.New("lines end in CR alone; save the file with LF or CRLF line endings")

// misshapen names the likeliest reason why a token line has the wrong number
// of columns.
func misshapen(line string, got, want int) error {
	spaced := strings.Fields(line)
	numbered := isDigit(line[0])
	switch {
	case strings.Contains(line, "\x00"):
		return errors.New("NUL bytes: this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
	case strings.Contains(line, "\r"):
		return errLoneCR
	case strings.HasPrefix(line, `"#`):
		return errQuoted
	case got < want && len(spaced) >= want && kindOfID(spaced[0]) != badID && (got > 1 || strings.Contains(line, " _ ")):
		return errors.New("spaces where tabs are needed between the columns")
	case got == 1 && numbered && (strings.Count(line, ",") >= want-1 || strings.Count(line, ";") >= want-1):
		return errors.New("commas or semicolons where tabs are needed between the columns")
	case got == 1:
		return fmt.Errorf("%s looks like plain text, not CoNLL-U; tokenise it first, for example with `udpipe --tokenize`", excerpt(line))
	}
	return fmt.Errorf("%d columns where %d are needed", got, want)
}

var errQuoted = errors.New("a field is wrapped in quotation marks, as spreadsheets do; export the file without quoting")

func badIDError(id string) error {
	switch {
	case strings.HasPrefix(id, `"`):
		return errQuoted
	case strings.EqualFold(id, "ID"):
		return errors.New("a header row; remove it, or name the columns in a `# global.columns = ...` comment")
	}
	return fmt.Errorf("bad ID %s: expected a number, a range such as 2-3 or an empty node such as 5.1", excerpt(id))
}
