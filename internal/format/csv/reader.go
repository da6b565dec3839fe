// Package csv reads a table that has a document in each row, as spreadsheets and R save it.
package csv

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
)

// A cutter makes a record of each row, whose fields are named by the header.
type cutter struct {
	rows     rows
	options  *format.Options
	records  *text.RecordCutter
	skipping bool // the rest of a line that is too long

	header     string   // its line, without the ending
	names      []string // nil until the header has been read
	textColumn int
	sawRow     bool
}

// NewCutter cuts a table into rows, and those into paragraphs.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{rows: newRows(r, in, o.Limits.LineBytes), options: o, records: text.NewRecordCutter(in, o)}
}

func (c *cutter) Next(u *format.Unit) error {
	if c.records.Busy() {
		c.records.Next(u)
		return nil
	}
	u.Start(c.rows.Input)
	if c.skipping {
		return c.skip(u)
	}
	if c.names == nil {
		if err := c.readHeader(); err != nil {
			return err
		}
	}
	for {
		cells, length, fault, err := c.rows.peek()
		switch {
		case err != nil:
			return err
		case fault != nil:
			u.Fault = c.rows.ErrorAt(0, fault)
			return c.skip(u)
		}
		c.rows.Take(u, length)
		// Files that were joined repeat their header.
		if !isEmpty(cells) && format.Content(u.Input) != c.header {
			c.start(u, cells)
			return nil
		}
	}
}

// skip passes on one line, so that a stray quotation mark costs no more than its own row.
func (c *cutter) skip(u *format.Unit) error {
	err := c.rows.TakeUnparsed(u, 0)
	c.skipping = u.Unfinished
	return err
}

func isEmpty(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// start makes u the first unit of a row, or one that says what is wrong with the row.
func (c *cutter) start(u *format.Unit, cells []string) {
	// R's write.table starts each row with a name, for which the header has no cell.
	if !c.sawRow && len(cells) == len(c.names)+1 && c.isFromR() && strings.HasPrefix(u.Input, `"`) {
		c.names, c.textColumn = uniqueNames(append([]string{""}, c.names...)), c.textColumn+1
	}
	c.sawRow = true
	record := &text.Record{Input: u.Input, Line: u.Line}
	for i, name := range c.names {
		cell := ""
		if i < len(cells) {
			cell = cells[i]
		}
		c.addField(record, name, cell, i == c.textColumn)
	}
	if cause := c.check(u.Input, cells); cause != nil {
		u.Fail(c.rows.Input.ErrorAt(u.Line, cause))
		u.Record = &record.Record
		return
	}
	c.records.Start(record, u)
}

// isFromR reports whether the header is quoted, as R's is and a spreadsheet's is not.
func (c *cutter) isFromR() bool { return strings.HasPrefix(c.header, `"`) }

func (c *cutter) addField(r *text.Record, name, cell string, isText bool) {
	f := conllu.Field{Name: name, IsText: isText}
	// R quotes every string, and writes NA without quotation marks for a missing value.
	missing := cell == "NA" && c.isFromR() && !strings.Contains(r.Input, `"NA"`)
	member := append(format.AppendJSON(nil, name), ':')
	if missing {
		f.JSON, cell = string(member)+"null", ""
	} else if c.options.To == format.JSONL {
		f.JSON = string(format.AppendJSON(member, cell))
	}
	switch {
	case isText:
		r.Text = cell
	case name == format.IDField:
		r.ID, f.Value = cell, cell
	default:
		f.Value = cell
	}
	r.Fields = append(r.Fields, f)
}

func (c *cutter) check(row string, cells []string) error {
	switch {
	case !utf8.ValidString(row):
		return format.CheckEncoding(row)
	case len(cells) > len(c.names) && !isEmpty(cells[len(c.names):]):
		return fmt.Errorf("%d cells where the header has %d; a cell that holds %q must be in quotation marks", len(cells), len(c.names), c.rows.separator)
	case len(cells) <= c.textColumn:
		return fmt.Errorf("%d cells where the header has %d; a cell that holds a line end must be in quotation marks", len(cells), len(c.names))
	}
	return nil
}

// readHeader finds the first row that has the text's column, and with it the separator.
// Empty rows and Excel's "sep=" line may come before it. An error ends the input.
func (c *cutter) readHeader() error {
	for {
		var widest []string
		for _, separator := range separators {
			c.rows.separator = separator
			cells, length, fault, err := c.rows.peek()
			if err != nil {
				return err
			}
			if errors.Is(fault, conllu.ErrLineTooLong) {
				return c.rows.ErrorAt(0, fault)
			}
			if fault == nil && c.takeHeader(cells, length) {
				return nil
			}
			if len(cells) > len(widest) {
				widest = cells
			}
		}
		end, _ := c.rows.LineEnd(0, c.options.Limits.LineBytes+1)
		line := format.Content(c.rows.Text[:end])
		switch {
		case !utf8.ValidString(line):
			return c.rows.ErrorAt(0, format.CheckEncoding(line))
		case strings.Contains(line, "\r"):
			return c.rows.ErrorAt(0, format.ErrOnlyCR)
		case strings.Trim(line, "\",;\t ") != "" && !strings.HasPrefix(strings.TrimPrefix(line, `"`), "sep="):
			return c.rows.ErrorAt(0, fmt.Errorf("the first row must be a header with a column %q, but it has %s; name the one with the text with --text-field",
				c.options.TextField, conllu.Excerpt(strings.Join(widest, ", "))))
		}
		c.rows.Skip(end)
	}
}

// takeHeader consumes a row if it is the header when read with the current separator.
func (c *cutter) takeHeader(cells []string, length int) bool {
	row := format.Content(c.rows.Text[:length])
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	c.textColumn = slices.Index(cells, c.options.TextField)
	if c.textColumn < 0 || !utf8.ValidString(row) || strings.Contains(row, "\r") && !strings.Contains(row, "\n") {
		return false
	}
	if len(cells) == 1 {
		c.rows.separator = noSeparator
	}
	c.header, c.names = row, uniqueNames(cells)
	c.rows.Skip(length)
	return true
}

// uniqueNames gives a column that has no name, or that of an earlier one, a name with its number.
func uniqueNames(names []string) []string {
	taken := map[string]bool{}
	for i := range names {
		for names[i] == "" || taken[names[i]] {
			names[i] = cmp.Or(names[i], "column") + "_" + strconv.Itoa(i+1)
		}
		taken[names[i]] = true
	}
	return names
}
