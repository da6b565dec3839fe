package format

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// readText tokenises a unit of raw text.
func (c *Converter) readText(p *passage) error {
	p.mended = p.text
	valid := utf8.ValidString(p.text)
	if !valid {
		p.mended = string([]rune(p.text)) // one U+FFFD for each bad byte
	}
	if err := c.segment(p); err != nil {
		return err
	}
	if !valid {
		c.noteBadBytes(p)
	}
	if len(c.segments) == 0 {
		return nil
	}
	text := p.mended
	p.before = text[:c.segments[0].Start]
	at := p.offset + utf8.RuneCountInString(p.before)
	ascii, raw := utf8.RuneCountInString(text) == len(text), p.text[len(p.before):]
	b := c.startSentence()
	for i, s := range c.segments {
		next := len(text)
		if i+1 < len(c.segments) {
			next = c.segments[i+1].Start
		}
		form, after := text[s.Start:s.End], text[s.End:next]
		t := c.addToken(b, form, s.Words)
		t.raw, t.after, t.from, t.to = form, after, at, at+len(form)
		gap := len(after)
		if !ascii {
			t.to, gap = at+utf8.RuneCountInString(form), utf8.RuneCountInString(after)
			c.plainSpaces(b, t)
		}
		if !valid {
			t.raw = firstRunes(raw, t.to-t.from)
			raw = raw[len(t.raw)+len(after):]
		}
		if at = t.to + gap; s.EndsSentence {
			b = c.endSentence(b)
		}
	}
	return nil
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

var oddSpaces = strings.NewReplacer("\u00a0", " ", "\u2009", " ", "\u202f", " ")

// plainSpaces leaves U+0020 as the only space in the forms of the last token.
func (c *Converter) plainSpaces(b builder, t *token) {
	if strings.IndexByte(t.form, 0xc2) < 0 && strings.IndexByte(t.form, 0xe2) < 0 || !strings.ContainsAny(t.form, "\u00a0\u2009\u202f") {
		return
	}
	t.form = oddSpaces.Replace(t.form)
	for i := b.word + t.first; i < len(c.words); i++ {
		c.words[i].Form = oddSpaces.Replace(c.words[i].Form)
	}
}

// ForcedBreak returns the most words that a sentence of running text can have.
func ForcedBreak(sentenceWords int) int { return min(sentenceWords, 300) }

// segment fills c.segments.
func (c *Converter) segment(p *passage) error {
	c.segments = emptied(c.segments)
	limit := c.options.Limits.SentenceWords
	switch {
	case p.record != nil && p.record.tokenised:
		c.splitGiven(p)
	case c.options.From == Lines && !c.segmentLine(p.mended, segment.Line),
		c.options.From == Tokens && !c.segmentLine(p.mended, segment.Spaced):
		return p.source.errorAt(p.firstLine(), pastLimit(conllu.ErrTooManyWords, limit))
	case c.options.From == Text || c.options.From == JSONL:
		c.segments = c.segmenter.Append(c.segments, p.mended, segment.Running, ForcedBreak(limit))
	}
	return nil
}

// firstLine returns the number of the line that the unit's first token is on.
func (u *Unit) firstLine() int {
	visible := strings.TrimLeftFunc(u.text, segment.IsSpace)
	if visible == "" {
		return u.line
	}
	return u.line + strings.Count(u.text[:len(u.text)-len(visible)], "\n")
}

// segmentLine reports whether the line is within the limit. It takes a long one in
// pieces, so that memory is bounded by that limit and not by the line's length.
func (c *Converter) segmentLine(line string, mode segment.Mode) bool {
	const piece = 16 << 10
	words := 0
	for start, end := 0, 0; start < len(line); start = end {
		if end = len(line); end-start > piece+segment.Lookahead {
			if space := strings.IndexAny(line[start+piece:][:segment.Lookahead], " \t"); space >= 0 {
				end = start + piece + space
			} else {
				end = c.segmenter.Cut(line, start+piece)
			}
		}
		first := len(c.segments)
		c.segments = c.segmenter.Append(c.segments, line[start:end], mode, 0)
		for i := first; i < len(c.segments); i++ {
			s := &c.segments[i]
			s.Start, s.End, s.EndsSentence = start+s.Start, start+s.End, false
			words += max(len(s.Words), 1)
		}
		if words > c.options.Limits.SentenceWords {
			return false
		}
	}
	if words > 0 {
		c.segments[len(c.segments)-1].EndsSentence = true
	}
	return true
}

// splitGiven takes a sentence that came as a list of words, and puts spaces in
// place of the tabs that end them.
func (c *Converter) splitGiven(p *passage) {
	start := 0
	for word := range strings.SplitSeq(strings.TrimSuffix(p.text, "\t"), "\t") {
		c.segments = append(c.segments, segment.Token{Start: start, End: start + len(word)})
		start += len(word) + 1
	}
	c.segments[len(c.segments)-1].EndsSentence = true
	p.mended = strings.ReplaceAll(p.text, "\t", " ")
}

var (
	errNotUTF8   = errors.New("not UTF-8; convert the file, for example with `iconv -f latin1 -t utf8`")
	errSurrogate = errors.New("half of a UTF-16 surrogate pair, which is no character and not UTF-8")
)

// notUTF8 returns why a line is not UTF-8, or nil if it is.
func notUTF8(line string) error {
	for i, r := range line {
		switch rest := line[i:]; {
		case r != utf8.RuneError || strings.HasPrefix(rest, "\ufffd"):
		case rest >= "\xed\xa0\x80" && rest < "\xed\xc0":
			return errSurrogate
		default:
			return errNotUTF8
		}
	}
	return nil
}

// noteBadBytes notes a fault for each line that has any.
func (c *Converter) noteBadBytes(p *passage) {
	number := p.line
	for line := range strings.Lines(p.text) {
		if cause := notUTF8(line); cause != nil && c.batch.Fatal == nil {
			c.note(p.source.errorAt(number, cause))
		}
		number++
	}
}
