package segment

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// LineEnds says what the end of a line means in running text. A pointer to one is a
// flag.Value.
type LineEnds uint8

const (
	// LineEndsAuto ends a sentence after a line that stands alone, such as a heading
	// or a list item, and joins the words that were broken across lines.
	LineEndsAuto LineEnds = iota
	// LineEndsSpace reads every line end as a space.
	LineEndsSpace
	// LineEndsSentence ends a sentence at every line end.
	LineEndsSentence
)

var lineEndsNames = []string{"auto", "space", "sentence"}

func (l LineEnds) String() string { return lineEndsNames[l] }

// Set reads what String returns.
func (l *LineEnds) Set(name string) error {
	i := slices.Index(lineEndsNames, name)
	if i < 0 {
		return errors.New("must be auto, space or sentence")
	}
	*l = LineEnds(i)
	return nil
}

// Type names the value in a command's help.
func (*LineEnds) Type() string { return "MODE" }

// A line is one that is not blank, without the white space at its ends.
type line struct {
	text       string
	start      int
	length     int  // in characters, or 0 until it is needed
	afterBlank bool // a blank line stands before it
}

func (l *line) end() int { return l.start + len(l.text) }

func (l *line) characters() int {
	if l.length == 0 {
		l.length = characters(l.text)
	}
	return l.length
}

// characters counts a letter with an accent as one, however it is encoded.
func characters(text string) int { return utf8.RuneCountInString(unicode.NFC(text)) }

// lineEnd returns the offset and size of the first line end in a text, or its length and 0.
func lineEnd(text string) (at, size int) {
	const nextLine, lineSeparator, paragraphSeparator = "\u0085", "\u2028", "\u2029"
	for i := range len(text) {
		switch b := text[i]; {
		case b > '\r' && b != nextLine[0] && b != lineSeparator[0]:
			continue // no line end starts with this byte
		case strings.HasPrefix(text[i:], "\r\r\n"): // CRLF that was converted to CRLF again
			return i, 3
		case strings.HasPrefix(text[i:], "\r\n"), strings.HasPrefix(text[i:], nextLine):
			return i, 2
		case '\n' <= b && b <= '\r': // LF, a vertical tab, a form feed or CR
			return i, 1
		case strings.HasPrefix(text[i:], lineSeparator), strings.HasPrefix(text[i:], paragraphSeparator):
			return i, len(lineSeparator)
		}
	}
	return len(text), 0
}

// findLines sets s.lines.
func (s *Segmenter) findLines(text string) {
	s.lines = s.lines[:0]
	afterBlank := false
	for start := 0; start < len(text); {
		length, size := lineEnd(text[start:])
		rest := strings.TrimLeftFunc(text[start:start+length], unicode.IsSpace)
		isBlank := !strings.ContainsFunc(rest, isVisible)
		if !isBlank {
			s.lines = append(s.lines, line{text: strings.TrimRightFunc(rest, unicode.IsSpace), start: start + length - len(rest), afterBlank: afterBlank})
		}
		// A form feed starts a page, and makes no blank line of the line end before it.
		afterBlank = isBlank && (afterBlank || size > 0 && text[start+length] != '\f')
		start += length + size
	}
}

func isVisible(r rune) bool { return !IsSpace(r) }

// joinLines sets the edits that make one line of several. Their places count from an offset in the text.
func (s *Segmenter) joinLines(text string, lines []line, offset int) {
	const widestGap = 200 // bytes of white space that a token may span
	s.reading.lineEdits = s.reading.lineEdits[:0]
	for i := 1; i < len(lines); i++ {
		above, below := &lines[i-1], &lines[i]
		gap := text[above.end():below.start]
		if below.afterBlank || len(gap) > widestGap || strings.TrimSpace(gap) != "" {
			continue
		}
		edit := spelling.Edit{Start: above.end() - offset, End: below.start - offset, Text: " "}
		if s.LineEnds == LineEndsAuto {
			if hyphen, isBroken := s.brokenWord(above.text, below.text); isBroken {
				edit.Start -= hyphen
				edit.Text = ""
			}
		}
		s.reading.lineEdits = append(s.reading.lineEdits, edit)
	}
}

const softHyphen = '\u00ad'

// brokenWord reports whether a line goes on in the next with no space between. If it ends
// with a hyphen that is only there for the break, hyphen is the size of that in bytes.
func (s *Segmenter) brokenWord(above, below string) (hyphen int, isBroken bool) {
	last, size := utf8.DecodeLastRuneInString(above)
	next, _ := utf8.DecodeRuneInString(below)
	if !isVisible(next) || unicode.IsMark(next) {
		return 0, false
	}
	if scan.ShapeOf(last).IsWide() || isVisible(last) && scan.ShapeOf(next).IsWide() {
		return 0, true
	}
	// Scanners write "¬" for a hyphen at a line's end, and old type has "⸗".
	if !strings.ContainsRune("-‐־¬⸗֊\u00ad", last) {
		return 0, false
	}
	above = above[:len(above)-size]
	before, _ := utf8.DecodeLastRuneInString(above)
	head, tail := trailingWord(above), leadingWord(below)
	switch {
	case !isAlphanumeric(before) || !isAlphanumeric(next):
		return 0, false
	case head == "" || tail == "":
		return 0, last != softHyphen // "COVID-" and "19"
	case scan.ShapeOf(last) != scan.Hyphen || s.isKnown(head+tail) && !startsNewPart(head, tail):
		return size, true
	case s.entryOf(tail).tag() == conjunctionTag && !s.isKnown(head+"-"+tail) && strings.HasPrefix(below[len(tail):], " "):
		return 0, false // "Ein-" and "und Ausgang"
	}
	inChain := strings.HasSuffix(above, "-"+head) || strings.HasPrefix(below, tail+"-")
	if s.keepsHyphen(head, tail, inChain) {
		return 0, true
	}
	return size, true
}

// startsNewPart reports a capital after lower case, as in "Baden-" and "Württemberg".
func startsNewPart(head, tail string) bool {
	return startsWith(tail, unicode.IsUpper) && strings.ContainsFunc(head+tail, unicode.IsLower)
}

// keepsHyphen judges the halves of a word that is not known without its hyphen. They
// are in a chain if a further hyphen touches them, as in "state-of-" and "the-art".
func (s *Segmenter) keepsHyphen(head, tail string, inChain bool) bool {
	isAcronym := !strings.ContainsFunc(head, unicode.IsLower) && startsWith(head, unicode.IsUpper) && startsWith(tail, unicode.IsLower)
	doublesVowel := head[len(head)-1] == tail[0] && strings.IndexByte("aeiou", tail[0]) >= 0 // "re-" and "enter"
	isRepeated := unicode.EqualFold(head, tail)
	if startsNewPart(head, tail) || isAcronym || doublesVowel || isRepeated || characters(head) == 1 || s.isKnown(head+"-"+tail) {
		return true
	}
	return (inChain || s.model.lists.OpenCompounds) && s.isKnown(head) && s.isKnown(tail)
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

func startsWith(text string, test func(rune) bool) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && test(r)
}

// leadingWord returns the letters that start a text.
func leadingWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]
}

// trailingWord returns the letters that end a text.
func trailingWord(text string) string { return text[len(strings.TrimRightFunc(text, isLetter)):] }
