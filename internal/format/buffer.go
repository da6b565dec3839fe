package format

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A buffer holds the input that has been read and not yet handed out. Its methods
// read only as much as they need, and their results never depend on how much more
// happens to be there.
type buffer struct {
	source *source
	text   string
	line   int // of the start of text

	r       io.Reader
	err     error
	scratch []byte
	chunk   strings.Builder // ends with text; never changed, so that units can share it
}

func newBuffer(r io.Reader, s *source) buffer { return buffer{r: r, source: s, line: 1} }

// has reports whether the input has n more bytes.
func (b *buffer) has(n int) bool {
	for len(b.text) < n && b.err == nil {
		b.read()
	}
	return len(b.text) >= n
}

func (b *buffer) read() {
	// Reads start small, for the sake of many small files.
	if b.chunk.Len() >= len(b.scratch) && len(b.scratch) < 64<<10 {
		b.scratch = make([]byte, max(2*len(b.scratch), 4<<10))
	}
	var n int
	if n, b.err = b.r.Read(b.scratch); b.chunk.Len()+n > b.chunk.Cap() {
		b.chunk = strings.Builder{}
		b.chunk.Grow(2*len(b.text) + 4*len(b.scratch))
		b.chunk.WriteString(b.text)
	}
	b.chunk.Write(b.scratch[:n])
	b.text = b.chunk.String()[b.chunk.Len()-len(b.text)-n:]
}

// A stop says why a search ended.
type stop uint8

const (
	found stop = iota
	atLimit
	atEnd // of the input, or of what could be read
)

// lineEnd returns the place after the next line feed.
func (b *buffer) lineEnd(from, limit int) (int, stop) {
	for from < limit {
		if !b.has(from + 1) {
			return from, atEnd
		}
		seen := min(len(b.text), limit)
		if i := strings.IndexByte(b.text[from:seen], '\n'); i >= 0 {
			return from + i + 1, found
		}
		from = seen
	}
	return from, atLimit
}

// visible returns the place of the next character that is not white space or,
// withinLine, of a line feed that comes first.
func (b *buffer) visible(from, limit int, withinLine bool) (int, stop) {
	for from < limit {
		if !b.has(from + 1) {
			return from, atEnd
		}
		for !utf8.FullRuneInString(b.text[from:]) && b.has(len(b.text)+1) {
		}
		r, size := utf8.DecodeRuneInString(b.text[from:])
		if !segment.IsSpace(r) || withinLine && r == '\n' {
			return from, found
		}
		from += size
	}
	return from, atLimit
}

// take hands out the first n bytes as a unit.
func (b *buffer) take(u *Unit, n int) {
	u.text, u.line, b.text = b.text[:n], b.line, b.text[n:]
	b.line += strings.Count(u.text, "\n")
}

// takeUnparsed hands out the next piece of a line that is too long to hold,
// with whatever comes before from.
func (b *buffer) takeUnparsed(u *Unit, from int) error {
	const piece = 256 << 10
	end, why := b.lineEnd(from, from+piece)
	if err := b.failure(why); err != nil {
		return err
	}
	// The piece must not end inside a character.
	for last := end + utf8.UTFMax; why == atLimit && end < last && b.has(end+1) && !utf8.RuneStart(b.text[end]); {
		end++
	}
	b.take(u, end)
	u.unparsed, u.Unfinished = true, why == atLimit
	return nil
}

// failure returns the read error that stopped a search, if one did.
func (b *buffer) failure(why stop) error {
	if why != atEnd || b.err == io.EOF {
		return nil
	}
	return b.source.errorAt(b.line+strings.Count(b.text, "\n"), b.err)
}

var errOnlyCR = errors.New("lines end in CR alone; save the file with LF or CRLF line endings")

// content strips a line of its ending, and of what joining files leaves behind.
func content(line string) string {
	for line != "" && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r' || line[len(line)-1] == '\x1a') {
		line = line[:len(line)-1]
	}
	return strings.TrimPrefix(line, "\ufeff")
}
