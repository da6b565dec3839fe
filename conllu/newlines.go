package conllu

import "strings"

// Newlines says what ends a line of an input.
type Newlines uint8

const (
	// LineFeeds means LF and CRLF. A stray CR is only white space, so that it cannot
	// put a file of one sentence a line out of step with its translation.
	LineFeeds Newlines = iota
	// AnyNewline means a CR alone too, as in files from the classic Mac OS.
	AnyNewline
)

// Count returns the number of line ends in a text.
func (n Newlines) Count(text string) int {
	count := strings.Count(text, "\n")
	if n == AnyNewline {
		count += strings.Count(text, "\r") - strings.Count(text, "\r\n")
	}
	return count
}

// Index returns the place of the first byte that may end a line, or -1.
func (n Newlines) Index(text string) int {
	if n == AnyNewline {
		return strings.IndexAny(text, "\r\n")
	}
	return strings.IndexByte(text, '\n')
}

// LastIndex returns the place of the last such byte, or -1.
func (n Newlines) LastIndex(text string) int {
	if n == AnyNewline {
		return strings.LastIndexAny(text, "\r\n")
	}
	return strings.LastIndexByte(text, '\n')
}
