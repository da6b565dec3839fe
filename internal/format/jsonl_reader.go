package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// sentencesField is the one that JSONL output adds.
const sentencesField = "sentences"

// A record is a line of JSONL, whose text may become several units.
type record struct {
	line      string
	members   []string // each name and value as they stand, for JSONL output
	fields    []field  // all but the text, for other output
	id        string
	tokenised bool // its text is a list of words, or a list of such lists
}

// A field's value is a string's contents, or else compact JSON.
type field struct{ name, value string }

// A jsonlCutter decodes each line, so that a long text can be shared among workers.
type jsonlCutter struct {
	buffer
	options  *Options
	skipping bool // the rest of a line that is too long

	record   *record // whose text has not all been handed out
	number   int     // its line
	document textCutter
	lists    []string // its remaining sentences if it is tokenised, with a tab after each word

	decoder  jsontext.Decoder
	input    strings.Reader
	unquoted []byte
}

var (
	errHadSentences = errors.New("the record has a field `sentences` already, which is replaced")
	errEmptyText    = errors.New("a record with no text has no sentence in CoNLL-U, and is left out")
)

func (c *jsonlCutter) Next(u *Unit) error {
	*u = Unit{source: c.source}
	var warning error
	if c.record == nil {
		end, why := 0, atLimit
		if !c.skipping {
			end, why = c.lineEnd(0, c.options.Limits.LineBytes+1)
		}
		switch err := c.failure(why); {
		case err != nil:
			return err
		case why == atLimit:
			return c.skip(u)
		case end == 0:
			return io.EOF
		}
		if c.take(u, end); strings.TrimSpace(content(u.text)) == "" {
			return nil
		}
		var fault error
		if warning, fault = c.decode(u.text, u.line); fault != nil {
			u.unparsed, u.fault = true, c.source.errorAt(u.line, fault)
			return nil
		}
	}
	if c.record.tokenised {
		c.nextList(u)
	} else if c.document.Next(u) == io.EOF {
		u.opens, u.ends = document, document
		if c.options.To == CoNLLU {
			warning = errEmptyText
		}
	}
	u.record, u.line, u.Unfinished = c.record, c.number, u.ends == 0 && c.options.To == JSONL
	if warning != nil {
		u.warning = c.source.errorAt(u.line, warning)
	}
	if u.ends != 0 {
		c.record = nil
	}
	return nil
}

func (c *jsonlCutter) skip(u *Unit) error {
	if !c.skipping {
		u.fault = c.source.errorAt(c.line, pastLimit(conllu.ErrLineTooLong, c.options.Limits.LineBytes))
	}
	err := c.takeUnparsed(u, 0)
	c.skipping = u.Unfinished
	return err
}

func (c *jsonlCutter) nextList(u *Unit) {
	d := &c.document
	u.text, c.lists = c.lists[0], c.lists[1:]
	if d.piece++; d.piece == 1 {
		d.enter(u, document|paragraph)
	}
	u.Tokens, u.offset, u.number, u.piece = strings.Count(u.text, "\t"), d.offset, 1, d.piece
	if d.offset += utf8.RuneCountInString(u.text); len(c.lists) == 0 {
		u.text = strings.TrimSuffix(u.text, "\t")
		d.leave(u)
	}
}

// decode makes a line the current record.
func (c *jsonlCutter) decode(raw string, number int) (warning, fault error) {
	line := content(raw)
	if !utf8.ValidString(line) {
		return nil, notUTF8(line)
	}
	r, hasText := &record{line: raw}, false
	c.input.Reset(line)
	c.decoder.Reset(&c.input)
	if start, err := c.decoder.ReadToken(); err != nil || start.Kind() != '{' {
		return nil, errors.New("not a JSON object; JSONL has one on each line, as `jq -c '.[]'` makes of an array")
	}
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
		if name == c.options.TextField {
			if err := c.decodeText(r, value); err != nil {
				return nil, err
			}
			hasText = true
		}
		switch {
		case c.options.To == JSONL && name == sentencesField:
			warning = errHadSentences
		case c.options.To == JSONL:
			r.members = append(r.members, line[start:c.decoder.InputOffset()])
		case name != c.options.TextField:
			r.addField(name, c.plain(value), value.Kind())
		}
	}
	_, _ = c.decoder.ReadToken() // the brace that was peeked at
	if _, err := c.decoder.ReadToken(); err != io.EOF && strings.Contains(line, "}\r") {
		return nil, errOnlyCR
	} else if err != io.EOF {
		return nil, errors.New("bad JSON: something follows the object on its line")
	}
	if !hasText {
		return nil, fmt.Errorf("the record has no field %q; name the one with the text with --text-field", c.options.TextField)
	}
	if r.id == "" && c.options.To != JSONL {
		r.id = c.source.Document + "-" + strconv.Itoa(number)
	}
	c.record, c.number = r, number
	return warning, nil
}

func (r *record) addField(name, value string, kind jsontext.Kind) {
	if r.fields = append(r.fields, field{name, value}); name == "id" && (kind == '"' || kind == '0') {
		r.id = value
	}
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
func (c *jsonlCutter) unquote(quoted jsontext.Value) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	c.unquoted, _ = jsontext.AppendUnquote(c.unquoted[:0], quoted)
	return string(c.unquoted)
}

func (c *jsonlCutter) plain(value jsontext.Value) string {
	if value.Kind() == '"' {
		return c.unquote(value)
	}
	compact := value.Clone()
	_ = compact.Compact() // the decoder has checked it
	return string(compact)
}

func (c *jsonlCutter) decodeText(r *record, value jsontext.Value) (err error) {
	text := ""
	switch value.Kind() {
	case '"':
		text = c.unquote(value)
	case '[':
		c.lists, err = c.decodeLists(value)
		r.tokenised = len(c.lists) > 0
	case 'n':
	default:
		err = fmt.Errorf("the field %q is neither a string nor a list of words", c.options.TextField)
	}
	c.document.reset(text, c.source)
	return err
}

var errBadList = errors.New("tokenised text is a list of words, or a list of such lists; none may be empty, and no word may hold a tab or a line end")

// decodeLists returns each sentence with a tab after every word.
func (c *jsonlCutter) decodeLists(value jsontext.Value) (lists []string, err error) {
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
			if list, _ = jsontext.AppendUnquote(list, quoted); len(list) == start || bytes.ContainsAny(list[start:], "\t\r\n") {
				return nil, errBadList
			}
			list = append(list, '\t')
		}
		if limit := c.options.Limits.SentenceWords; words > limit {
			return nil, pastLimit(conllu.ErrTooManyWords, limit)
		}
		if words == 0 || decoder.PeekKind() != ']' {
			return nil, errBadList
		}
		if lists, c.unquoted = append(lists, string(list)), list; nested {
			_, _ = decoder.ReadToken()
		}
	}
	return lists, nil
}
