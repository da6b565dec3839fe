package conllu

import (
	"io"
	"strings"
)

// Reads start small and grow, for the sake of many small files.
const (
	firstReadSize = 4 << 10
	readSize      = 64 << 10
	readsInChunk  = 4
)

// A lineBuffer hands out lines as substrings of append-only chunks, so that
// text handed out earlier stays valid without being copied.
type lineBuffer struct {
	r       io.Reader
	maxLine int
	err     error
	scratch []byte
	chunk   strings.Builder
	text    string // the chunk from the start of the current block
	taken   int    // how much of text has been consumed
}

// peek returns the next line with its ending, or at the end of the input a last
// line without one. Of a line longer than maxLine it returns only a piece, one
// byte longer than that. A line cut short by a read error is never returned.
func (b *lineBuffer) peek() (string, error) {
	searched := 0
	for {
		rest := b.text[b.taken:]
		tooLong := len(rest) > b.maxLine
		if tooLong {
			rest = rest[:b.maxLine+1]
		}
		if i := strings.IndexByte(rest[searched:], '\n'); i >= 0 {
			return rest[:searched+i+1], nil
		}
		if tooLong || b.err == io.EOF && rest != "" {
			return rest, nil
		}
		if b.err != nil {
			return "", b.err
		}
		searched = len(rest)
		b.fill()
	}
}

func (b *lineBuffer) fill() {
	if b.chunk.Len() >= len(b.scratch) && len(b.scratch) < readSize {
		b.scratch = make([]byte, max(2*len(b.scratch), firstReadSize))
	}
	var n int
	n, b.err = b.r.Read(b.scratch)
	if b.chunk.Cap()-b.chunk.Len() < n {
		b.chunk.Reset()
		b.chunk.Grow(max(readsInChunk*len(b.scratch), 2*(len(b.text)+n)))
		b.chunk.WriteString(b.text)
	}
	start := b.chunk.Len() - len(b.text)
	b.chunk.Write(b.scratch[:n])
	b.text = b.chunk.String()[start:]
}

// cut returns the consumed text and starts a new block after it.
func (b *lineBuffer) cut() string {
	block := b.text[:b.taken]
	b.text, b.taken = b.text[b.taken:], 0
	return block
}
