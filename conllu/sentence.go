package conllu

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// A Word is a syntactic word. A tag or lemma that is absent, or "_" in the file, is "".
type Word struct {
	Form, UPOS, XPOS, Feats string

	Head       int // counted from 1; 0 for the root
	Deprel     string
	Confidence float32 // the probability that Head and Deprel are both right

	Lemma  string
	Deps   string // the DEPS cell: the word's arcs in the enhanced graph, such as "2:nsubj|4:nsubj"
	Entity string // the word's place in a named entity, such as "B-PER" or "I-LOC"; "" outside any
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

// A line is a token line, or a whole run of comments as it was read, so that
// memory does not grow with their number.
type line struct {
	text   string
	kind   lineKind
	number int // counted from 0 in the block
	ends   int // the line's first entry in Sentence.ends
}

// Parse checks a block and fills s from it, without reading HEAD and DEPREL.
// After an error, which is an *Error, s has no words and Append copies the
// block as it stands.
func (s *Sentence) Parse(block Block) error {
	s.reset()
	s.block = block
	if block.fragment {
		return s.whyTooLong()
	}
	if number, err := s.parseLines(); err != nil {
		s.reset()
		return s.errorAt(number, err)
	}
	return nil
}

// reset leaves no stale text behind, which would keep old input in memory.
func (s *Sentence) reset() {
	clear(s.Words)
	clear(s.lines)
	s.Words, s.lines, s.ends = s.Words[:0], s.lines[:0], s.ends[:0]
}

// whyTooLong prefers a fault in the first token line to the limit: a file in
// another format may have no blank lines at all.
func (s *Sentence) whyTooLong() error {
	if s.block.overflow == nil {
		return nil
	}
	number, err := s.parseLines()
	early := err != nil && len(s.Words) == 0 && number < strings.Count(s.block.Text, "\n")-1
	if s.reset(); early {
		return s.errorAt(number, err)
	}
	return s.block.overflow
}

// parseLines returns an error with the number of the faulty line.
func (s *Sentence) parseLines() (number int, err error) {
	valid := utf8.ValidString(s.block.Text)
	number, end := -1, 0
	for raw := range strings.Lines(s.block.Text) {
		number, end = number+1, end+len(raw)
		text := content(raw)
		switch {
		case !valid && !utf8.ValidString(text) && !strings.Contains(text, "\x00"):
			err = notUTF8(text)
		case s.block.layout.isComment(text):
			err = s.parseComment(text, end-len(raw), end)
		default:
			err = s.parseToken(text, number, end)
		}
		if err != nil {
			return number, err
		}
	}
	switch {
	case !valid:
		err = errors.New("not UTF-8")
	case s.block.Tokens > 0 && len(s.Words) == 0:
		err = errors.New("the sentence has multiword tokens or empty nodes but no words")
	case s.block.Tokens > 0 && !s.block.spaced && !s.block.fragment:
		err = s.checkEnding()
	}
	return number, err
}

// parseComment takes the comment that lies between start and end in the block.
func (s *Sentence) parseComment(text string, start, end int) error {
	switch {
	case strings.HasPrefix(text, "#\x00"):
		return errNUL
	case strings.Contains(text, "\t") && strings.Contains(text, "\r"):
		return errLoneCR
	}
	if !s.endsInComment() {
		s.lines = append(s.lines, line{kind: commentLine})
	}
	run := &s.lines[len(s.lines)-1]
	run.text = s.block.Text[start-len(run.text) : end]
	return nil
}

func (s *Sentence) endsInComment() bool {
	return len(s.lines) > 0 && s.lines[len(s.lines)-1].kind == commentLine
}

// commentsIn yields the comments of a run.
func (s *Sentence) commentsIn(run line) iter.Seq[string] {
	return func(yield func(string) bool) {
		for raw := range strings.Lines(run.text) {
			text := content(raw)
			// A spreadsheet pads every row to the full number of columns.
			if strings.HasSuffix(text, "\t") && strings.Count(text, "\t") >= len(s.block.layout.fields)-1 {
				text = strings.TrimRight(text, "\t")
			}
			if !yield(text) {
				return
			}
		}
	}
}

// parseToken takes the token line that ends at end in the block.
func (s *Sentence) parseToken(text string, number, end int) error {
	want := len(s.block.layout.fields)
	first := len(s.ends)
	s.ends = appendTabs(s.ends, text, want)
	if tabs := len(s.ends) - first; tabs == want-1 {
		s.ends = append(s.ends, len(text))
	} else if tabs >= want && isBlank(text[s.ends[first+want-1]:]) {
		s.ends = s.ends[:first+want]
		// Pasting an empty column onto a CRLF file leaves the CR before the padding.
		text = strings.TrimRight(text[:s.ends[len(s.ends)-1]], "\r")
		s.ends[len(s.ends)-1] = len(text)
	} else {
		return s.misshapen(text, s.block.Text[end:])
	}

	var f fields
	f.text, f.ends = text, s.ends[first:]
	index := &s.block.layout.index
	id := f.at(index[idColumn])
	kind := kindOfID(id)
	switch kind {
	case badID:
		if strings.Contains(id, "\x00") {
			return errNUL
		}
		return badIDError(id)
	case wordLine:
		if n, _ := cutNumber(id); n != len(s.Words)+1 {
			return fmt.Errorf("ID %d where %d is due", n, len(s.Words)+1)
		}
		s.Words = append(s.Words, Word{})
		w := &s.Words[len(s.Words)-1]
		w.Form, w.Lemma = f.at(index[formColumn]), f.tag(index[lemmaColumn])
		w.UPOS, w.XPOS, w.Feats = f.tag(index[uposColumn]), f.tag(index[xposColumn]), f.tag(index[featsColumn])
	}
	s.lines = append(s.lines, line{})
	l := &s.lines[len(s.lines)-1]
	l.text, l.kind, l.number, l.ends = text, kind, number, first
	return nil
}

func (s *Sentence) field(l line, c column) string {
	return (&fields{l.text, s.ends[l.ends:]}).at(s.block.layout.index[c])
}

func (s *Sentence) tag(l line, c column) string {
	return (&fields{l.text, s.ends[l.ends:]}).tag(s.block.layout.index[c])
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
	for _, l := range s.lines {
		if l.kind == wordLine {
			if word--; word < 0 {
				return s.errorAt(l.number, cause)
			}
		}
	}
	return s.errorAt(0, cause)
}

func (s *Sentence) errorAt(line int, cause error) *Error {
	id, _, _ := strings.Cut(s.Comment("sent_id"), "\r") // where lines end in CR alone, the whole file follows
	return &Error{Name: s.block.name, Line: s.block.Line + line, SentID: id, Err: cause}
}
