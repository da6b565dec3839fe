package compression

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/conllu-parse/conllu-parse/internal/toy"
)

var (
	text       = toy.Text(toy.Sentences(1, 4))
	extensions = []string{".zst", ".gz", ".xz", ".bz2"}
)

func compressed(t *testing.T, extension, text string) []byte {
	t.Helper()
	data, err := ForName("file"+extension)()(nil, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(data []byte, window int) (string, error) {
	got, err := io.ReadAll(NewReader(iotest.HalfReader(bytes.NewReader(data)), window))
	return string(got), err
}

func TestEveryFormGivesTheSameText(t *testing.T) {
	forms := map[string][]byte{
		"plain":       []byte(text),
		"BOM":         []byte("\ufeff" + text),
		"pzstd":       slices.Concat([]byte("\x50\x2a\x4d\x18\x04\x00\x00\x00size"), compressed(t, ".zst", text)),
		"padded gzip": append(compressed(t, ".gz", text), 0, 0, 0),
	}
	for name, order := range map[string]unicode.Endianness{"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		forms[name], forms[name+".gz"] = []byte(encoded), compressed(t, ".gz", encoded)
	}
	for _, e := range extensions {
		forms["joined "+e] = slices.Concat(compressed(t, e, text[:77]), compressed(t, e, ""), compressed(t, e, text[77:]))
	}
	for name, data := range forms {
		if got, err := read(data, 0); err != nil || got != text {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	const longestMagic = 6 // anything shorter is read as text, and refused as such
	for _, e := range extensions {
		whole := compressed(t, e, text)
		twice := slices.Concat(whole, whole)
		for size := longestMagic; size < len(twice); size++ {
			if got, err := read(twice[:size], 0); (err == nil) != (size == len(whole)) || !strings.HasPrefix(text+text, got) {
				t.Errorf("%s cut to %d of twice %d bytes: %v", e, size, len(whole), err)
			}
		}
	}
}

func TestCorruptionIsAnError(t *testing.T) {
	for _, e := range extensions {
		data := compressed(t, e, text)
		data[len(data)/2] ^= 0x10
		if _, err := read(data, 0); err == nil {
			t.Errorf("%s: no error", e)
		}
	}
}

func TestZstdWindowLimit(t *testing.T) {
	var data bytes.Buffer
	w, err := zstd.NewWriter(&data, zstd.WithWindowSize(1<<20))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(w, text); errors.Join(err, w.Flush(), w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	if _, err := read(data.Bytes(), 1<<19); !errors.Is(err, ErrWindow) {
		t.Errorf("past the limit: %v", err)
	}
	if got, err := read(data.Bytes(), 1<<20); err != nil || got != text {
		t.Errorf("at the limit: %v", err)
	}
}
