package compression

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz/lzma"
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
		"plain":               []byte(text),
		"BOM":                 []byte("\ufeff" + text),
		"pzstd":               slices.Concat([]byte("\x50\x2a\x4d\x18\x04\x00\x00\x00size"), compressed(t, ".zst", text)),
		"padded gzip":         append(compressed(t, ".gz", text), 0, 0, 0),
		"gzip and a newline":  append(compressed(t, ".gz", text), '\r', '\n'),
		"bzip2 and a newline": append(compressed(t, ".bz2", text), '\n'),
		"padded bzip2":        slices.Concat(compressed(t, ".bz2", text[:9]), make([]byte, 3), compressed(t, ".bz2", text[9:]), make([]byte, 512)),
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
	const longestMagic = 10 // anything shorter is read as text, and refused as such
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
	for _, window := range []int{1000, 1 << 19} {
		if _, err := read(data.Bytes(), window); !errors.Is(err, ErrWindow) {
			t.Errorf("past a limit of %d: %v", window, err)
		}
	}
	if got, err := read(data.Bytes(), 1<<20); err != nil || got != text {
		t.Errorf("at the limit: %v", err)
	}
}

func TestWhatIsNotTextIsNamed(t *testing.T) {
	var archive, old bytes.Buffer
	w := tar.NewWriter(&archive)
	lw, err := lzma.NewWriter(&old)
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.WriteString(lw, text)
	if err := errors.Join(err, lw.Close(), w.WriteHeader(&tar.Header{Name: strings.Repeat("n", 99)}), w.Close()); err != nil {
		t.Fatal(err)
	}
	noise := make([]byte, 2000)
	for i, rng := 0, toy.Rand(1); i < len(noise); i++ {
		noise[i] = byte(rng.Uint32())
	}
	files := map[string][]byte{
		"tar archive":       compressed(t, ".gz", archive.String()),
		"lzma":              old.Bytes(),
		"lz4":               []byte("\x04\x22\x4d\x18" + text),
		"zip archive":       []byte("PK\x03\x04" + text),
		"compressed twice":  compressed(t, ".zst", string(compressed(t, ".gz", text))),
		"UTF-32":            []byte("\xff\xfe\x00\x00a\x00\x00\x00"),
		"a byte-order mark": []byte(strings.Join(strings.Split("# sent_id = 1\n", ""), "\x00")),
		"is binary data":    append(make([]byte, 20), text...),
		"binary data":       noise,
		"PDF file":          []byte("%PDF-1.4\n" + text),
		"Parquet":           []byte("PAR1\x15\x04" + text),
		"a .gif file":       append([]byte("GIF89a"), make([]byte, 300)...),
		"a .png file":       append([]byte("\x89PNG\r\n\x1a\n"), noise...),
	}
	for e, name := range map[string]string{".zst": "zstd", ".gz": "gzip", ".xz": "xz", ".bz2": "bzip2"} {
		damaged := compressed(t, e, text)
		damaged[0] = 'x'
		files[name+" file whose start is damaged"] = damaged
	}
	for want, data := range files {
		if got, err := read(data, 0); err == nil || !strings.Contains(err.Error(), want) || got != "" {
			t.Errorf("%s: got %q, %v", want, got, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding      Encoding
		encoded, want string
	}{
		{"windows-1252", "didn\x92t \x93\xe9", "didn’t “é"},
		{"latin1", "\x80", "€"},
		{"cp1251", "\xe4\xe0", "да"},
		{"shift_jis", "\x93\xfa\x96\x7b", "日本"},
		{"utf-16le", "a\x00", "a"},
		{"utf8", "é\xe9\ufffd", "é\xe9\ufffd"},
		// A byte-order mark is believed first.
		{"windows-1252", "\ufeffé", "é"},
		{"windows-1252", "\xff\xfe\x3d\xd8\xb2\xde", "🚲"},
		// What cannot be decoded stays invalid, but a U+FFFD that is in the file is a character.
		{"windows-1252", "a\x81b", "a\xffb"},
		{"shift_jis", "a\x93", "a\xff"},
		{"", "\xff\xfe\xfd\xff\x3d\xd8a\x00\xfd\xff", "\ufffd\xffa\ufffd"},
		{"", "\xfe\xff\xde\xb2\x00\x0a", "\xff\n"},
		{"", "\xff\xfea\x00b", "a\xff"},
		{"gb18030", "\x84\x31\xa4\x37a\xffb", "\ufffda\xffb"},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.encoded), iotest.OneByteReader(strings.NewReader(c.encoded))} {
			if got, err := io.ReadAll(NewReaderOf(c.encoding, r, 0)); err != nil || string(got) != c.want {
				t.Errorf("%q in %q gave %q, %v", c.encoded, c.encoding, got, err)
			}
		}
	}
}

func TestAShortFirstLineIsNotHeldBack(t *testing.T) {
	for _, line := range []string{"\n", "a\n", "B\n", "(\n", "P\n", "BZh\t\n", "PAR1 is a gene\n", "% a comment\n", "padded" + strings.Repeat("\x00", 20) + "\n"} {
		waiting := iotest.ErrReader(errors.New("this read would have blocked"))
		got := make([]byte, 100)
		n, err := NewReader(io.MultiReader(strings.NewReader(line), waiting), 0).Read(got)
		if err != nil || string(got[:n]) != line {
			t.Errorf("%q: got %q, %v", line, got[:n], err)
		}
	}
}

func TestAWholeTextMayBeTheStartOfASignature(t *testing.T) {
	for _, text := range []string{"B", "BZh", "P", "("} {
		if got, err := read([]byte(text), 0); got != text || err != nil {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}
