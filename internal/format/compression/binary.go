package compression

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gabriel-vasile/mimetype"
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

// remedies say what to do with the kinds of file that users take for text, by media type.
var remedies = map[string]string{
	"application/x-tar":              "a tar archive, not text; unpack it, for example with `tar -xOf`",
	"application/zip":                "a zip archive or a spreadsheet, not text; unpack it, for example with `unzip -p`, or save it as CSV",
	"application/x-7z-compressed":    "a 7z archive, not text; unpack it with `7z x -so`",
	"application/vnd.rar":            "a RAR archive, not text; unpack it first",
	"application/lzip":               "compressed with lzip; unpack it with `lzip -dc`",
	"application/x-ole-storage":      "a Microsoft Office file, not text; save it as plain text or CSV",
	"application/vnd.apache.parquet": "a Parquet file, not text; export it as JSONL",
	"application/pdf":                "a PDF file, not text; extract its text, for example with `pdftotext`",
}

// otherCompressors are those that the library of media types does not know, by their first bytes.
var otherCompressors = map[string]string{
	"\x04\x22\x4d\x18": "compressed with lz4; unpack it with `lz4 -dc`",
	"\x5d\x00\x00":     "compressed with lzma; unpack it with `xz -dc`",
	"\x1f\x9d":         "compressed with compress; unpack it with `gzip -dc`",
}

// remedyFor returns "" unless head starts a kind of file that has one.
func remedyFor(head []byte) string {
	// A word such as PAR1 may start a text. Only a PDF file can be all printable at its start.
	printable := !bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' || '\r' < r && r < ' ' })
	if printable && !bytes.HasPrefix(head, []byte("%")) {
		return ""
	}
	for magic, remedy := range otherCompressors {
		if bytes.HasPrefix(head, []byte(magic)) {
			return remedy
		}
	}
	for kind := mimetype.Detect(head); kind != nil; kind = kind.Parent() {
		if remedy, known := remedies[kind.String()]; known {
			return remedy
		}
	}
	return ""
}

var compressedStarts = []struct{ format, magic string }{
	{"zstd", zstdMagic}, {"gzip", gzipMagic + "\x08"}, {"xz", xzMagic}, {"bzip2", bzip2Magic},
}

// notText says what head is the start of, unless that may be text.
func notText(head []byte) error {
	if remedy := remedyFor(head); remedy != "" {
		return errors.New("this is " + remedy)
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
	if controls < tooMany && zeros < HeadSize/2 && (zeros < tooMany || head[0] != 0) {
		return nil
	}
	kind := mimetype.Detect(head)
	if zeros > len(head)/4 && !strings.HasPrefix(kind.String(), "image/") {
		return errors.New("NUL bytes: this is binary data, or UTF-16 without a byte-order mark; if it is that, give --encoding utf-16le")
	}
	if extension := kind.Extension(); extension != "" && extension != ".txt" {
		return fmt.Errorf("this is binary data, not text: it looks like a %s file", extension)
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
