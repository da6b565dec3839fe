package vertical

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A cutter makes a unit of each sentence with the markup before it.
type cutter struct {
	format.Buffer
	limits   conllu.Limits
	idPrefix string

	source    source
	sawWord   bool
	sentences int
	inside    bool // <s> has been read and </s> has not
	skipping  bool // the rest of a sentence past a limit
}

// NewCutter cuts a vertical file into sentences.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{Buffer: format.NewBuffer(r, in), limits: o.Limits, idPrefix: in.SentenceIDPrefix()}
}

var errNoSentenceTag = errors.New("words outside <s> and </s> are taken as one sentence, up to the next paragraph or blank line")

func (c *cutter) Next(u *format.Unit) error {
	u.Start(c.Input)
	u.Unparsed = c.skipping
	end, untagged := 0, false
	for ended := false; !ended; {
		next, why := c.LineEnd(end, end+c.limits.LineBytes+1)
		if err := c.Failure(why); err != nil {
			return err
		}
		if why == format.AtLimit {
			return c.ErrorAt(end, conllu.PastLimit(conllu.ErrLineTooLong, c.limits.LineBytes))
		}
		if next == end {
			break
		}
		begun := u.Tokens > 0 || c.skipping
		kind, line := classify(format.Content(c.Text[end:next]))
		if begun && (kind == sentenceTag || !c.inside && kind >= paragraphTag && kind <= closingTag) {
			break
		}
		end = next
		switch kind {
		case wordLine:
			u.Tokens, untagged = u.Tokens+1, !c.inside
			if !c.sawWord {
				c.sawWord, c.source.attributes = true, strings.Count(line, "\t")
			}
		case sentenceTag:
			c.inside = !strings.HasSuffix(line, "/>")
		case sentenceEndTag:
			ended, c.inside, untagged = begun, false, false
		case blankLine:
			ended, untagged = begun && !c.inside, false
		}
		switch {
		case u.Tokens > c.limits.SentenceWords:
			c.overflow(u, conllu.PastLimit(conllu.ErrTooManyWords, c.limits.SentenceWords), end)
		case end > c.limits.SentenceBytes && !ended:
			c.overflow(u, conllu.PastLimit(conllu.ErrSentenceTooLong, c.limits.SentenceBytes), end)
		}
		ended = ended || u.Unfinished
	}
	if end == 0 && !c.skipping {
		return io.EOF
	}
	c.Take(u, end)
	c.skipping, u.Source = u.Unfinished, c.source
	if u.Tokens > 0 {
		c.sentences++
	}
	u.SentenceID = c.idPrefix + "-" + strconv.Itoa(c.sentences)
	switch {
	case u.Line == 1 && format.LooksLikeCoNLLU(u.Input):
		u.Warning = c.Input.ErrorAt(1, format.ErrLooksLikeCoNLLU)
	case untagged:
		u.Warning = c.Input.ErrorAt(u.Line, errNoSentenceTag)
	}
	return nil
}

func (c *cutter) overflow(u *format.Unit, cause error, end int) {
	u.Unparsed, u.Unfinished = true, true
	if !c.skipping {
		u.Fault = c.ErrorAt(end-1, cause)
	}
}
