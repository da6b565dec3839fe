// Package fullforms reads a full-form lexicon: a table with a form and its lemma
// in each row, and perhaps their tags. docs/lemmas.md describes the file.
package fullforms

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// longestLine is in bytes.
const longestLine = 1 << 16

// mostTitleLines is how many lines may stand above a header.
const mostTitleLines = 5

// Read calls visit for each row in order, with the word's Form and Lemma, and
// whichever of UPOS, XPOS and Feats the row has. The reader must give UTF-8 text.
// A fault in the file is a *conllu.Error, and may be found after rows were visited.
func Read(r io.Reader, name string, visit func(conllu.Word)) error {
	t := table{visit: visit}
	return readLines(r, name, t.add, t.finish)
}

// readLines calls add for each line and then finish, and names the input in their faults.
func readLines(r io.Reader, name string, add func(line) error, finish func() error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	lines.Split(scanLine)
	number := 0
	var err error
	for err == nil && lines.Scan() {
		number++
		// Files that were joined have a byte-order mark each.
		l := line{strings.TrimPrefix(lines.Text(), "\ufeff"), number}
		if utf8.ValidString(l.text) {
			err = add(l)
		} else {
			err = l.fault("not UTF-8; save the file in that encoding")
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		err = &conllu.Error{Line: number + 1, Err: conllu.ErrLineTooLong}
	case lines.Err() != nil:
		err = &conllu.Error{Line: number + 1, Err: lines.Err()}
	case err == nil:
		err = finish()
	}
	if fault, ok := errors.AsType[*conllu.Error](err); ok {
		fault.Name = name
	}
	return err
}

// scanLine ends a line at LF, at CRLF, or at the lone CR of Excel for the Macintosh.
func scanLine(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

type line struct {
	text   string
	number int
}

func (l line) fault(format string, values ...any) error {
	return &conllu.Error{Line: l.number, Err: fmt.Errorf(format, values...)}
}

// A table is the state of one Read.
type table struct {
	visit    func(conllu.Word)
	opening  []line  // held back until it is clear whether a header follows them
	layout   *layout // nil until then
	firstRow line
	order    orderCheck
}

func (t *table) add(l line) error {
	if strings.TrimSpace(l.text) == "" || isComment(l.text) {
		return nil
	}
	if t.layout != nil {
		return t.addRow(l)
	}
	t.layout = readHeader(l.text)
	if t.layout != nil {
		t.opening = nil
		return nil
	}
	t.opening = append(t.opening, l)
	if len(t.opening) > mostTitleLines {
		return t.startWithoutHeader()
	}
	return nil
}

// isComment leaves the rows of "#" and of hashtags alone.
func isComment(text string) bool {
	return strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "#") && !strings.ContainsAny(text, "\t,;")
}

func (t *table) startWithoutHeader() error {
	t.layout = &layout{separator: separatorOf(t.opening)}
	for _, l := range t.opening {
		if err := t.addRow(l); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) addRow(l line) error {
	w, err := t.layout.read(l.text)
	switch {
	case err != nil:
		return l.fault("%w", err)
	case w.Form == "" || l.text == t.layout.header:
		return nil
	}
	t.firstRow = cmp.Or(t.firstRow, l)
	if t.layout.header == "" {
		t.order.add(w)
	}
	t.visit(w)
	return nil
}

func (t *table) finish() error {
	if t.layout == nil {
		if err := t.startWithoutHeader(); err != nil {
			return err
		}
	}
	if t.firstRow.number == 0 {
		return line{number: 1}.fault("the lexicon has no rows")
	}
	if err := t.order.verdict(); err != nil {
		return t.firstRow.fault("%w", err)
	}
	return nil
}
