package csv

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// separators are those that spreadsheets use.
var separators = []rune{',', ';', '\t'}

// noSeparator is for a table of one column, whose cells may hold any of those unquoted.
// It is a code point that Unicode keeps out of text.
const noSeparator = '\uffff'

// rows splits the rows in a buffer into cells. It hands encoding/csv a line at a time, so
// it knows which bytes each row came from, and never waits for input past a row's end.
type rows struct {
	format.Buffer
	separator rune
	spaced    bool // a space follows each separator, as in a table that was typed
	limit     int  // on a row's bytes

	lines *bufio.Reader
	// The state of reading one row.
	length      int    // how much of the buffer it has taken
	unread      string // the rest of its last line
	backslashes bool   // \" stands for a quotation mark
	readError   error
}

func newRows(r io.Reader, in *format.Input, limit int) rows {
	return rows{Buffer: format.NewBuffer(&lineFeeds{source: bufio.NewReader(r)}, in), limit: limit, lines: bufio.NewReader(nil)}
}

var errQuote = errors.New("a quotation mark that starts a cell is not closed where the cell ends; inside such a cell, write each quotation mark twice")

// peek returns the cells of the next row and its length in bytes, or a fault in the row.
// A blank line has no cells. An error ends the input, and is io.EOF after the last row.
func (r *rows) peek() (cells []string, length int, fault, err error) {
	end, why := r.LineEnd(0, r.limit+1)
	if err := r.Failure(why); err != nil {
		return nil, 0, nil, err
	}
	if end == 0 {
		return nil, 0, nil, io.EOF
	}
	if why != format.AtLimit && format.Content(r.Text[:end]) == "" {
		return nil, end, nil, nil
	}
	cells, fault = r.read(false, false)
	switch {
	case errors.Is(fault, csv.ErrBareQuote):
		// Tables with tabs are often written without quoting, and such a mark is only text.
		cells, fault = r.readUnquoted(end)
	case errors.Is(fault, csv.ErrQuote) && strings.Contains(r.Text[:r.length], `\"`):
		cells, fault = r.read(true, false) // as R's write.table has it
	}
	if errors.Is(fault, csv.ErrQuote) || errors.Is(fault, csv.ErrBareQuote) {
		fault = errQuote
	}
	return cells, r.length, fault, r.readError
}

// readUnquoted takes a row that has a quotation mark inside an unquoted cell. It must not
// reach further than the strict reading did, or a stray mark would swallow the next rows.
func (r *rows) readUnquoted(firstLine int) ([]string, error) {
	reach := max(r.length, firstLine)
	cells, err := r.read(false, true)
	if err == nil && r.length > reach {
		return nil, csv.ErrQuote
	}
	return cells, err
}

func (r *rows) read(backslashes, lazyQuotes bool) ([]string, error) {
	r.length, r.unread, r.backslashes = 0, "", backslashes
	r.lines.Reset(r)
	reader := csv.NewReader(r.lines)
	reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = r.separator, r.spaced, lazyQuotes
	return reader.Read()
}

// Read gives at most the rest of one line.
func (r *rows) Read(p []byte) (int, error) {
	if r.unread == "" {
		end, why := r.LineEnd(r.length, r.limit+1)
		r.readError = r.Failure(why)
		switch {
		case r.readError != nil:
			return 0, r.readError
		case why == format.AtLimit:
			return 0, conllu.PastLimit(conllu.ErrLineTooLong, r.limit)
		case end == r.length:
			return 0, io.EOF
		}
		r.unread, r.length = format.Content(r.Text[r.length:end])+"\n", end
		if r.backslashes {
			r.unread = strings.ReplaceAll(r.unread, `\"`, `""`)
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// lineFeeds turns CR into LF in a file whose first line ends in CR alone, as Excel's
// "CSV (Macintosh)" does.
type lineFeeds struct {
	source          *bufio.Reader
	decided, onlyCR bool
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	if first := bytes.IndexAny(p[:n], "\r\n"); !l.decided && first >= 0 {
		next := p[first+1 : n]
		if len(next) == 0 && p[first] == '\r' {
			next, err = l.source.Peek(1)
		}
		l.decided, l.onlyCR = true, p[first] == '\r' && len(next) > 0 && next[0] != '\n'
	}
	if l.onlyCR {
		copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	}
	return n, err
}
