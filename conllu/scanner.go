package conllu

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Limits bound the memory that one sentence can claim. Zero means the default.
type Limits struct {
	LineBytes     int
	SentenceWords int // token lines of every kind count
	SentenceBytes int
}

// The default limits.
const (
	DefaultLineBytes     = 4 << 20
	DefaultSentenceWords = 10_000
	DefaultSentenceBytes = 32 << 20
)

// A Block is the unchecked text of one sentence, or of comments that stand
// alone. A sentence past a limit comes as several blocks, to keep memory
// bounded: Parse fails on the first and treats the others as opaque text.
type Block struct {
	Text   string // the lines as they were read, without the blank one after them; short CoNLL-X is widened
	Line   int    // the number of the first line
	Tokens int    // the number of token lines
	// Joined says that no blank line came between the sentence before and this one.
	Joined bool
	// Unfinished says that the sentence is past a limit and goes on in the next block.
	Unfinished bool

	name     string
	layout   *layout
	overflow error // why the block is past a limit
	fragment bool  // Text is part of a sentence past a limit
	spaced   bool  // a blank line followed; for a fragment, the sentence ends here
}

// A Scanner cuts text into blocks. It ends a sentence at a blank line or, where
// that is missing, before the comments and the first word of the next one.
type Scanner struct {
	name   string
	limits Limits
	lines  lineBuffer
	line   int
	layout *layout

	sawWord      bool // the current sentence has had a word line
	spilling     bool // the current sentence is past a limit
	midLine      bool // the last text consumed did not end its line
	joined       bool // the last sentence ended without a blank line
	skipped      int  // bytes of blank lines around the current block
	sawTokens    bool
	shortColumns int // the width of the input's token lines, if it is short CoNLL-X
}

// NewScanner scans r, which errors will call name.
func NewScanner(r io.Reader, name string, limits Limits) *Scanner {
	limits.LineBytes = cmp.Or(limits.LineBytes, DefaultLineBytes)
	limits.SentenceWords = cmp.Or(limits.SentenceWords, DefaultSentenceWords)
	limits.SentenceBytes = cmp.Or(limits.SentenceBytes, DefaultSentenceBytes)
	return &Scanner{
		name: name, limits: limits, line: 1, layout: standardLayout,
		lines: lineBuffer{r: r, maxLine: limits.LineBytes},
	}
}

// Next returns the next block as soon as its end has been read, and io.EOF
// after the last. Any other error is an *Error that ends the input; a sentence
// that it interrupts is not returned.
func (s *Scanner) Next() (Block, error) {
	if s.spilling {
		return s.nextFragment()
	}
	block, err := s.nextBlock()
	if err != nil || block.fragment {
		return block, err
	}
	if block.Tokens > 0 && !s.sawTokens {
		s.sawTokens, s.shortColumns = true, shortColumns(&block)
	}
	if s.shortColumns > 0 && block.layout == standardLayout {
		block.Text = widen(block.Text, s.shortColumns)
	}
	// A sentence must not keep alive the far larger run of blank lines around it.
	if s.skipped > len(block.Text) {
		block.Text = strings.Clone(block.Text)
	}
	return block, nil
}

func (s *Scanner) nextBlock() (Block, error) {
	block := Block{Line: s.line, Joined: s.joined, name: s.name}
	s.sawWord, s.joined, s.skipped = false, false, 0
	// Comments after a word belong to the next sentence if its first word follows.
	commentsAt, commentsLine := -1, 0
	for {
		if s.sawWord && commentsAt < 0 && s.layout.index[idColumn] == 0 {
			s.skipLaterWords(&block)
		}
		raw, err := s.lines.peek()
		if err == io.EOF && s.lines.taken > 0 {
			return s.finish(block), nil
		}
		if err != nil {
			return Block{}, s.failure(err)
		}
		line := content(raw)
		overlong := len(raw) > s.limits.LineBytes && raw[len(raw)-1] != '\n'
		switch {
		case overlong:
			block.overflow = s.pastLimit(ErrLineTooLong, s.limits.LineBytes)
		case isBlank(line):
			block.spaced = s.lines.taken > 0
			block = s.finish(block)
			s.consume(raw)
			s.skipped += len(s.lines.cut())
			if block.spaced {
				return block, nil
			}
			block.Line = s.line
			continue
		case s.layout.isComment(line):
			if commentsAt < 0 && s.sawWord {
				commentsAt, commentsLine = s.lines.taken, s.line
			}
			if declaration, ok := commentValue(line, "global.columns"); ok {
				if block.Tokens > 0 {
					return s.finishBefore(block, commentsAt, commentsLine), nil
				}
				if s.layout, err = newLayout(declaration); err != nil {
					return Block{}, s.failure(err)
				}
			}
		case s.startsNextSentence(line):
			s.joined = true
			return s.finishBefore(block, commentsAt, commentsLine), nil
		default:
			commentsAt = -1
			if block.Tokens++; block.Tokens > s.limits.SentenceWords {
				block.overflow = s.pastLimit(ErrTooManyWords, s.limits.SentenceWords)
			}
		}
		if block.overflow == nil && s.lines.taken+len(raw) > s.limits.SentenceBytes {
			block.overflow = s.pastLimit(ErrSentenceTooLong, s.limits.SentenceBytes)
		}
		s.consume(raw)
		if block.overflow != nil {
			s.spilling, block.fragment, block.Unfinished = true, true, true
			return s.finish(block), nil
		}
	}
}

// skipLaterWords is a fast path through lines that have been read already, are within
// the limits, and start with a number above 1, which most lines do.
func (s *Scanner) skipLaterWords(block *Block) {
	text, at, lines := s.lines.text, s.lines.taken, 0
	text = text[:max(at, min(len(text), s.limits.SentenceBytes, at+min(s.limits.LineBytes, len(text))))]
	for room := s.limits.SentenceWords - block.Tokens; lines < room && at+1 < len(text); lines++ {
		if first := text[at]; first < '1' || first > '9' || first == '1' && !isDigit(text[at+1]) {
			break
		}
		length := strings.IndexByte(text[at:], '\n')
		if length < 0 {
			break
		}
		at += length + 1
	}
	s.lines.taken, s.line, block.Tokens = at, s.line+lines, block.Tokens+lines
}

// startsNextSentence looks at a token line, and notes whether it is a word.
func (s *Scanner) startsNextSentence(line string) bool {
	id := s.layout.id(line)
	if s.sawWord {
		return opensSentence(id)
	}
	s.sawWord = kindOfID(id) == wordLine
	return false
}

// nextFragment returns one line, or piece of a line, of a sentence past a
// limit, and at the sentence's end a block that closes it.
func (s *Scanner) nextFragment() (Block, error) {
	block := Block{Line: s.line, name: s.name, fragment: true}
	raw, err := s.lines.peek()
	if err != nil && !errors.Is(err, io.EOF) {
		return Block{}, s.failure(err)
	}
	line := content(raw)
	if raw == "" || !s.midLine && (isBlank(line) || s.layout.isComment(line) && s.sawWord || !s.layout.isComment(line) && s.startsNextSentence(line)) {
		if s.midLine {
			block.Text = "\n"
		}
		s.spilling, block.spaced = false, true
		return block, nil
	}
	s.consume(raw)
	block.Unfinished = true
	return s.finish(block), nil
}

func (s *Scanner) consume(raw string) {
	s.lines.taken += len(raw)
	if s.midLine = !strings.HasSuffix(raw, "\n"); !s.midLine {
		s.line++
	}
}

func (s *Scanner) finish(block Block) Block {
	block.Text, block.layout = s.lines.cut(), s.layout
	return block
}

// finishBefore gives back the comments that start at the given place, if any.
func (s *Scanner) finishBefore(block Block, commentsAt, commentsLine int) Block {
	if commentsAt >= 0 {
		s.lines.taken, s.line = commentsAt, commentsLine
	}
	return s.finish(block)
}

func (s *Scanner) pastLimit(cause error, limit int) error {
	return s.failure(fmt.Errorf("%w: the limit is %d", cause, limit))
}

func (s *Scanner) failure(err error) error {
	if err == io.EOF {
		return err
	}
	return &Error{Name: s.name, Line: s.line, Err: err}
}
