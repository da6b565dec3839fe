// Package jsonl reads and writes JSON Lines, with a document in each line.
package jsonl

import (
	"io"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
)

// A cutter decodes each line itself, so that a long text can be shared among workers.
type cutter struct {
	format.Buffer
	decoder  decoder
	records  *text.RecordCutter
	limit    int  // on a line's bytes
	skipping bool // the rest of a line that is too long
}

// NewCutter cuts JSONL into records, and those into paragraphs.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{Buffer: format.NewBuffer(r, in), decoder: decoder{options: o}, records: text.NewRecordCutter(in, o), limit: o.Limits.LineBytes}
}

func (c *cutter) Next(u *format.Unit) error {
	if c.records.Busy() {
		c.records.Next(u)
		return nil
	}
	u.Start(c.Input)
	if c.skipping {
		return c.skip(u)
	}
	end, why := c.LineEnd(0, c.limit+1)
	switch err := c.Failure(why); {
	case err != nil:
		return err
	case why == format.AtLimit:
		c.fail(u, c.Text[:end], c.ErrorAt(0, conllu.PastLimit(conllu.ErrLineTooLong, c.limit)))
		return c.skip(u)
	case end == 0:
		return io.EOF
	}
	c.Take(u, end)
	line := format.Content(u.Input)
	if strings.TrimSpace(line) == "" {
		u.Record = &conllu.Record{}
		return nil
	}
	record := &text.Record{Input: u.Input, Line: u.Line}
	if err := c.decoder.decode(record, line); err != nil {
		c.fail(u, line, c.Input.ErrorAt(u.Line, err))
		return nil
	}
	c.records.Start(record, u)
	return nil
}

// fail keeps the id of a bad line, so that its answer can be matched with it.
func (c *cutter) fail(u *format.Unit, line string, fault error) {
	u.Fail(fault)
	if id, found := c.decoder.findID(format.Content(line)); found {
		u.Record = &conllu.Record{Fields: []conllu.Field{id}}
	}
}

func (c *cutter) skip(u *format.Unit) error {
	err := c.TakeUnparsed(u, 0)
	c.skipping = u.Unfinished
	return err
}
