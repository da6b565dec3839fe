package compression

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// A decoder takes off a byte-order mark, and turns UTF-16 into UTF-8.
//
// Libraries replace a lone surrogate with U+FFFD and say nothing. Here it becomes
// its three bytes, which are not valid UTF-8, so that it is reported with its line.
type decoder struct {
	source  *bufio.Reader
	started bool
	order   binary.ByteOrder // nil for UTF-8
	decoded bytes.Buffer
}

func (d *decoder) Read(p []byte) (int, error) {
	if !d.started {
		if err := d.start(); err != nil {
			return 0, err
		}
	}
	if d.order == nil {
		return d.source.Read(p)
	}
	if d.decoded.Len() == 0 {
		if err := d.decode(); err != nil {
			return 0, err
		}
	}
	return d.decoded.Read(p)
}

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
		d.order = binary.LittleEndian
	case big:
		d.order = binary.BigEndian
	}
	d.started = true
	_, err = d.source.Discard(len(mark))
	return err
}

// decode waits for one character, and takes the others that have arrived.
func (d *decoder) decode() error {
	opensPair := func(units []byte) bool { return d.order.Uint16(units)&0xfc00 == 0xd800 }
	units, err := d.source.Peek(2)
	if err == nil && opensPair(units) {
		units, err = d.source.Peek(4)
	}
	if err == io.EOF && len(units) > 0 {
		return fmt.Errorf("the UTF-16 text is truncated: %w", io.ErrUnexpectedEOF)
	}
	if err != nil {
		return err
	}
	units, _ = d.source.Peek(d.source.Buffered())
	rest := units
	for len(rest) >= 4 || len(rest) >= 2 && !opensPair(rest) {
		r, size := rune(d.order.Uint16(rest)), 2
		if opensPair(rest) {
			if pair := utf16.DecodeRune(r, rune(d.order.Uint16(rest[2:]))); pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		if rest = rest[size:]; utf16.IsSurrogate(r) {
			d.decoded.Write([]byte{0xed, 0x80 | byte(r>>6)&0x3f, 0x80 | byte(r)&0x3f})
		} else {
			d.decoded.WriteRune(r)
		}
	}
	_, err = d.source.Discard(len(units) - len(rest))
	return err
}
