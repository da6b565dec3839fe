// Package compression reads compressed text, telling formats apart by content,
// and compresses output.
package compression

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DefaultWindow is the largest zstd window or xz dictionary accepted unless asked
// otherwise. The decoder allocates it whole. It covers zstd --ultra -22, plain
// --long and xz -9.
const DefaultWindow = 128 << 20

// ErrWindow is the cause of the error for a window past the limit.
var ErrWindow = errors.New("the compression window is too large")

// NewReader returns the text in r as UTF-8. r may be plain, zstd, gzip, xz or
// bzip2, and the text UTF-8 or, after a byte-order mark, UTF-16. Nothing is read
// before the first Read, no goroutine is started, and text is returned as soon
// as it can be decoded. A window of 0 means DefaultWindow.
func NewReader(r io.Reader, window int) io.Reader {
	const bufferSize = 64 << 10
	d := &decompressor{source: bufio.NewReaderSize(r, bufferSize), window: cmp.Or(window, DefaultWindow)}
	return transform.NewReader(d, unicode.BOMOverride(transform.Nop))
}

type decompressor struct {
	source *bufio.Reader
	window int
	format string
	text   io.Reader
}

func (d *decompressor) Read(p []byte) (int, error) {
	if d.text == nil {
		if err := d.open(); err != nil {
			return 0, d.explain(err)
		}
	}
	n, err := d.text.Read(p)
	if err == nil || err == io.EOF {
		return n, err
	}
	return n, d.explain(err)
}

func (d *decompressor) open() error {
	const longestMagic = 6
	start, err := d.source.Peek(longestMagic)
	if err != nil && err != io.EOF {
		return err
	}
	has := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }
	// pzstd starts with a skippable frame, whose first byte is 0x50 to 0x5f.
	skippable := len(start) >= 4 && start[0]&0xf0 == 0x50 && string(start[1:4]) == "\x2a\x4d\x18"
	switch {
	case has("\x28\xb5\x2f\xfd") || skippable:
		d.format = "zstd"
		d.text, err = zstd.NewReader(d.source, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(uint64(d.window)), zstd.WithDecoderMaxMemory(uint64(d.window)))
		return err
	case has("\x1f\x8b"):
		d.format, d.text = "gzip", &gzipMembers{source: d.source}
	case has("\xfd7zXZ\x00"):
		d.format = "xz"
		// The xz library that writes our output reads some truncated files as whole.
		d.text, err = xz.NewReader(d.source, uint32(min(uint64(d.window), math.MaxUint32)))
		return err
	case has("BZh"):
		d.format, d.text = "bzip2", bzip2.NewReader(d.source)
	case has("PK\x03\x04"):
		return errors.New("this is a zip archive or a spreadsheet, not text; unpack it, for example with `unzip -p`")
	default:
		d.text = d.source
	}
	return nil
}

func (d *decompressor) explain(err error) error {
	switch {
	case d.format == "":
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, xz.ErrMemlimit):
		return fmt.Errorf("%w: the limit is %d", ErrWindow, d.window)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, xz.ErrBuf):
		return fmt.Errorf("the %s stream is truncated: %w", d.format, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("the %s stream is corrupt or unreadable: %w", d.format, err)
}

// gzipMembers reads one member at a time. The library's own multistream mode
// holds back a member's end until the next arrives, and refuses the zero padding
// that GNU gzip accepts.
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
		if next[0] == 0 {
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

func unexpected(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
