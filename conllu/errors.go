// Package conllu reads and writes CoNLL-U without losing anything.
//
// Reading has two stages, so that the second can run in parallel: a Scanner
// cuts UTF-8 text into blocks, and Sentence.Parse checks and splits one block.
package conllu

import (
	"errors"
	"fmt"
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
