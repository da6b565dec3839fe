package format

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A verticalLine is a kind of line in a vertical file.
type verticalLine uint8

const (
	wordLine verticalLine = iota
	blankLine
	glueTag
	sentenceTag
	sentenceEndTag
	paragraphTag
	documentTag
	closingTag // of a paragraph or a document
	otherTag
)

// classify takes a line's content, and returns it without the space around a tag.
func classify(line string) (verticalLine, string) {
	if line != "" && line[0] > ' ' && line[0] != '<' {
		return wordLine, line
	}
	tag := strings.Trim(line, " \t")
	if tag == "" {
		return blankLine, ""
	}
	if len(tag) < len("<s>") || tag[0] != '<' || tag[len(tag)-1] != '>' || strings.Contains(tag, "\t") {
		return wordLine, line
	}
	switch name := tag[1 : 2+strings.IndexAny(tag[2:], " />")]; name {
	case "g":
		return glueTag, tag
	case "s", "sentence":
		return sentenceTag, tag
	case "/s", "/sentence":
		return sentenceEndTag, tag
	case "p", "paragraph":
		return paragraphTag, tag
	case "doc", "text":
		return documentTag, tag
	case "/p", "/paragraph", "/doc", "/text":
		return closingTag, tag
	default:
		if first := name[0]; 'a' <= first|0x20 && first|0x20 <= 'z' || strings.IndexByte("/?!_", first) >= 0 || first >= utf8.RuneSelf {
			return otherTag, tag
		}
	}
	return wordLine, line // such as <3>
}

// A verticalCutter makes a unit of each sentence with the markup before it.
type verticalCutter struct {
	buffer
	options    *Options
	attributes int // of the first word, or -1 before it
	number     int
	inside     bool // <s> has been read and </s> has not
	skipping   bool // the rest of a sentence past a limit
}

var errNoSentenceTag = errors.New("words outside <s> and </s> are taken as one sentence, up to the next paragraph or blank line")

func (c *verticalCutter) Next(u *Unit) error {
	*u = Unit{source: c.source, unparsed: c.skipping}
	limits, end, untagged := c.options.Limits, 0, false
	for ended := false; !ended; {
		next, why := c.lineEnd(end, end+limits.LineBytes+1)
		if err := c.failure(why); err != nil {
			return err
		}
		if why == atLimit {
			return c.source.errorAt(c.line+strings.Count(c.text[:end], "\n"), pastLimit(conllu.ErrLineTooLong, limits.LineBytes))
		}
		if next == end {
			break
		}
		begun := u.Tokens > 0 || c.skipping
		kind, line := classify(content(c.text[end:next]))
		if begun && (kind == sentenceTag || !c.inside && kind >= paragraphTag && kind <= closingTag) {
			break
		}
		switch end = next; kind {
		case wordLine:
			if u.Tokens, untagged = u.Tokens+1, !c.inside; c.attributes < 0 {
				c.attributes = strings.Count(line, "\t")
			}
		case sentenceTag:
			c.inside = !strings.HasSuffix(line, "/>")
		case sentenceEndTag:
			ended, c.inside, untagged = begun, false, false
		case blankLine:
			ended, untagged = begun && !c.inside, false
		}
		switch {
		case u.Tokens > limits.SentenceWords:
			c.overflow(u, pastLimit(conllu.ErrTooManyWords, limits.SentenceWords), end)
		case end > limits.SentenceBytes && !ended:
			c.overflow(u, pastLimit(conllu.ErrSentenceTooLong, limits.SentenceBytes), end)
		}
		ended = ended || u.Unfinished
	}
	if end == 0 && !c.skipping {
		return io.EOF
	}
	c.take(u, end)
	if c.skipping = u.Unfinished; u.Tokens > 0 {
		c.number++
	}
	u.number, u.attributes = c.number, c.attributes
	switch {
	case u.line == 1 && conlluStart.MatchString(u.text):
		u.warning = c.source.errorAt(1, errLooksLikeCoNLLU)
	case untagged:
		u.warning = c.source.errorAt(u.line, errNoSentenceTag)
	}
	return nil
}

func (c *verticalCutter) overflow(u *Unit, cause error, end int) {
	if u.unparsed, u.Unfinished = true, true; !c.skipping {
		u.fault = c.source.errorAt(c.line+strings.Count(c.text[:end-1], "\n"), cause)
	}
}

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`, "&apos;", "'")

func unescaped(text string) string {
	if strings.IndexByte(text, '&') < 0 {
		return text
	}
	return entities.Replace(text)
}

// checkVertical looks at a unit's lines before any is used.
func (c *Converter) checkVertical(p *passage) error {
	valid, number := utf8.ValidString(p.text), p.line
	for raw := range strings.Lines(p.text) {
		var cause error
		switch kind, line := classify(content(raw)); {
		case !valid && notUTF8(line) != nil:
			cause = notUTF8(line)
		case strings.IndexByte(line, '\r') >= 0:
			cause = errOnlyCR
		case kind != wordLine:
		case strings.TrimLeft(line, " ")[0] == '\t':
			cause = errors.New("the word, which comes first on its line, is missing")
		case c.options.To == Vertical && strings.Count(line, "\t") > p.attributes:
			cause = fmt.Errorf("%d columns where the file's first word has %d, so the new ones would not line up", strings.Count(line, "\t")+1, p.attributes+1)
		}
		if cause != nil {
			return p.source.errorAt(number, cause)
		}
		number++
	}
	return nil
}

func (c *Converter) readVertical(p *passage) error {
	if err := c.checkVertical(p); err != nil {
		return err
	}
	b := c.startSentence()
	var last *token
	markup, at := 0, 0 // where the lines since the last word start, and the current one
	for raw := range strings.Lines(p.text) {
		switch kind, line := classify(content(raw)); {
		case kind == glueTag && last != nil:
			last.after = ""
		case kind == wordLine:
			form, attributes, _ := strings.Cut(line, "\t")
			first := last == nil
			last = c.addToken(b, unescaped(strings.Trim(form, " ")), nil)
			if last.after, last.misc = " ", attributes; first {
				p.before = p.text[:at]
			} else {
				last.markup = p.text[markup:at]
			}
			markup = at + len(raw)
		}
		at += len(raw)
	}
	if p.after = p.text[markup:]; last == nil {
		p.before = p.text
	}
	layOut(c.tokens[b.token:])
	c.endSentence(b)
	return nil
}

// tagsIn yields the tags of some lines, but for those that the other formats have
// their own way to say.
func tagsIn(lines string, withGlue bool) iter.Seq2[verticalLine, string] {
	return func(yield func(verticalLine, string) bool) {
		for raw := range strings.Lines(lines) {
			kind, tag := classify(content(raw))
			if tag != "" && tag != "<s>" && kind != sentenceEndTag && (withGlue || kind != glueTag) && !yield(kind, tag) {
				return
			}
		}
	}
}

// opensAnything reports whether markup holds more than the ends of structures,
// which go without saying at the end of a file.
func opensAnything(markup string) bool {
	for _, tag := range tagsIn(markup, false) {
		if tag[1] != '/' {
			return true
		}
	}
	return false
}

var idAttribute = regexp.MustCompile(`\sid=(?:"([^"]*)"|'([^']*)')`)

// markupComments turns the markup before a sentence into comments of CoNLL-U.
func markupComments(markup string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var opened levels
		for kind, tag := range tagsIn(markup, true) {
			opening := ""
			switch {
			case kind == documentTag && opened&document == 0:
				opened, opening = opened|document, "# newdoc"
				if id := idAttribute.FindStringSubmatch(tag); id != nil {
					opening = string(appendCommentValue([]byte("# newdoc id = "), unescaped(id[1]+id[2])))
				}
			case kind == paragraphTag && opened&paragraph == 0:
				opened, opening = opened|paragraph, "# newpar"
			}
			if opening != "" && !yield(opening) || !yield(string(appendCommentValue([]byte("# markup = "), tag))) {
				return
			}
		}
	}
}

// appendVerticalMisc keeps a word's attributes, and the tags inside its sentence.
func appendVerticalMisc(dst []byte, p *passage, t *token, isLast bool) []byte {
	if t.misc != "" {
		column := 1
		for value := range strings.SplitSeq(t.misc, "\t") {
			column++
			dst = appendItem(appendInt(append(dst, "Column"...), column), "=", unescaped(value))
		}
	}
	if dst = appendTags(dst, "MarkupBefore=", t.markup); isLast {
		dst = appendTags(dst, "MarkupAfter=", p.after)
	}
	return dst
}

func appendTags(dst []byte, key, lines string) []byte {
	for _, tag := range tagsIn(lines, false) {
		dst, key = inMisc.append(append(dst, key...), tag), ""
	}
	if key == "" {
		dst = append(dst, '|')
	}
	return dst
}
