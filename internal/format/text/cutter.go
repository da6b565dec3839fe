// Package text reads raw text: running text, or a sentence on each line. It finds
// paragraphs and lines, and leaves their tokens to the store's Tokenise.
package text

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A paragraph is cut in pieces once it passes either of these. They decide ids, so
// they cannot change without changing the output.
const (
	pieceTokens = 6 << 10
	pieceBytes  = 48 << 10
)

// A cutter cuts running text into paragraphs, or takes it a line at a time. White space
// goes with the text before it as far as the end of that paragraph or line, and the
// rest with the text after it.
type cutter struct {
	format.Buffer
	nesting  format.Nesting
	options  *format.Options
	division conllu.Division
	idPrefix string // of its sentences
	inMemory bool   // all the input is in the buffer

	offset           int  // of the next unit, in code points
	paragraph, piece int  // the last unit's numbers, counted from 1
	lineEnds         int  // since the last token
	skipping         bool // the rest of a line that is too long
}

// NewCutter cuts the format Text, Lines or Tokens.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	c := &cutter{Buffer: format.NewBuffer(r, in), options: o, idPrefix: in.SentenceIDPrefix()}
	switch o.From {
	case format.Lines:
		c.division = conllu.OneSentence
	case format.Tokens:
		c.division = conllu.SpacedTokens
	}
	return c
}

// CutterOf cuts running text that is in memory.
func CutterOf(text string, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{Buffer: format.BufferOf(text, in), options: o, idPrefix: in.SentenceIDPrefix(), inMemory: true}
}

func (c *cutter) byLine() bool { return c.division != conllu.RunningText }

// answersEveryLine reports whether even a blank line is a unit, as it is for JSONL.
func (c *cutter) answersEveryLine() bool { return c.byLine() && c.options.To == format.JSONL }

func (c *cutter) Next(u *format.Unit) error {
	if c.offset == 0 {
		c.findNewlines()
	}
	u.Start(c.Input)
	u.ID, u.Offset, u.Division, u.Newlines = c.Input.ID, c.offset, c.division, c.Newlines
	err := c.cut(u)
	c.offset += utf8.RuneCountInString(u.Input)
	return err
}

// findNewlines lets a CR alone end lines if the start of the input has no line feed.
func (c *cutter) findNewlines() {
	end, why := c.LineEnd(0, pieceBytes)
	if why != format.Found && strings.Contains(c.Text[:end], "\r") {
		c.Newlines = conllu.AnyNewline
	}
}

func (c *cutter) spaceLimit() int {
	if c.inMemory {
		return len(c.Text) + 1
	}
	return c.options.Limits.LineBytes
}

func (c *cutter) cut(u *format.Unit) error {
	if c.skipping {
		return c.skip(u, 0)
	}
	everyLine := c.answersEveryLine()
	first, why := c.Visible(0, c.spaceLimit(), everyLine)
	if err := c.Failure(why); err != nil {
		return err
	}
	switch {
	case why == format.AtLimit && !everyLine:
		u.Fail(c.ErrorAt(0, conllu.PastLimit(longSpace{}, c.spaceLimit())))
		c.Take(u, first)
		c.lineEnds += c.Line - u.Line
		return nil
	case why == format.AtEnd && (first == 0 || !everyLine):
		return c.nesting.Finish(u)
	case c.byLine():
		return c.cutLine(u, first)
	}
	return c.cutParagraph(u, first)
}

// longSpace is ErrLineTooLong in other words.
type longSpace struct{}

func (longSpace) Error() string { return "a run of white space is longer than a line may be" }
func (longSpace) Unwrap() error { return conllu.ErrLineTooLong }

func (c *cutter) skip(u *format.Unit, lineStart int) error {
	err := c.TakeUnparsed(u, lineStart)
	c.skipping, c.lineEnds = u.Unfinished, 1
	return err
}

func (c *cutter) cutLine(u *format.Unit, first int) error {
	start := c.Newlines.LastIndex(c.Text[:first]) + 1
	limit := c.options.Limits.LineBytes
	end, why := c.LineEnd(start, start+limit+1)
	if err := c.Failure(why); err != nil {
		return err
	}
	if why == format.AtLimit {
		u.Fault = c.ErrorAt(start, conllu.PastLimit(conllu.ErrLineTooLong, limit))
		return c.skip(u, start)
	}
	u.Tokens, _ = estimate(c.Text[first:end], c.options.Limits.SentenceWords)
	u.SentenceID = c.idPrefix + "-" + strconv.Itoa(c.Line+c.Newlines.Count(c.Text[:start]))
	c.emit(u, first, end, why == format.AtEnd)
	return nil
}

func (c *cutter) cutParagraph(u *format.Unit, first int) error {
	end, why := c.paragraphEnd(first, first+pieceBytes+format.CutLookahead)
	if err := c.Failure(why); err != nil {
		return err
	}
	var reach int
	u.Tokens, reach = estimate(c.Text[first:min(end, first+pieceBytes)], pieceTokens)
	if from := first + reach; from+format.CutLookahead <= end {
		end, why = c.options.Cut(c.Text[:end], from), format.AtLimit
	}
	c.emit(u, first, end, why == format.AtEnd)
	u.SentenceID = pieceID(c.idPrefix, c.paragraph, c.piece)
	return nil
}

// pieceID returns what the ids of a piece's sentences start with. Within a format all
// ids have the same number of parts, so no input's name can make two alike.
func pieceID(prefix string, paragraph, piece int) string {
	if piece == 1 {
		return prefix + "-" + strconv.Itoa(paragraph)
	}
	return prefix + "-" + strconv.Itoa(paragraph) + "." + strconv.Itoa(piece)
}

// paragraphEnd returns the place after the next blank line.
func (c *cutter) paragraphEnd(from, limit int) (int, format.Stop) {
	for {
		end, why := c.LineEnd(from, limit)
		if why == format.Found {
			end, why = c.Visible(end, limit, true)
		}
		if why != format.Found {
			return end, why
		}
		if c.EndsLine(end) {
			return end + 1, format.Found
		}
		from = end
	}
}

// emit hands out the text up to end, whose first token starts at first.
func (c *cutter) emit(u *format.Unit, first, end int, last bool) {
	// The white space that ends an input has no later token to go with.
	if !last && (c.inMemory || c.Input.Stored) && !c.answersEveryLine() {
		if further, why := c.Visible(end, end+c.spaceLimit(), false); why == format.AtEnd && c.Failure(why) == nil {
			end, last = further, true
		}
	}
	var opens conllu.Levels
	switch {
	case c.paragraph == 0:
		opens, u.Warning = conllu.DocumentLevel|conllu.ParagraphLevel, c.otherFormat(c.Text[first:end])
	case c.lineEnds+c.Newlines.Count(c.Text[:first]) > 1:
		opens = conllu.ParagraphLevel
	}
	c.piece++
	if opens != 0 {
		c.paragraph, c.piece = c.paragraph+1, 1
	}
	c.Take(u, end)
	u.Text, u.Source = u.Input, rawText{}
	c.lineEnds = c.Newlines.Count(u.Text[len(strings.TrimRightFunc(u.Text, conllu.IsSpace)):])
	c.nesting.Enter(u, opens)
	if last {
		c.nesting.Leave(u)
	}
}

var errLooksLikeJSONL = errors.New("this looks like JSONL, which is read with --from jsonl")

// otherFormat looks at the start of an input for signs that it is not raw text.
func (c *cutter) otherFormat(start string) error {
	var cause error
	switch {
	case c.inMemory:
		return nil
	case format.LooksLikeCoNLLU(start):
		cause = format.ErrLooksLikeCoNLLU
	case strings.HasPrefix(start, `{"`):
		cause = errLooksLikeJSONL
	default:
		return nil
	}
	return c.ErrorAt(0, cause)
}
