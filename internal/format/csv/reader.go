// Package csv reads a table that has a document in each row, as spreadsheets and R save it.
package csv

import (
	"fmt"
	"io"
	"slices"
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

	header *header // nil until it has been read
	sawRow bool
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
	if c.header != nil {
		return c.nextRow(u)
	}
	h, err := readHeader(&c.rows, c.options.TextField)
	if err != nil {
		return err
	}
	c.header = h
	err = c.nextRow(u)
	if h.warning != nil {
		u.Warning = h.warning
	}
	return err
}

func (c *cutter) nextRow(u *format.Unit) error {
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
		if !isEmpty(cells) && format.Content(u.Input) != c.header.row {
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
	h := c.header
	// R's write.table starts each row with a name, for which the header has no cell.
	if !c.sawRow && len(cells) == len(h.names)+1 && h.isFromR() && strings.HasPrefix(u.Input, `"`) {
		h.nameColumns(append([]string{""}, h.cells...), c.options.TextField)
	}
	c.sawRow = true
	record := &text.Record{Input: u.Input, Line: u.Line}
	for column := range h.names {
		cell := ""
		if column < len(cells) {
			cell = cells[column]
		}
		// A separator at the end of every row makes a column with neither name nor values.
		if cell != "" || h.cells[column] != "" {
			c.addField(record, column, cell)
		}
	}
	if cause := c.check(u.Input, cells); cause != nil {
		u.Fail(c.rows.Input.ErrorAt(u.Line, cause))
		u.Record = &record.Record
		return
	}
	c.records.Start(record, u)
}

func (c *cutter) addField(r *text.Record, column int, cell string) {
	f := conllu.Field{Name: c.header.names[column], IsText: column == c.header.textColumn}
	// R quotes every string, and writes NA without quotation marks for a missing value.
	missing := cell == "NA" && c.header.isFromR() && !strings.Contains(r.Input, `"NA"`)
	member := append(format.AppendJSON(nil, f.Name), ':')
	if missing {
		f.JSON, cell = string(member)+"null", ""
	} else if c.options.To == format.JSONL {
		f.JSON = string(format.AppendJSON(member, cell))
	}
	switch {
	case f.IsText:
		r.Text = cell
	case column == c.header.idColumn:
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
	case len(cells) > len(c.header.names) && !isEmpty(cells[len(c.header.names):]):
		return fmt.Errorf("%d cells where the header has %d; a cell that holds %q must be in quotation marks", len(cells), len(c.header.names), c.rows.separator)
	case len(cells) <= c.header.textColumn:
		return fmt.Errorf("%d cells where the header has %d; a cell that holds a line end must be in quotation marks", len(cells), len(c.header.names))
	}
	return nil
}
