// Package jsonl reads and writes JSON Lines, with a document in each line.
package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
)

// sentencesField is the one that the output adds.
const sentencesField = "sentences"

// A cutter decodes each line itself, so that a long text can be shared among workers.
type cutter struct {
	format.Buffer
	options  *format.Options
	records  *text.RecordCutter
	skipping bool // the rest of a line that is too long

	decoder  jsontext.Decoder
	input    strings.Reader
	unquoted []byte
}

// NewCutter cuts JSONL into records, and those into paragraphs.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{Buffer: format.NewBuffer(r, in), options: o, records: text.NewRecordCutter(in, o)}
}

var errHadSentences = errors.New("the record has a field `sentences` already, which is replaced")

func (c *cutter) Next(u *format.Unit) error {
	if c.records.Busy() {
		c.records.Next(u)
		return nil
	}
	u.Start(c.Input)
	if c.skipping {
		return c.skip(u)
	}
	end, why := c.LineEnd(0, c.options.Limits.LineBytes+1)
	switch err := c.Failure(why); {
	case err != nil:
		return err
	case why == format.AtLimit:
		u.Fault = c.ErrorAt(0, conllu.PastLimit(conllu.ErrLineTooLong, c.options.Limits.LineBytes))
		return c.skip(u)
	case end == 0:
		return io.EOF
	}
	c.Take(u, end)
	if strings.TrimSpace(format.Content(u.Input)) == "" {
		u.Record = &conllu.Record{}
		return nil
	}
	record := &text.Record{Input: u.Input, Line: u.Line}
	warning, fault := c.decode(record)
	if fault != nil {
		u.Fail(c.Input.ErrorAt(u.Line, fault))
		return nil
	}
	c.records.Start(record)
	c.records.Next(u)
	if warning != nil {
		u.Warning = c.Input.ErrorAt(u.Line, warning)
	}
	return nil
}

func (c *cutter) skip(u *format.Unit) error {
	err := c.TakeUnparsed(u, 0)
	c.skipping = u.Unfinished
	return err
}

// decode fills a record from its Input.
func (c *cutter) decode(r *text.Record) (warning, fault error) {
	line := format.Content(r.Input)
	if !utf8.ValidString(line) {
		return nil, format.CheckEncoding(line)
	}
	c.input.Reset(line)
	c.decoder.Reset(&c.input)
	if start, err := c.decoder.ReadToken(); err != nil || start.Kind() != '{' {
		return nil, errors.New("not a JSON object; JSONL has one on each line, as `jq -c '.[]'` makes of an array")
	}
	hasText := false
	for c.decoder.PeekKind() != '}' {
		quoted, err := c.decoder.ReadValue()
		if err != nil {
			return nil, badJSON(err, line)
		}
		start, name := int(c.decoder.InputOffset())-len(quoted), c.unquote(quoted)
		value, err := c.decoder.ReadValue()
		if err != nil {
			return nil, badJSON(err, line)
		}
		field := conllu.Field{Name: name, JSON: line[start:c.decoder.InputOffset()], IsText: name == c.options.TextField}
		switch {
		case field.IsText:
			if err := c.decodeText(r, value); err != nil {
				return nil, err
			}
			hasText = true
		case name == sentencesField && c.options.To == format.JSONL:
			warning = errHadSentences
			continue
		default:
			field.Value = c.plain(value)
		}
		if name == "id" && (value.Kind() == '"' || value.Kind() == '0') {
			r.ID = field.Value
		}
		r.Fields = append(r.Fields, field)
	}
	_, _ = c.decoder.ReadToken() // the brace that was peeked at
	switch _, err := c.decoder.ReadToken(); {
	case err != io.EOF && strings.Contains(line, "}\r"):
		return nil, format.ErrOnlyCR
	case err != io.EOF:
		return nil, errors.New("bad JSON: something follows the object on its line")
	case !hasText:
		return nil, fmt.Errorf("the record has no field %q; name the one with the text with --text-field", c.options.TextField)
	}
	return warning, nil
}

func badJSON(err error, line string) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("bad JSON: the object does not end on its line; `jq -c .` puts each on one")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if rest := line[min(int(syntax.ByteOffset), len(line)):]; strings.HasPrefix(rest, "NaN") || strings.HasPrefix(rest, "Infinity") {
			return fmt.Errorf("bad JSON at byte %d of the line: JSON has no NaN or Infinity, though Python's json.dumps writes them; write null", syntax.ByteOffset+1)
		}
		return fmt.Errorf("bad JSON at byte %d of the line: %w", syntax.ByteOffset+1, syntax.Err)
	}
	return fmt.Errorf("bad JSON: %w", err)
}

// unquote takes a string that the decoder has checked.
func (c *cutter) unquote(quoted jsontext.Value) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	c.unquoted, _ = jsontext.AppendUnquote(c.unquoted[:0], quoted)
	return string(c.unquoted)
}

// plain returns a string's contents, and any other value as compact JSON.
func (c *cutter) plain(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		return c.unquote(value)
	case '{', '[':
		value = value.Clone()
		_ = value.Compact() // the decoder has checked it
	}
	return string(value)
}

func (c *cutter) decodeText(r *text.Record, value jsontext.Value) (err error) {
	switch value.Kind() {
	case '"':
		r.Text = c.unquote(value)
	case '[':
		r.Sentences, err = c.decodeLists(value)
	case 'n':
	default:
		err = fmt.Errorf("the field %q is neither a string nor a list of words", c.options.TextField)
	}
	return err
}

var errBadList = errors.New("tokenised text is a list of words, or a list of such lists; none may be empty, and no word may hold a tab or a line end")

// decodeLists returns each sentence with a tab after every word.
func (c *cutter) decodeLists(value jsontext.Value) (lists []string, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value))
	_, _ = decoder.ReadToken() // value has been checked
	nested := decoder.PeekKind() == '['
	for decoder.PeekKind() != ']' {
		if nested {
			if start, _ := decoder.ReadToken(); start.Kind() != '[' {
				return nil, errBadList
			}
		}
		list, words := c.unquoted[:0], 0
		for ; decoder.PeekKind() == '"'; words++ {
			quoted, _ := decoder.ReadValue()
			start := len(list)
			list, _ = jsontext.AppendUnquote(list, quoted)
			if len(list) == start || bytes.ContainsAny(list[start:], "\t\r\n") {
				return nil, errBadList
			}
			list = append(list, '\t')
		}
		if limit := c.options.Limits.SentenceWords; words > limit {
			return nil, conllu.PastLimit(conllu.ErrTooManyWords, limit)
		}
		if words == 0 || decoder.PeekKind() != ']' {
			return nil, errBadList
		}
		lists, c.unquoted = append(lists, string(list)), list
		if nested {
			_, _ = decoder.ReadToken()
		}
	}
	return lists, nil
}
