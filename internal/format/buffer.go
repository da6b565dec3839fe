package format

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// Reads start small and grow, for the sake of many small files.
const (
	firstReadSize = 4 << 10
	readSize      = 64 << 10
	readsInChunk  = 4
)

// A Buffer holds the input that has been read and not yet handed out. Its methods
// read only as much as they need, and their results never depend on how much more
// happens to be there. Places are bytes from the start of Text.
type Buffer struct {
	Input *Input
	Text  string
	Line  int // of the start of Text

	Newlines conllu.Newlines

	r       io.Reader
	err     error
	scratch []byte
	chunk   strings.Builder // ends with Text; only ever appended to, so that units can share it
}

// NewBuffer reads from r.
func NewBuffer(r io.Reader, in *Input) Buffer { return Buffer{r: r, Input: in, Line: 1} }

// BufferOf holds a text that is all in memory.
func BufferOf(text string, in *Input) Buffer {
	return Buffer{Input: in, Text: text, Line: 1, err: io.EOF}
}

// Has reports whether the input has n more bytes.
func (b *Buffer) Has(n int) bool {
	for len(b.Text) < n && b.err == nil {
		b.read()
	}
	return len(b.Text) >= n
}

func (b *Buffer) read() {
	if b.chunk.Len() >= len(b.scratch) && len(b.scratch) < readSize {
		b.scratch = make([]byte, max(2*len(b.scratch), firstReadSize))
	}
	var n int
	n, b.err = b.r.Read(b.scratch)
	if b.chunk.Len()+n > b.chunk.Cap() {
		b.chunk = strings.Builder{}
		b.chunk.Grow(2*len(b.Text) + readsInChunk*len(b.scratch))
		b.chunk.WriteString(b.Text)
	}
	b.chunk.Write(b.scratch[:n])
	b.Text = b.chunk.String()[b.chunk.Len()-len(b.Text)-n:]
}

// A Stop says why a search ended.
type Stop uint8

// The reasons for a search to end.
const (
	Found Stop = iota
	AtLimit
	AtEnd // of the input, or of what could be read
)

// LineEnd returns the place after the next line end.
func (b *Buffer) LineEnd(from, limit int) (int, Stop) {
	for from < limit {
		if !b.Has(from + 1) {
			return from, AtEnd
		}
		seen := min(len(b.Text), limit)
		if i := b.Newlines.Index(b.Text[from:seen]); i >= 0 {
			seen = from + i + 1
			if b.EndsLine(seen - 1) {
				return seen, Found
			}
		}
		from = seen
	}
	return from, AtLimit
}

// EndsLine reports whether the byte at a place is the last of a line end.
func (b *Buffer) EndsLine(place int) bool {
	if b.Newlines == conllu.AnyNewline && b.Text[place] == '\r' {
		return !b.Has(place+2) || b.Text[place+1] != '\n'
	}
	return b.Text[place] == '\n'
}

// Visible returns the place of the next character that is not white space or,
// withinLine, of the last byte of a line end that comes first.
func (b *Buffer) Visible(from, limit int, withinLine bool) (int, Stop) {
	for from < limit {
		if !b.Has(from + 1) {
			return from, AtEnd
		}
		for !utf8.FullRuneInString(b.Text[from:]) && b.Has(len(b.Text)+1) {
		}
		r, size := utf8.DecodeRuneInString(b.Text[from:])
		if !conllu.IsSpace(r) || withinLine && b.EndsLine(from) {
			return from, Found
		}
		from += size
	}
	return from, AtLimit
}

// Skip consumes the first n bytes, and returns them.
func (b *Buffer) Skip(n int) string {
	skipped := b.Text[:n]
	b.Text = b.Text[n:]
	b.Line += b.Newlines.Count(skipped)
	return skipped
}

// Take hands out the first n bytes as a unit's input.
func (b *Buffer) Take(u *Unit, n int) {
	u.Line = b.Line
	u.Input = b.Skip(n)
}

// TakeUnparsed hands out the next piece of a line that is too long to hold, with
// whatever comes before from.
func (b *Buffer) TakeUnparsed(u *Unit, from int) error {
	const piece = 256 << 10
	end, why := b.LineEnd(from, from+piece)
	if err := b.Failure(why); err != nil {
		return err
	}
	// The piece must not end inside a character.
	for last := end + utf8.UTFMax; why == AtLimit && end < last && b.Has(end+1) && !utf8.RuneStart(b.Text[end]); {
		end++
	}
	b.Take(u, end)
	u.Unparsed, u.Unfinished = true, why == AtLimit
	return nil
}

// Failure returns the read error that stopped a search, if one did.
func (b *Buffer) Failure(why Stop) error {
	if why != AtEnd || b.err == io.EOF {
		return nil
	}
	return b.ErrorAt(len(b.Text), b.err)
}

// ErrorAt returns an error placed at the line that holds a place.
func (b *Buffer) ErrorAt(place int, cause error) error {
	return b.Input.ErrorAt(b.Line+b.Newlines.Count(b.Text[:place]), cause)
}
