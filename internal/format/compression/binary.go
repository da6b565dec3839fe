package compression

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// HeadSize is how much of an input decides whether it is text: a tar header.
const HeadSize = 512

// ErrNotText is what the error is for an input that starts like no text at all.
var ErrNotText = errors.New("not text")

type notTextError struct{ error }

func (notTextError) Is(target error) bool { return target == ErrNotText }

// A textGuard fails as soon as the start of its source shows that it is not text.
type textGuard struct {
	source io.Reader
	head   []byte
	err    error
}

func (g *textGuard) Read(p []byte) (int, error) {
	if g.err != nil {
		return 0, g.err
	}
	n, err := g.source.Read(p)
	if len(g.head) == HeadSize {
		return n, err
	}
	g.head = append(g.head, p[:min(n, HeadSize-len(g.head))]...)
	if notText(g.head) == nil {
		return n, err
	}
	// The rest of the head may give a better name. A read error adds nothing now.
	rest, _ := io.ReadAll(io.LimitReader(g.source, int64(HeadSize-len(g.head))))
	g.err = notTextError{notText(append(g.head, rest...))}
	return 0, g.err
}

var signatures = []struct {
	at          int
	magic, what string
}{
	{257, "ustar\x00", tarArchive},
	{257, "ustar  \x00", tarArchive},
	{0, "PK\x03\x04", "a zip archive or a spreadsheet, not text; unpack it, for example with `unzip -p`"},
	{0, "7z\xbc\xaf\x27\x1c", "a 7z archive, not text; unpack it with `7z x -so`"},
	{0, "Rar!\x1a\x07", "a RAR archive, not text; unpack it first"},
	{0, "\x04\x22\x4d\x18", "compressed with lz4; unpack it with `lz4 -dc`"},
	{0, "\x02\x21\x4c\x18", "compressed with lz4; unpack it with `lz4 -dc`"},
	{0, "\x5d\x00\x00", "compressed with lzma; unpack it with `xz -dc`"},
	{0, "LZIP\x01", "compressed with lzip; unpack it with `lzip -dc`"},
	{0, "\x1f\x9d", "compressed with compress; unpack it with `gzip -dc`"},
	{0, "%PDF-1.", "a PDF file, not text; extract its text, for example with `pdftotext`"},
	{0, "\xd0\xcf\x11\xe0", "a Microsoft Office file, not text; save it as plain text"},
	{0, "PAR1\x15", "a Parquet file, not text; export it as JSONL"},
}

const tarArchive = "a tar archive, not text; unpack it, for example with `tar -xOf`"

var compressedStarts = []struct{ format, magic string }{
	{"zstd", zstdMagic}, {"gzip", gzipMagic + "\x08"}, {"xz", xzMagic}, {"bzip2", bzip2Magic},
}

// notText says what head is the start of, unless that may be text.
func notText(head []byte) error {
	for _, s := range signatures {
		if len(head) > s.at && bytes.HasPrefix(head[s.at:], []byte(s.magic)) {
			return errors.New("this is " + s.what)
		}
	}
	for _, s := range compressedStarts {
		switch differences(head, s.magic) {
		case 0:
			return fmt.Errorf("this is compressed twice, with %s inside; unpack it once first", s.format)
		case 1:
			return fmt.Errorf("this is not text; it looks like a %s file whose start is damaged", s.format)
		}
	}
	// Text has a stray control character at times, or a field padded with NULs. Random
	// bytes have 40 in a head.
	const tooMany = 8
	controls, zeros := 0, bytes.Count(head, []byte{0})
	for i, b := range head {
		if (b < '\a' || '\r' < b && b < '\x1a') && (i == 0 || b != head[i-1]) {
			controls++
		}
	}
	switch {
	case controls < tooMany && zeros < HeadSize/2 && (zeros < tooMany || head[0] != 0):
		return nil
	case zeros > len(head)/4:
		return errors.New("NUL bytes: this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
	}
	return errors.New("this is binary data, not text")
}

func differences(head []byte, magic string) (count int) {
	if len(head) < len(magic) {
		return len(magic)
	}
	for i := range len(magic) {
		if magic[i] != '?' && head[i] != magic[i] {
			count++
		}
	}
	return count
}
