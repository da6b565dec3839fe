package format

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A paragraph is cut in pieces once it passes either of these. They decide ids, so
// they cannot change without changing the output.
const (
	pieceTokens = 6 << 10
	pieceBytes  = 48 << 10
)

// A textCutter cuts running text into paragraphs, or takes it a line at a time.
// White space goes with the text before it as far as the end of that paragraph or
// line, and the rest with the text after it.
type textCutter struct {
	buffer
	nesting
	options   *Options
	segmenter *segment.Segmenter
	inMemory  bool // all the input is in the buffer

	offset, number, piece int
	lineFeeds             int  // since the last token
	skipping              bool // the rest of a line that is too long
}

// reset starts on a text that is all in memory.
func (c *textCutter) reset(text string, s *source) {
	*c = textCutter{buffer: buffer{source: s, text: text, line: 1, err: io.EOF}, options: c.options, segmenter: c.segmenter, inMemory: true}
}

// CutText returns the units of running text that is in memory, which errors call name.
func CutText(text, name string, o *Options) (units []Unit) {
	c := &textCutter{options: o, segmenter: o.Tokeniser.NewSegmenter()}
	c.reset(text, &source{Input: Input{Name: name}})
	for u := (Unit{}); c.Next(&u) == nil; {
		units = append(units, u)
	}
	return units
}

func (c *textCutter) byLine() bool { return c.options.From == Lines || c.options.From == Tokens }

func (c *textCutter) Next(u *Unit) error {
	*u = Unit{source: c.source, offset: c.offset}
	err := c.cut(u)
	c.offset += utf8.RuneCountInString(u.text)
	return err
}

func (c *textCutter) spaceLimit() int {
	if c.inMemory {
		return len(c.text) + 1
	}
	return c.options.Limits.LineBytes
}

func (c *textCutter) cut(u *Unit) error {
	if c.skipping {
		return c.skip(u, 0)
	}
	// In JSONL even an empty line has its answer.
	everyLine := c.byLine() && c.options.To == JSONL
	first, why := c.visible(0, c.spaceLimit(), everyLine)
	if err := c.failure(why); err != nil {
		return err
	}
	switch {
	case why == atLimit && !everyLine:
		c.take(u, first)
		c.lineFeeds += c.line - u.line
		u.unparsed, u.fault = true, c.source.errorAt(u.line, pastLimit(longSpace{}, c.spaceLimit()))
		return nil
	case why == atEnd && (first == 0 || !everyLine):
		return c.finish(u)
	case c.byLine():
		return c.cutLine(u, first)
	}
	return c.cutParagraph(u, first)
}

// longSpace is ErrLineTooLong in other words.
type longSpace struct{}

func (longSpace) Error() string { return "a run of white space is longer than a line may be" }
func (longSpace) Unwrap() error { return conllu.ErrLineTooLong }

func (c *textCutter) skip(u *Unit, lineStart int) error {
	err := c.takeUnparsed(u, lineStart)
	c.skipping, c.lineFeeds = u.Unfinished, 1
	return err
}

func (c *textCutter) cutLine(u *Unit, first int) error {
	start := strings.LastIndexByte(c.text[:first], '\n') + 1
	limit := c.options.Limits.LineBytes
	end, why := c.lineEnd(start, start+limit+1)
	if err := c.failure(why); err != nil {
		return err
	}
	if why == atLimit {
		u.fault = c.source.errorAt(c.line+strings.Count(c.text[:start], "\n"), pastLimit(conllu.ErrLineTooLong, limit))
		return c.skip(u, start)
	}
	u.Tokens, _ = estimate(c.text[first:end], c.options.Limits.SentenceWords)
	c.emit(u, first, end, why == atEnd)
	return nil
}

func (c *textCutter) cutParagraph(u *Unit, first int) error {
	end, why := c.paragraphEnd(first, first+pieceBytes+segment.Lookahead)
	if err := c.failure(why); err != nil {
		return err
	}
	var reach int
	u.Tokens, reach = estimate(c.text[first:min(end, first+pieceBytes)], pieceTokens)
	if from := first + reach; from+segment.Lookahead <= end {
		end, why = c.segmenter.Cut(c.text[:end], from), atLimit
	}
	c.emit(u, first, end, why == atEnd)
	return nil
}

// paragraphEnd returns the place after the next blank line.
func (c *textCutter) paragraphEnd(from, limit int) (int, stop) {
	for {
		end, why := c.lineEnd(from, limit)
		if why == found {
			end, why = c.visible(end, limit, true)
		}
		if why != found {
			return end, why
		}
		if c.text[end] == '\n' {
			return end + 1, found
		}
		from = end
	}
}

// emit hands out the text up to end, whose first token starts at first.
func (c *textCutter) emit(u *Unit, first, end int, last bool) {
	// The white space that ends an input has no later token to go with.
	if !last && (c.inMemory || c.source.Stored) && (!c.byLine() || c.options.To != JSONL) {
		if further, why := c.visible(end, end+c.spaceLimit(), false); why == atEnd && c.err == io.EOF {
			end, last = further, true
		}
	}
	var opens levels
	switch {
	case c.number == 0:
		opens, u.warning = document|paragraph, c.misgiving(c.text[first:end])
	case c.lineFeeds+strings.Count(c.text[:first], "\n") > 1:
		opens = paragraph
	}
	if c.piece++; opens != 0 {
		c.number, c.piece = c.number+1, 1
	}
	c.take(u, end)
	u.number, u.piece = c.number, c.piece
	c.lineFeeds = strings.Count(u.text[len(strings.TrimRightFunc(u.text, segment.IsSpace)):], "\n")
	if c.enter(u, opens); last {
		c.leave(u)
	}
}

var (
	errLooksLikeCoNLLU = errors.New("this looks like CoNLL-U, which is read without --from")
	errLooksLikeJSONL  = errors.New("this looks like JSONL, which is read with --from jsonl")
	errLoneCR          = errors.New("lines seem to end in CR alone, which is read as a space; save the file with LF or CRLF line endings")

	conlluStart = regexp.MustCompile(`\A(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}\r?(\n|\z)|\A# (sent_id|newdoc id) = `)
)

// misgiving looks at the start of an input for signs that it is in another format.
func (c *textCutter) misgiving(start string) error {
	var cause error
	switch lines := strings.TrimRight(start, "\r\n"); {
	case c.inMemory:
		return nil
	case conlluStart.MatchString(start):
		cause = errLooksLikeCoNLLU
	case strings.HasPrefix(start, `{"`):
		cause = errLooksLikeJSONL
	case !strings.Contains(start, "\n") && (strings.Contains(lines, "\r\r") || c.byLine() && strings.Contains(lines, "\r")):
		cause = errLoneCR
	default:
		return nil
	}
	return c.source.errorAt(c.line, cause)
}

// The kinds of byte, for estimate. A letter starts a token unless one came before
// it, and a mark always does: punctuation, and any character of three bytes or more.
const (
	letter = 1 << iota
	mark
)

var byteKinds = func() (kinds [256]uint8) {
	for b := range kinds {
		switch {
		case b >= 0xe0:
			kinds[b] = mark
		case b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z':
			kinds[b] = letter
		case b > ' ':
			kinds[b] = mark
		}
	}
	return kinds
}()

// estimate counts tokens roughly, seldom too few, until there are about most of
// them. It also says how far it got.
func estimate(text string, most int) (tokens, reach int) {
	const stride = 256
	var before uint8
	for ; reach < len(text) && tokens < most; reach = min(reach+stride, len(text)) {
		for _, b := range []byte(text[reach:min(reach+stride, len(text))]) {
			kind := byteKinds[b]
			tokens += int(kind>>1 | kind&^before&letter)
			before = kind
		}
	}
	return tokens, reach
}
