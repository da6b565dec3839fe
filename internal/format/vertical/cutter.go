package vertical

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// mostColumns bounds how much a short line grows when it is filled up to the output's width.
const mostColumns = 256

// A cutter makes a unit of each sentence with the markup before it, and checks its lines.
type cutter struct {
	format.Buffer
	options  *format.Options
	idPrefix string

	// A document or paragraph is announced by its first sentence that can be parsed.
	document, paragraph opening
	openDocuments       int // how many of their tags have not been closed

	sentences           int
	inside              bool // <s> has been read and </s> has not
	sawClosed, unclosed bool // some sentence had its </s>; some had none
	skipping            bool // the rest of a sentence past a limit
}

// An opening is the tag of a structure that has had no sentence yet. The tag is empty if there is none.
type opening struct {
	tag  string
	line int
}

// see notes a tag of the opening's kind. Of nested structures, such as <text> in <doc>,
// the outer one counts.
func (o *opening) see(tag string, line int) {
	name, closes := strings.CutPrefix(nameOf(tag), "/")
	switch {
	case o.tag != "" && nameOf(o.tag) != name:
	case closes || isEmptyElement(tag):
		*o = opening{}
	default:
		*o = opening{tag, line}
	}
}

// NewCutter cuts a vertical file into sentences.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{Buffer: format.NewBuffer(r, in), options: o, idPrefix: in.SentenceIDPrefix()}
}

var (
	errNoSentenceTag = errors.New("words outside <s> and </s> are taken as one sentence, up to the next paragraph or blank line")
	errNoEndTag      = errors.New("a sentence has no </s>, and is taken to end at the next tag of a sentence, paragraph or document")
	errOpenDocument  = errors.New("the file ends inside a document, so it may have been cut off")
	errCutOff        = errors.New("the file ends inside <s>, so it looks truncated")
)

func (c *cutter) Next(u *format.Unit) error {
	u.Start(c.Input)
	u.Unparsed = c.skipping
	end, atEnd, err := c.scan(u)
	if err != nil {
		return err
	}
	// A file in which no sentence is ever closed may leave the last one open too.
	if atEnd && c.inside && (c.sawClosed || !c.unclosed) {
		c.fail(u, c.ErrorAt(max(end-1, 0), errCutOff))
		c.inside, c.openDocuments = false, 0
	}
	if atEnd && c.openDocuments > 0 {
		u.Warning, c.openDocuments = c.ErrorAt(max(end-1, 0), errOpenDocument), 0
	}
	if end == 0 && !c.skipping && u.Warning == nil && u.Fault == nil {
		return io.EOF
	}
	c.Take(u, end)
	if u.Line == 1 && format.LooksLikeCoNLLU(u.Input) {
		u.Warning = c.Input.ErrorAt(1, format.ErrLooksLikeCoNLLU)
	}
	c.skipping = u.Unfinished
	c.describe(u)
	return nil
}

// scan finds where the next unit ends, and whether the input ends there too.
func (c *cutter) scan(u *format.Unit) (end int, atEnd bool, err error) {
	limits := c.options.Limits
	for number, ended := c.Line, false; !ended && !u.Unfinished; number++ {
		next, why := c.LineEnd(end, end+limits.LineBytes+1)
		switch err := c.Failure(why); {
		case err != nil:
			return 0, false, err
		case why == format.AtLimit:
			return 0, false, c.ErrorAt(end, conllu.PastLimit(conllu.ErrLineTooLong, limits.LineBytes))
		case next == end:
			return end, true, nil
		}
		begun := u.Tokens > 0 || c.skipping
		kind, line := classify(format.Content(c.Text[end:next]))
		if begun && kind.bounds() {
			if c.inside {
				u.Warning, c.inside, c.unclosed = c.Input.ErrorAt(number, errNoEndTag), false, true
			}
			break
		}
		if cause := c.check(kind, line); cause != nil {
			c.fail(u, c.Input.ErrorAt(number, cause))
		}
		end, ended = next, c.follow(u, kind, line, number) && begun
		switch {
		case u.Tokens > limits.SentenceWords:
			c.fail(u, c.Input.ErrorAt(number, conllu.PastLimit(conllu.ErrTooManyWords, limits.SentenceWords)))
			u.Unfinished = true
		case end > limits.SentenceBytes && !ended:
			c.fail(u, c.Input.ErrorAt(number, conllu.PastLimit(conllu.ErrSentenceTooLong, limits.SentenceBytes)))
			u.Unfinished = true
		}
	}
	return end, false, nil
}

// follow takes account of a line, and reports whether it is one that ends a sentence.
func (c *cutter) follow(u *format.Unit, kind lineKind, line string, number int) (ends bool) {
	switch kind {
	case wordLine:
		u.Tokens++
		if !c.inside && u.Warning == nil {
			u.Warning = c.Input.ErrorAt(c.Line, errNoSentenceTag)
		}
	case sentenceTag:
		c.inside = !isEmptyElement(line)
	case sentenceEndTag:
		u.Warning, c.inside, c.sawClosed = nil, false, true
		return true
	case blankLine:
		if !c.inside {
			u.Warning = nil // blank lines are the other usual way to end sentences
		}
		return !c.inside
	case paragraphTag, paragraphEndTag:
		c.paragraph.see(line, number)
	case documentTag:
		c.document.see(line, number)
		if !isEmptyElement(line) {
			c.openDocuments++
		}
	case documentEndTag:
		c.document.see(line, number)
		c.paragraph, c.openDocuments = opening{}, max(c.openDocuments-1, 0)
	}
	return false
}

// fail keeps a sentence's first fault.
func (c *cutter) fail(u *format.Unit, fault error) {
	if !u.Unparsed {
		u.Fail(fault)
	}
}

func (c *cutter) check(kind lineKind, line string) error {
	switch {
	case !utf8.ValidString(line):
		return format.CheckEncoding(line)
	case strings.IndexByte(line, '\r') >= 0:
		return format.ErrOnlyCR
	case kind != wordLine:
		return nil
	case strings.TrimLeft(line, " ")[0] == '\t':
		return errors.New("the word, which comes first on its line, is missing")
	case c.options.To != format.Vertical:
		return nil
	}
	columns, output := strings.Count(line, "\t")+1, c.Input.Output
	if columns > mostColumns {
		return fmt.Errorf("%d columns, where a word may have at most %d", columns, mostColumns)
	}
	if output.Width == 0 {
		output.Width = columns
	}
	if columns > output.Width {
		return fmt.Errorf("%d columns where the output's first word has %d, so the new ones would not line up", columns, output.Width)
	}
	return nil
}

// describe says what a unit's sentence is called, and which structures it opens.
func (c *cutter) describe(u *format.Unit) {
	s := &source{width: c.Input.Output.Width}
	u.Source = s
	if u.Tokens == 0 {
		return
	}
	c.sentences++
	if u.Unparsed {
		return
	}
	u.SentenceID = c.idPrefix + "-" + strconv.Itoa(c.sentences)
	if c.document.tag != "" {
		u.Opens, u.ID, s.documentLine = conllu.DocumentLevel, attributeOf(c.document.tag, "id"), c.document.line
	}
	if c.paragraph.tag != "" {
		u.Opens, s.paragraphLine = u.Opens|conllu.ParagraphLevel, c.paragraph.line
	}
	c.document, c.paragraph = opening{}, opening{}
}
