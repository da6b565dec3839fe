package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
)

// A field that is only copied may repeat a key; the text's own field may not.
var allowRepeats = jsontext.AllowDuplicateNames(true)

// A decoder turns lines into records, in memory that it reuses.
type decoder struct {
	options  *format.Options
	json     jsontext.Decoder
	input    strings.Reader
	unquoted []byte
}

var errNotObject = errors.New("not a JSON object; JSONL has one on each line, as `jq -c '.[]'` makes of an array")

// eachMember visits the members of the object on a line. Each field has its Name and its
// JSON, and the value is valid during the visit.
func (d *decoder) eachMember(line string, visit func(conllu.Field, jsontext.Value) error) error {
	d.input.Reset(line)
	d.json.Reset(&d.input, allowRepeats)
	if start, err := d.json.ReadToken(); err != nil || start.Kind() != '{' {
		return errNotObject
	}
	for d.json.PeekKind() != '}' {
		quoted, err := d.json.ReadValue()
		if err != nil {
			return badJSON(err, line)
		}
		start, name := int(d.json.InputOffset())-len(quoted), d.unquote(quoted)
		value, err := d.json.ReadValue()
		if err != nil {
			return badJSON(err, line)
		}
		if err := visit(conllu.Field{Name: name, JSON: line[start:d.json.InputOffset()]}, value); err != nil {
			return err
		}
	}
	_, _ = d.json.ReadToken() // the brace that was peeked at
	switch _, err := d.json.ReadToken(); {
	case err == io.EOF:
		return nil
	case strings.Contains(line, "}\r"):
		return format.ErrOnlyCR
	}
	return errors.New("bad JSON: something follows the object on its line")
}

// decode fills a record from its line.
func (d *decoder) decode(r *text.Record, line string) error {
	if !utf8.ValidString(line) {
		return format.CheckEncoding(line)
	}
	err := d.decodeMembers(r, line)
	if err == nil {
		return nil
	}
	// Half of a surrogate pair is the commonest fault, where a crawler cut an emoji in two.
	if mended := withoutLoneSurrogates(line); mended != line {
		*r = text.Record{Input: r.Input, Line: r.Line}
		return d.decodeMembers(r, mended)
	}
	return err
}

// escapes matches an escaped backslash, a surrogate pair, or half of a pair.
var escapes = regexp.MustCompile(`(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\ud[89a-f][0-9a-f]{2}`)

func withoutLoneSurrogates(line string) string {
	const replacement = `\ufffd`
	return escapes.ReplaceAllStringFunc(line, func(escape string) string {
		if len(escape) == len(replacement) {
			return replacement
		}
		return escape
	})
}

func (d *decoder) decodeMembers(r *text.Record, line string) error {
	path := d.options.TextField
	var nested jsontext.Value
	hasText := false
	err := d.eachMember(line, func(f conllu.Field, value jsontext.Value) error {
		f.IsText = f.Name == path
		switch {
		case f.IsText && hasText:
			return fmt.Errorf("the record has a duplicate field %q, so its text is in doubt", path)
		case f.IsText:
			hasText, r.Fields = true, append(r.Fields, f)
			return d.decodeText(r, value)
		case f.Name == format.SentencesField && isAnalysis(value):
			return nil
		}
		if rest, within := strings.CutPrefix(path, f.Name+"."); within {
			nested = lookUp(value.Clone(), rest)
		}
		f.Value = d.plain(value)
		if isID(f, value) {
			r.ID = f.Value
		}
		r.Fields = append(r.Fields, f)
		return nil
	})
	switch {
	case err != nil || hasText:
		return err
	case nested != nil:
		return d.decodeText(r, nested)
	}
	return fmt.Errorf("the record has no field %q; name the one with the text with --text-field", path)
}

func isID(f conllu.Field, value jsontext.Value) bool {
	return f.Name == format.IDField && (value.Kind() == '"' || value.Kind() == '0')
}

// lookUp follows a path of names and indices, with dots between them. It returns nil if
// the path leads nowhere.
func lookUp(value jsontext.Value, path string) jsontext.Value {
	for step := range strings.SplitSeq(path, ".") {
		var members map[string]jsontext.Value
		var elements []jsontext.Value
		switch index, err := strconv.Atoi(step); {
		case json.Unmarshal(value, &members, allowRepeats) == nil:
			value = members[step]
		case err == nil && json.Unmarshal(value, &elements, allowRepeats) == nil && index >= 0 && index < len(elements):
			value = elements[index]
		default:
			return nil
		}
	}
	return value
}

// isAnalysis reports whether a field `sentences` is what an earlier run wrote, or is empty.
func isAnalysis(value jsontext.Value) bool {
	if value.Kind() == 'n' {
		return true
	}
	var sentences []struct {
		Words     []struct{} `json:"words"`
		Multiword []struct{} `json:"multiword_tokens"`
	}
	if json.Unmarshal(value, &sentences, allowRepeats) != nil {
		return false
	}
	return len(sentences) == 0 || sentences[0].Words != nil && sentences[0].Multiword != nil
}

// notNumbers are what Python writes for the floats that JSON lacks. Each is replaced by
// as many bytes.
var notNumbers = strings.NewReplacer("NaN", "111", "Infinity", "11111111")

// findID looks for the id of a line that could not be decoded.
func (d *decoder) findID(line string) (id conllu.Field, found bool) {
	line = withoutLoneSurrogates(strings.ToValidUTF8(line, "\ufffd"))
	_ = d.eachMember(notNumbers.Replace(line), func(f conllu.Field, value jsontext.Value) error {
		end := int(d.json.InputOffset())
		f.JSON = line[end-len(f.JSON) : end]
		// A number at the very end of the line may have been cut short.
		if isID(f, value) && end < len(line) && jsontext.Value("{"+f.JSON+"}").IsValid() {
			id, found = f, true
		}
		return nil
	}) // the caller knows that the line is bad
	return id, found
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

// unquote takes a string that has been checked.
func (d *decoder) unquote(quoted jsontext.Value) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	d.unquoted, _ = jsontext.AppendUnquote(d.unquoted[:0], quoted)
	return string(d.unquoted)
}

// plain returns a string's contents, and any other value as compact JSON.
func (d *decoder) plain(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		return d.unquote(value)
	case '{', '[':
		value = value.Clone()
		_ = value.Compact() // it has been checked
	}
	return string(value)
}

func (d *decoder) decodeText(r *text.Record, value jsontext.Value) (err error) {
	switch value.Kind() {
	case '"':
		r.Text = d.unquote(value)
	case '[':
		r.Sentences, err = d.decodeLists(value)
	case 'n':
	default:
		err = fmt.Errorf("the field %q is neither a string nor a list of words", d.options.TextField)
	}
	return err
}

var errBadList = errors.New("tokenised text is a list of words, or a list of such lists; no list or word may be empty")

func (d *decoder) decodeLists(value jsontext.Value) (sentences [][]string, err error) {
	if json.Unmarshal(value, &sentences) != nil {
		sentences = make([][]string, 1)
		if json.Unmarshal(value, &sentences[0]) != nil {
			return nil, errBadList
		}
	}
	for _, words := range sentences {
		if limit := d.options.Limits.SentenceWords; len(words) > limit {
			return nil, conllu.PastLimit(conllu.ErrTooManyWords, limit)
		}
		if len(words) == 0 || slices.Contains(words, "") {
			return nil, errBadList
		}
	}
	return sentences, nil
}
