package conllu

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// Limits bound the memory that one sentence can claim. Zero means the default.
type Limits struct {
	LineBytes     int
	SentenceWords int // token lines of every kind count
	SentenceBytes int
}

// The default limits.
const (
	DefaultLineBytes     = 4 << 20
	DefaultSentenceWords = 10_000
	DefaultSentenceBytes = 32 << 20
)

// The causes of errors for input past a limit.
var (
	ErrLineTooLong     = errors.New("line is too long")
	ErrTooManyWords    = errors.New("sentence has too many words")
	ErrSentenceTooLong = errors.New("sentence has too many bytes")
)

// PastLimit adds a limit's value to one of those causes.
func PastLimit(cause error, limit int) error { return fmt.Errorf("%w: the limit is %d", cause, limit) }

// ErrSecondRoot is the cause of the error for a tree whose only fault is that several
// words have HEAD 0. All its arcs have been read.
var ErrSecondRoot = errors.New("a second root")

// An Error is a fault in the input, with its place.
type Error struct {
	Name   string // the input's name
	Line   int    // counted from 1, in the decompressed text
	SentID string // the sentence's sent_id, if it has one
	Err    error
}

func (e *Error) Error() string {
	if e.SentID != "" {
		return fmt.Sprintf("%s:%d: sent_id %s: %v", e.Name, e.Line, Excerpt(e.SentID), e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Excerpt quotes the start of some input for a message, so that it is safe in a terminal.
func Excerpt(s string) string {
	const most = 80
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q...", most, s)
	}
	return fmt.Sprintf("%q", s)
}
