package conllu

import (
	"iter"
	"strings"
)

// Comments are comment lines, each with its "#" and a line feed. They are kept as one
// string so that memory does not grow with their number.
type Comments string

// All yields each comment, with its "#" and without its line feed.
func (c Comments) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(string(c)) {
			if !yield(strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// Value returns the value of the first comment of the form "# key = value", or "".
func (c Comments) Value(key string) string {
	for comment := range c.All() {
		if value, found := CommentValue(comment, key); found {
			return value
		}
	}
	return ""
}

// CommentValue returns the value of a comment, if it has the form "# key = value".
func CommentValue(comment, key string) (value string, found bool) {
	rest, found := strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(comment, "#"), " "), key)
	if !found {
		return "", false
	}
	value, found = strings.CutPrefix(strings.TrimLeft(rest, " "), "=")
	return strings.TrimSpace(value), found
}

// MiscValue returns the value of a key in a MISC cell.
func MiscValue(misc, key string) (value string, found bool) {
	for item := range strings.SplitSeq(misc, "|") {
		rest, hasPrefix := strings.CutPrefix(item, key)
		if hasPrefix && (rest == "" || rest[0] == '=') {
			return strings.TrimPrefix(rest, "="), true
		}
	}
	return "", false
}
