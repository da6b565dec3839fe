package conll

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A parser checks one block and builds its sentence, without reading HEAD and DEPREL.
type parser struct {
	block   *block
	builder *conllu.Builder

	line          int // the current one, counted from the start of the input
	firstWordLine int
	lastLine      string // the last token line
	afterComment  bool
	hasEmptyNodes bool
	furthestRange int // the highest word that a range line has named

	// The multiword token whose words are being read, if rangeEnd is above 0.
	rangeForm, rangeMisc string
	rangeEnd             int
}

// parse returns nil for a block without words. An error is a *conllu.Error.
func (p *parser) parse() (*conllu.Sentence, error) {
	if p.block.fragment {
		return nil, p.whyTooLong()
	}
	if err := p.parseLines(); err != nil {
		return nil, p.block.errorAt(p.line, err)
	}
	if p.block.tokens == 0 {
		return nil, nil
	}
	if p.rangeEnd > 0 {
		p.endToken(p.rangeForm, p.rangeMisc)
	}
	s := p.builder.EndSentence()
	s.Comments = p.block.comments()
	s.ID = s.Comment("sent_id")
	if p.block.last && stopsShort(s) {
		return nil, p.block.errorAt(p.line, errTruncated)
	}
	return s, nil
}

// whyTooLong prefers a fault in the first token line to the limit: a file in
// another format may have no blank lines at all.
func (p *parser) whyTooLong() error {
	if p.block.overflow == nil {
		return nil
	}
	err := p.parseLines()
	lastWholeLine := p.block.line + strings.Count(p.block.text, "\n") - 1
	if err != nil && len(p.builder.Words()) == 0 && p.line < lastWholeLine {
		return p.block.errorAt(p.line, err)
	}
	return p.block.overflow
}

// parseLines stops at the faulty line.
func (p *parser) parseLines() error {
	valid, rest := utf8.ValidString(p.block.text), p.block.text
	var room [otherColumn + 1]int
	p.line = p.block.line - 1
	for raw := range strings.Lines(p.block.text) {
		p.line++
		rest = rest[len(raw):]
		text := format.Content(raw)
		isComment := p.block.layout.isComment(text)
		var err error
		switch {
		case !valid && !utf8.ValidString(text) && !strings.Contains(text, "\x00"):
			err = format.CheckEncoding(text)
		case isComment:
			err = checkComment(text)
		default:
			err = p.parseToken(text, rest, room[:0])
		}
		if err != nil {
			return err
		}
		p.afterComment = isComment
	}
	switch {
	case !valid:
		return format.CheckEncoding(p.block.text)
	case p.block.tokens > 0 && len(p.builder.Words()) == 0:
		return errors.New("the sentence has multiword tokens or empty nodes but no words")
	case p.block.tokens > 0 && !p.block.spaced && !p.block.fragment:
		return p.checkEnding()
	}
	return nil
}

func checkComment(text string) error {
	switch {
	case strings.HasPrefix(text, "#\x00"):
		return errNUL
	case strings.Contains(text, "\t") && strings.Contains(text, "\r"):
		return format.ErrOnlyCR
	}
	return nil
}

// parseToken takes a token line, the rest of the block after it, and room for its fields.
func (p *parser) parseToken(text, rest string, room []int) error {
	f, fits := p.block.layout.split(text, room)
	if !fits {
		return p.misshapen(text, rest)
	}
	p.lastLine = text[:len(f.text)]
	index := &p.block.layout.index
	// Slicing text, and not f.text, lets room stay on the stack.
	cell := func(c column) string { return text[f.start(index[c]):f.ends[index[c]]] }
	tag := func(c column) string {
		if index[c] < 0 || cell(c) == "_" {
			return ""
		}
		return cell(c)
	}
	id, words := cell(idColumn), len(p.builder.Words())
	first, afterFirst := cutNumber(id)
	switch kindOfID(id) {
	case badID:
		return badIDError(id)
	case emptyNodeLine:
		p.hasEmptyNodes = true
	case rangeLine:
		last, _ := cutNumber(afterFirst[1:])
		p.furthestRange = max(p.furthestRange, last)
		// A range that does not start at the next word is passed over.
		if p.rangeEnd == 0 && first == words+1 && last >= first {
			p.rangeForm, p.rangeMisc, p.rangeEnd = cell(formColumn), tag(miscColumn), last
		}
	case wordLine:
		if first != words+1 {
			return fmt.Errorf("ID %d where %d is due", first, words+1)
		}
		if first == 1 {
			p.firstWordLine = p.line
		}
		w := p.builder.AddWord(cell(formColumn))
		w.Lemma, w.UPOS, w.XPOS, w.Feats = tag(lemmaColumn), tag(uposColumn), tag(xposColumn), tag(featsColumn)
		w.Deps, w.Misc = tag(depsColumn), tag(miscColumn)
		switch p.rangeEnd {
		case 0:
			p.endToken(w.Form, w.Misc)
		case first:
			p.endToken(p.rangeForm, p.rangeMisc)
		}
	}
	return nil
}

// endToken makes a token of the words since the last one.
func (p *parser) endToken(form, misc string) {
	if p.rangeEnd > 0 && !p.builder.HasLooseWords() {
		return // the range came after the last word
	}
	after := " "
	if misc != "" {
		if value, _ := conllu.MiscValue(misc, "SpaceAfter"); value == "No" {
			after = ""
		}
	}
	p.builder.AddToken(form, after).Misc = misc
	p.rangeEnd = 0
}

// leadingComments returns the lines before the first token line, as they were read.
func (b *block) leadingComments() string {
	end := 0
	for raw := range strings.Lines(b.text) {
		if text := format.Content(raw); text == "" || !b.layout.isComment(text) {
			break
		}
		end += len(raw)
	}
	return b.text[:end]
}

// comments returns those before the first token line. Usually that needs no copy.
func (b *block) comments() conllu.Comments {
	lines := b.leadingComments()
	if isTidy(lines) {
		return conllu.Comments(lines)
	}
	var tidied strings.Builder
	for raw := range strings.Lines(lines) {
		tidied.WriteString(b.layout.withoutPadding(format.Content(raw)))
		tidied.WriteByte('\n')
	}
	return conllu.Comments(tidied.String())
}

// isTidy reports whether comments have nothing around them but a line feed after each.
func isTidy(comments string) bool {
	for raw := range strings.Lines(comments) {
		if raw[0] != '#' || raw[len(raw)-1] != '\n' || raw[len(raw)-2] < ' ' {
			return false
		}
	}
	return true
}

// wordLines yields the number and the fields of each word line of a block that has been parsed.
func (b *block) wordLines() iter.Seq2[int, fields] {
	return func(yield func(int, fields) bool) {
		number, f := b.line, fields{}
		for raw := range strings.Lines(b.text) {
			text := format.Content(raw)
			if !b.layout.isComment(text) && kindOfID(b.layout.id(text)) == wordLine {
				f, _ = b.layout.split(text, f.ends[:0])
				if !yield(number, f) {
					return
				}
			}
			number++
		}
	}
}

func (b *block) errorAt(line int, cause error) *conllu.Error {
	err := &conllu.Error{Name: b.name, Line: line, Err: cause}
	for raw := range strings.Lines(b.text) {
		text := format.Content(raw)
		if !strings.HasPrefix(text, "#") {
			continue
		}
		if id, found := conllu.CommentValue(text, "sent_id"); found {
			err.SentID, _, _ = strings.Cut(id, "\r") // where lines end in CR alone, the whole file follows
			break
		}
	}
	return err
}
