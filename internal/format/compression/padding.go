package compression

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/gzip"
)

// isPadding reports whether b may follow a whole stream: tapes and tar add zeros,
// and scripts and web servers a line end.
func isPadding(b byte) bool { return b == 0 || b == '\n' || b == '\r' }

// gzipMembers reads one member at a time. The library's own multistream mode
// holds back a member's end until the next arrives, and refuses padding.
type gzipMembers struct {
	source *bufio.Reader
	member gzip.Reader
	inside bool
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	for !g.inside {
		next, err := g.source.Peek(1)
		if err != nil {
			return 0, err
		}
		if isPadding(next[0]) {
			_, _ = g.source.Discard(1) // cannot fail after Peek
			continue
		}
		if err := g.member.Reset(g.source); err != nil {
			return 0, unexpected(err)
		}
		g.member.Multistream(false)
		g.inside = true
	}
	n, err := g.member.Read(p)
	if err == io.EOF {
		g.inside, err = false, nil
	}
	return n, err
}

// unpaddedBzip2 drops the padding after each stream, since the library cannot be
// stopped at a stream's end.
type unpaddedBzip2 struct {
	source *bufio.Reader
	// The last 96 bits read.
	earlier uint64
	last    uint32
}

func (u *unpaddedBzip2) ReadByte() (byte, error) {
	b, err := u.source.ReadByte()
	for err == nil && isPadding(b) && u.atEnd() {
		b, err = u.source.ReadByte()
	}
	u.earlier, u.last = u.earlier<<8|uint64(u.last>>24), u.last<<8|uint32(b)
	return b, err
}

// atEnd looks for a 48-bit mark, a 32-bit checksum and up to 7 bits of filling.
func (u *unpaddedBzip2) atEnd() bool {
	const mark = 0x177245385090
	for filling := range 8 {
		if u.earlier>>filling&(1<<48-1) == mark {
			return true
		}
	}
	return false
}

func (u *unpaddedBzip2) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	b, err := u.ReadByte()
	if err != nil {
		return 0, err
	}
	p[0] = b
	return 1, nil
}
