// Package compression reads compressed text, telling formats apart by content,
// and compresses output.
package compression

import (
	"bufio"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// DefaultWindow is the largest zstd window or xz dictionary accepted unless asked
// otherwise. The decoder allocates it whole. It covers zstd --ultra -22, plain
// --long and xz -9.
const DefaultWindow = 128 << 20

// ErrWindow is the cause of the error for a window past the limit.
var ErrWindow = errors.New("the compression window is too large")

// A Reader gives the text of a file as UTF-8. The file may be plain, zstd, gzip, xz or
// bzip2. What starts like no text at all is an error. Nothing is read before the first
// Read, no goroutine is started, and text is returned as soon as it can be decoded.
type Reader struct {
	textGuard
	decoder decoder
}

// NewReader reads UTF-8 or, after a byte-order mark, UTF-16. A window of 0 means DefaultWindow.
func NewReader(r io.Reader, window int) *Reader { return NewReaderOf("", r, window) }

// NewReaderOf is NewReader for text that is in an encoding, unless a byte-order mark says otherwise.
func NewReaderOf(encoding Encoding, r io.Reader, window int) *Reader {
	decompressed := &decompressor{source: bufio.NewReader(r), window: cmp.Or(window, DefaultWindow)}
	text := &Reader{decoder: decoder{source: bufio.NewReader(decompressed), encoding: encoding}}
	text.source = &text.decoder
	return text
}

// Encoding returns the one that is being decoded, or "" for UTF-8. It is known after the first Read.
func (r *Reader) Encoding() string { return string(r.decoder.encoding) }

// startsWith waits for no more bytes than it takes to tell, so that a first line
// shorter than the prefix is not held back. In prefix, ? is any byte.
func startsWith(r *bufio.Reader, prefix string) (bool, error) {
	for i := range len(prefix) {
		start, err := r.Peek(i + 1)
		if err != nil || prefix[i] != '?' && start[i] != prefix[i] {
			return false, err
		}
	}
	return true, nil
}

// firstOf returns the first of the prefixes that r starts with, or "".
func firstOf(r *bufio.Reader, prefixes ...string) (string, error) {
	for _, prefix := range prefixes {
		if found, err := startsWith(r, prefix); found || err != nil && err != io.EOF {
			return prefix, err
		}
	}
	return "", nil
}

type decompressor struct {
	source *bufio.Reader
	window int
	format string
	text   io.Reader
	err    error
}

func (d *decompressor) Read(p []byte) (n int, err error) {
	if d.text == nil && d.err == nil {
		d.err = d.explain(d.open())
	}
	if d.err == nil {
		n, err = d.text.Read(p)
		d.err = d.explain(err)
	}
	return n, d.err
}

const (
	zstdMagic      = "\x28\xb5\x2f\xfd"
	skippableMagic = "?\x2a\x4d\x18" // pzstd starts with a skippable frame, whose first byte is 0x50 to 0x5f
	gzipMagic      = "\x1f\x8b"
	xzMagic        = "\xfd7zXZ\x00"
	bzip2Magic     = "BZh?1AY&SY"
	emptyBzip2     = "BZh?\x17rE8P\x90"
)

func (d *decompressor) open() error {
	start, err := d.source.Peek(1)
	if err != nil {
		return err
	}
	magics := []string{zstdMagic, gzipMagic, xzMagic, bzip2Magic, emptyBzip2}
	if start[0]&0xf0 == 0x50 {
		magics = []string{skippableMagic}
	}
	magic, err := firstOf(d.source, magics...)
	if err != nil {
		return err
	}
	switch magic {
	case zstdMagic, skippableMagic:
		const largestWindow = 1 << 41
		window := min(max(uint64(d.window), zstd.MinWindowSize), largestWindow)
		d.format = "zstd"
		d.text, err = zstd.NewReader(d.source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
	case gzipMagic:
		d.format, d.text = "gzip", &gzipMembers{source: d.source}
	case xzMagic:
		d.format = "xz"
		// The xz library that writes our output reads some truncated files as whole.
		d.text, err = xz.NewReader(d.source, uint32(min(uint64(d.window), math.MaxUint32)))
	case bzip2Magic, emptyBzip2:
		d.format, d.text = "bzip2", bzip2.NewReader(&unpaddedBzip2{source: d.source})
	default:
		d.text = d.source
	}
	return unexpected(err)
}

func (d *decompressor) explain(err error) error {
	switch {
	case err == nil || err == io.EOF || d.format == "":
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, xz.ErrMemlimit):
		return fmt.Errorf("%w: the limit is %d", ErrWindow, d.window)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, xz.ErrBuf):
		return fmt.Errorf("the %s stream is truncated: %w", d.format, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("the %s stream is corrupt or unreadable: %w", d.format, err)
}

func unexpected(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
