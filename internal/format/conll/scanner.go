// Package conll reads and writes CoNLL-U, and reads CoNLL-X and CoNLL-U Plus, without
// losing anything.
package conll

import (
	"cmp"
	"io"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A block is the unchecked text of one sentence, or of comments that stand alone. A
// sentence past a limit comes as several blocks, to keep memory bounded: parsing fails
// on the first, and the others are opaque text.
type block struct {
	text   string // the lines as they were read, without the blank one after them; short CoNLL-X is widened
	name   string // of the input
	line   int    // the number of the first line
	tokens int    // the number of token lines
	layout *layout
	// redeclares says that the output so far has other columns, so these must be named.
	redeclares bool

	overflow   error // why the block is past a limit
	fragment   bool  // the text is part of a sentence past a limit
	unfinished bool  // that sentence goes on in the next block
	joined     bool  // no blank line came between the sentence before and this one
	last       bool  // the input ends with it
	spaced     bool  // a blank line followed; for a fragment, the sentence ends here
}

// A scanner cuts text into blocks. It ends a sentence at a blank line or, where
// that is missing, before the comments and the first word of the next one.
type scanner struct {
	buffer format.Buffer // from the start of the current block
	limits conllu.Limits
	layout *layout
	taken  int // how much of the buffer is in the current block

	sawWord      bool // the current sentence has had a word line
	spilling     bool // the current sentence is past a limit
	midLine      bool // the last text consumed did not end its line
	joined       bool // the last sentence ended without a blank line
	skipped      int  // bytes of blank lines around the current block
	sawTokens    bool
	shortColumns int // the width of the input's token lines, if it is short CoNLL-X
}

func newScanner(r io.Reader, in *format.Input, limits conllu.Limits) *scanner {
	limits.LineBytes = cmp.Or(limits.LineBytes, conllu.DefaultLineBytes)
	limits.SentenceWords = cmp.Or(limits.SentenceWords, conllu.DefaultSentenceWords)
	limits.SentenceBytes = cmp.Or(limits.SentenceBytes, conllu.DefaultSentenceBytes)
	return &scanner{buffer: format.NewBuffer(r, in), limits: limits, layout: standardLayout}
}

// next returns the next block as soon as its end has been read, and io.EOF after the
// last. Any other error is a *conllu.Error that ends the input; a sentence that it
// interrupts is not returned.
func (s *scanner) next() (*block, error) {
	b := &block{name: s.buffer.Input.Name}
	if s.spilling {
		return b, s.scanFragment(b)
	}
	if err := s.scanBlock(b); err != nil || b.fragment {
		return b, err
	}
	if b.tokens > 0 && !s.sawTokens {
		s.sawTokens, s.shortColumns = true, shortColumns(b)
	}
	if s.shortColumns > 0 && b.layout == standardLayout {
		b.text = widen(b.text, s.shortColumns)
	}
	// A sentence must not keep alive the far larger run of blank lines around it.
	if s.skipped > len(b.text) {
		b.text = strings.Clone(b.text)
	}
	return b, nil
}

// peek returns the next line with its ending, or "" at the end of the input. Of a line
// past the limit it returns only a piece. A line cut short by a read error is never returned.
func (s *scanner) peek() (raw string, overlong bool, err error) {
	end, why := s.buffer.LineEnd(s.taken, s.taken+s.limits.LineBytes+1)
	return s.buffer.Text[s.taken:end], why == format.AtLimit, s.buffer.Failure(why)
}

func (s *scanner) scanBlock(b *block) error {
	b.joined = s.joined
	s.sawWord, s.joined, s.skipped = false, false, 0
	// Comments after a word belong to the next sentence if its first word follows.
	const none = -1
	commentsAt := none
	finishBeforeComments := func() {
		if commentsAt != none {
			s.taken = commentsAt
		}
		s.finish(b)
	}
	for {
		if s.sawWord && commentsAt == none && s.layout.index[idColumn] == 0 {
			s.skipLaterWords(b)
		}
		raw, overlong, err := s.peek()
		line := format.Content(raw)
		switch {
		case err != nil:
			return err
		case raw == "" && s.taken == 0:
			return io.EOF
		case raw == "":
			b.last = true
			s.finish(b)
			return nil
		case overlong:
			b.overflow = s.pastLimit(conllu.ErrLineTooLong, s.limits.LineBytes)
		case isBlank(line):
			b.spaced = s.taken > 0
			s.finish(b)
			s.skipped += len(s.buffer.Skip(len(raw)))
			if b.spaced {
				return nil
			}
			continue
		case s.layout.isComment(line):
			if commentsAt == none && s.sawWord {
				commentsAt = s.taken
			}
			declaration, declares := conllu.CommentValue(line, "global.columns")
			if declares && b.tokens > 0 {
				finishBeforeComments()
				return nil
			}
			if declares {
				s.layout, err = newLayout(declaration)
			}
			if err != nil {
				return s.buffer.ErrorAt(s.taken, err)
			}
		case s.startsNextSentence(line):
			s.joined = true
			finishBeforeComments()
			return nil
		default:
			commentsAt = none
			b.tokens++
			if b.tokens > s.limits.SentenceWords {
				b.overflow = s.pastLimit(conllu.ErrTooManyWords, s.limits.SentenceWords)
			}
		}
		if b.overflow == nil && s.taken+len(raw) > s.limits.SentenceBytes {
			b.overflow = s.pastLimit(conllu.ErrSentenceTooLong, s.limits.SentenceBytes)
		}
		s.consume(raw)
		if b.overflow != nil {
			s.spilling, b.fragment, b.unfinished = true, true, true
			s.finish(b)
			return nil
		}
	}
}

// skipLaterWords is a fast path through lines that have been read already, are within
// the limits, and start with a number above 1, which most lines do.
func (s *scanner) skipLaterWords(b *block) {
	text, at := s.buffer.Text, s.taken
	text = text[:max(at, min(len(text), s.limits.SentenceBytes, at+min(s.limits.LineBytes, len(text))))]
	for ; b.tokens < s.limits.SentenceWords && at+1 < len(text); b.tokens++ {
		if first := text[at]; first < '1' || first > '9' || first == '1' && !isDigit(text[at+1]) {
			break
		}
		length := strings.IndexByte(text[at:], '\n')
		if length < 0 {
			break
		}
		at += length + 1
	}
	s.taken = at
}

// startsNextSentence looks at a token line, and notes whether it is a word.
func (s *scanner) startsNextSentence(line string) bool {
	id := s.layout.id(line)
	if s.sawWord {
		return opensSentence(id)
	}
	s.sawWord = kindOfID(id) == wordLine
	return false
}

// scanFragment takes one line, or piece of a line, of a sentence past a limit, and at
// the sentence's end makes a block that closes it.
func (s *scanner) scanFragment(b *block) error {
	b.fragment = true
	raw, _, err := s.peek()
	if err != nil {
		return err
	}
	if raw != "" && (s.midLine || !s.endsSentence(format.Content(raw))) {
		s.consume(raw)
		s.finish(b)
		b.unfinished = true
		return nil
	}
	if s.midLine {
		b.text = "\n"
	}
	s.spilling, b.spaced, b.line = false, true, s.buffer.Line
	return nil
}

func (s *scanner) endsSentence(line string) bool {
	switch {
	case isBlank(line):
		return true
	case s.layout.isComment(line):
		return s.sawWord
	}
	return s.startsNextSentence(line)
}

func (s *scanner) consume(raw string) {
	s.taken += len(raw)
	s.midLine = !strings.HasSuffix(raw, "\n")
}

// finish gives b the text that has been consumed.
func (s *scanner) finish(b *block) {
	b.line, b.layout = s.buffer.Line, s.layout
	b.text, s.taken = s.buffer.Skip(s.taken), 0
}

func (s *scanner) pastLimit(cause error, limit int) error {
	return s.buffer.ErrorAt(s.taken, conllu.PastLimit(cause, limit))
}
