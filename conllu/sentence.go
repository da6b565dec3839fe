package conllu

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Word is a syntactic word. A tag or lemma that is absent, or "_" in the file, is "".
type Word struct {
	Form, UPOS, XPOS, Feats string

	Head       int // counted from 1; 0 for the root
	Deprel     string
	Confidence float32 // the probability that Head and Deprel are both right

	Lemma string
}

// A Sentence is a checked block. Its memory is reused by the next Parse.
type Sentence struct {
	// Words leaves out multiword tokens and empty nodes. It is empty for a block
	// that holds only comments.
	Words []Word

	block Block
	lines []line
	ends  []int // where each field ends, for every token line in turn
}

type line struct {
	text string
	kind lineKind
	ends int // the line's first entry in Sentence.ends
}

// Parse checks a block and fills s from it, without reading HEAD and DEPREL.
// After an error, which is an *Error, s has no words and Append copies the
// block as it stands.
func (s *Sentence) Parse(block Block) error {
	s.block, s.Words, s.lines, s.ends = block, s.Words[:0], s.lines[:0], s.ends[:0]
	if block.fragment {
		return block.overflow
	}
	if err := s.parseLines(); err != nil {
		failure := s.errorAt(len(s.lines), err)
		s.Words, s.lines = s.Words[:0], s.lines[:0]
		return failure
	}
	return nil
}

// parseLines stops with s.lines holding the lines before the faulty one.
func (s *Sentence) parseLines() error {
	valid := utf8.ValidString(s.block.Text)
	for raw := range strings.Lines(s.block.Text) {
		text := content(raw)
		if !valid && !utf8.ValidString(text) && !strings.Contains(text, "\x00") {
			return errors.New("not UTF-8; convert the file, for example with `iconv -f latin1 -t utf8`")
		}
		parse := s.parseToken
		if s.block.layout.isComment(text) {
			parse = s.parseComment
		}
		if err := parse(text); err != nil {
			return err
		}
	}
	last := len(s.lines) - 1
	var err error
	switch {
	case !valid:
		err = errors.New("not UTF-8")
	case s.block.Tokens > 0 && len(s.Words) == 0:
		err = errors.New("the sentence has multiword tokens or empty nodes but no words")
	case s.block.Tokens > 0 && !s.block.spaced:
		err = s.checkEnding()
	}
	if err != nil {
		s.lines = s.lines[:last]
	}
	return err
}

func (s *Sentence) parseComment(text string) error {
	if strings.HasPrefix(text, "#\x00") {
		return misshapen(text, 1, 1)
	}
	if strings.IndexByte(text, '\t') >= 0 {
		if strings.Contains(text, "\r") {
			return errLoneCR
		}
		// A spreadsheet pads every row to the full number of columns.
		if strings.Count(text, "\t") >= len(s.block.layout.fields)-1 {
			text = strings.TrimRight(text, "\t")
		}
	}
	s.lines = append(s.lines, line{text: text, kind: commentLine})
	return nil
}

func (s *Sentence) parseToken(text string) error {
	want := len(s.block.layout.fields)
	l := line{text: text, ends: len(s.ends)}
	for i := 0; i < len(text) && len(s.ends)-l.ends < want; i++ {
		if text[i] == '\t' {
			s.ends = append(s.ends, i)
		}
	}
	if tabs := len(s.ends) - l.ends; tabs == want-1 {
		s.ends = append(s.ends, len(text))
	} else if tabs == want && isBlank(text[s.ends[len(s.ends)-1]:]) {
		// Pasting an empty column onto a CRLF file leaves the CR before the padding.
		l.text = strings.TrimRight(text[:s.ends[len(s.ends)-1]], "\r")
		s.ends[len(s.ends)-1] = len(l.text)
	} else {
		return misshapen(text, strings.Count(text, "\t")+1, want)
	}

	id := s.field(l, idColumn)
	switch l.kind = kindOfID(id); l.kind {
	case badID:
		if strings.Contains(id, "\x00") {
			return misshapen(text, want, want)
		}
		return badIDError(id)
	case wordLine:
		if n, _ := cutNumber(id); n != len(s.Words)+1 {
			return fmt.Errorf("ID %d where %d is due", n, len(s.Words)+1)
		}
		s.Words = append(s.Words, Word{
			Form: s.field(l, formColumn), Lemma: s.tag(l, lemmaColumn),
			UPOS: s.tag(l, uposColumn), XPOS: s.tag(l, xposColumn), Feats: s.tag(l, featsColumn),
		})
	}
	s.lines = append(s.lines, l)
	return nil
}

// span returns where field i of a token line starts and ends.
func (s *Sentence) span(l line, i int) (start, end int) {
	if i > 0 {
		start = s.ends[l.ends+i-1] + 1
	}
	return start, s.ends[l.ends+i]
}

func (s *Sentence) field(l line, c column) string {
	i := s.block.layout.index[c]
	if i < 0 {
		return ""
	}
	start, end := s.span(l, i)
	return l.text[start:end]
}

func (s *Sentence) tag(l line, c column) string {
	if value := s.field(l, c); value != "_" {
		return value
	}
	return ""
}

// Comment returns the value of the first comment of the form "# key = value".
func (s *Sentence) Comment(key string) string {
	for raw := range strings.Lines(s.block.Text) {
		if text := content(raw); strings.HasPrefix(text, "#") {
			if value, ok := commentValue(text, key); ok {
				return value
			}
		}
	}
	return ""
}

// ErrorAt returns an error placed at the line of s.Words[word].
func (s *Sentence) ErrorAt(word int, cause error) *Error {
	for i, l := range s.lines {
		if l.kind == wordLine {
			if word--; word < 0 {
				return s.errorAt(i, cause)
			}
		}
	}
	return s.errorAt(0, cause)
}

func (s *Sentence) errorAt(line int, cause error) *Error {
	return &Error{Name: s.block.name, Line: s.block.Line + line, SentID: s.Comment("sent_id"), Err: cause}
}
