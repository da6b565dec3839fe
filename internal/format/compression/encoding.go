package compression

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
)

// An Encoding is the name of a character encoding, as a web page would give it. The empty
// one is UTF-8. It is a flag's value.
type Encoding string

func (e *Encoding) String() string { return string(*e) }

// Type names the value in a command's help.
func (e *Encoding) Type() string { return "NAME" }

// Set fails for a name that is not known.
func (e *Encoding) Set(name string) error {
	if _, err := htmlindex.Get(name); err != nil {
		return errors.New("not a known encoding; some are windows-1252, windows-1251, iso-8859-2, koi8-r, macintosh, shift_jis, gbk, big5, euc-kr and utf-16le")
	}
	*e = Encoding(name)
	return nil
}

// Undecodable is what a reader gives for bytes that its encoding has no character for.
// It is never part of UTF-8, so that the fault is found, and reported with its line.
const Undecodable = "\xff"

// A decoder takes off a byte-order mark, and turns text into UTF-8.
type decoder struct {
	source   *bufio.Reader
	encoding Encoding  // once reading has started, empty for UTF-8
	text     io.Reader // nil until then
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.text == nil {
		if err := d.start(); err != nil {
			return 0, err
		}
	}
	return d.text.Read(p)
}

// start believes a byte-order mark before the encoding that was named.
func (d *decoder) start() error {
	const utf8Mark, little, big, little32, big32 = "\ufeff", "\xff\xfe", "\xfe\xff", "\xff\xfe\x00\x00", "\x00\x00\xfe\xff"
	mark, err := firstOf(d.source, utf8Mark, little32, big32, little, big)
	if err != nil {
		return err
	}
	switch mark {
	case little32, big32:
		return errors.New("this is UTF-32; convert it, for example with `iconv -f utf32 -t utf8`")
	case little:
		d.encoding = "utf-16le"
	case big:
		d.encoding = "utf-16be"
	case utf8Mark:
		d.encoding = ""
	}
	_, _ = d.source.Discard(len(mark)) // it has been peeked at
	if d.encoding == "" {
		d.text = d.source
		return nil
	}
	named, err := htmlindex.Get(string(d.encoding))
	if err != nil {
		return fmt.Errorf("the encoding %q is not known", d.encoding)
	}
	if name, _ := htmlindex.Name(named); name == "utf-8" {
		d.encoding, d.text = "", d.source
		return nil
	}
	d.text = transform.NewReader(d.source, newStrict(named))
	return nil
}

var replacement = []byte("\ufffd")

// A strict decoder writes Undecodable where the library writes U+FFFD and says nothing.
type strict struct {
	transform.Transformer
	genuine []byte // U+FFFD in the encoding, if it has that character
}

func newStrict(e encoding.Encoding) strict {
	genuine, err := e.NewEncoder().Bytes(replacement)
	if err != nil {
		genuine = nil
	}
	return strict{e.NewDecoder(), genuine}
}

func (s strict) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = s.Transformer.Transform(dst, src, atEOF)
	first := bytes.Index(dst[:written], replacement)
	if first < 0 {
		return written, read, err
	}
	if s.genuine == nil {
		return copy(dst, bytes.ReplaceAll(dst[:written], replacement, []byte(Undecodable))), read, err
	}
	// The encodings that have U+FFFD keep no state, so a part can be decoded again to
	// see which bytes it came from.
	_, before, _ := s.Transformer.Transform(dst[:first], src, atEOF)
	written, read, err = s.Transformer.Transform(dst[:first+len(replacement)], src, atEOF)
	if !bytes.Equal(src[before:read], s.genuine) {
		written = first + copy(dst[first:], Undecodable)
	}
	return written, read, err
}
