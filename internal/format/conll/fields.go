package conll

import (
	"math/bits"
	"strings"
)

// appendTabs adds the places of a line's tabs. It may stop once it has added more
// than most, and looks at eight bytes at a time.
func appendTabs(places []int, text string, most int) []int {
	const ones, lows = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	limit, i := len(places)+most, 0
	for ; i+8 <= len(text) && len(places) <= limit; i += 8 {
		b := text[i : i+8]
		x := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		x ^= '\t' * ones
		// This sets the top bit of each byte that is now zero, and no other.
		for tabs := ^((x&lows + lows) | x | lows); tabs != 0; tabs &= tabs - 1 {
			places = append(places, i+bits.TrailingZeros64(tabs)/8)
		}
	}
	for ; i < len(text) && len(places) <= limit; i++ {
		if text[i] == '\t' {
			places = append(places, i)
		}
	}
	return places
}

// fields are those of a token line.
type fields struct {
	text string
	ends []int
}

func (f *fields) start(i int) int {
	if i == 0 {
		return 0
	}
	return f.ends[i-1] + 1
}

// at returns "" for the index of a column that is absent.
func (f *fields) at(i int) string {
	if i < 0 {
		return ""
	}
	return f.text[f.start(i):f.ends[i]]
}

func (f *fields) tag(i int) string {
	if value := f.at(i); value != "_" {
		return value
	}
	return ""
}

// split finds the fields of a token line in room, and reports whether it has the layout's
// number of them. A spreadsheet's padding after the last is taken off the line.
func (l *layout) split(text string, room []int) (f fields, fits bool) {
	want := len(l.fields)
	ends := appendTabs(room, text, want)
	switch {
	case len(ends) == want-1:
		return fields{text, append(ends, len(text))}, true
	case len(ends) >= want && isBlank(text[ends[want-1]:]):
		// Pasting an empty column onto a CRLF file leaves the CR before the padding.
		text = strings.TrimRight(text[:ends[want-1]], "\r")
		return fields{text, append(ends[:want-1], len(text))}, true
	}
	return fields{}, false
}

// withoutPadding takes off a comment the tabs with which a spreadsheet fills every row.
func (l *layout) withoutPadding(comment string) string {
	if strings.HasSuffix(comment, "\t") && strings.Count(comment, "\t") >= len(l.fields)-1 {
		return strings.TrimRight(comment, "\t")
	}
	return comment
}
