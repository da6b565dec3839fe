package segment

import (
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A Token is a piece of the text.
type Token struct {
	Start, End int      // in bytes; the span may hold a line end
	Words      []string // nil unless multiword; valid as long as the text and the model
	// Joined is empty unless the span holds a line end. It is then the token as it is read:
	// "committee" for "com-" and "mittee".
	Joined       string
	Listed       *ListedWord // what Options.Words says of the token, or nil
	EndsSentence bool

	form string // what Form returns, if Joined is set
}

// Form returns the token as it is written, on one line. No hyphen is deleted.
func (t *Token) Form(text string) string {
	if t.form != "" {
		return t.form
	}
	return text[t.Start:t.End]
}

// Options are a user's choices.
type Options struct {
	LineEnds LineEnds
	Words    *WordList // may be nil
}

// A Mode says how much of the segmentation the text has already.
type Mode uint8

const (
	// Running is a paragraph or a piece of one. Options.LineEnds says how its lines are read.
	Running Mode = iota
	// Line is exactly one sentence.
	Line
	// Spaced is one sentence whose tokens are the pieces between white space.
	Spaced
)

// IsSpace reports whether a character may lie between tokens: Unicode's
// White_Space, a control character (Cc), or an invisible format character (Cf,
// less emoji tags and visible signs such as U+0600). Every other character is in a
// token, and a text has tokens unless IsSpace holds for all of it.
//
// A format character lies between tokens only where it stands alone: one that
// touches a visible character, such as a soft hyphen or a joiner, is in that
// character's token. The only other white space in a token is a single U+0020,
// U+00A0, U+2009 or U+202F between visible characters, or that around a line end in a
// token that is Joined.
func IsSpace(r rune) bool { return scan.IsSpace(r) }

// A Segmenter is a model with the working memory of one goroutine.
type Segmenter struct {
	Options
	model *Model

	lines     []line
	reading   reading
	inHeading bool // the text is a heading or a short item, which only a terminal mark divides
	text      scan.Text
	states    []atomState // one for each atom
	units     []unit      // with unitMargin empty ones at each end
	hasHandle bool        // the text has a mention or a hashtag
	sentence  sentence    // the one in progress
	features  linear.Features
	division  linear.Division // of the row in progress

	// These are for expanding multiword tokens.
	analyses           []analysis
	prefixes, suffixes []rule
	affix              []byte
	spareWords         []string // see newWords; what was handed out is never reused
}

// A unit is a run of joined atoms. It is one token, unless the treebank cuts
// inside a run of letters, as some do in "cannot".
type unit struct {
	key            scan.Key
	first, end     int      // its atoms
	words          []string // nil unless it is several words
	endScore       int32    // for a sentence to end after it
	entry          entry
	listed         *ListedWord
	wordsAreTokens bool // each word is a token of its own, and together they spell the unit
	endsSentence   bool
}

// unitMargin is how far features may look past the first and last unit.
const unitMargin = 3

// NewSegmenter returns a segmenter for one goroutine.
func (m *Model) NewSegmenter() *Segmenter { return &Segmenter{model: m} }

// longestPiece, in bytes, bounds the working memory for running text.
const longestPiece = 1 << 18

// Append appends the tokens of a text, in order. The last one ends a sentence.
// In Running mode no sentence has more words than LongestSentence, nor than maxWords if
// that is positive; the other modes ignore maxWords. In every mode a token is cut
// once it passes 2,048 bytes.
func (s *Segmenter) Append(dst []Token, text string, mode Mode, maxWords int) []Token {
	for start, end := 0, 0; start < len(text); start = end {
		end = len(text)
		if mode == Running && end-start >= longestPiece+Lookahead {
			end = s.Cut(text, start+longestPiece)
		}
		if mode == Running {
			dst = s.appendBlocks(dst, text[start:end], start, maxWords)
		} else {
			s.reading.lineEdits = s.reading.lineEdits[:0]
			s.segment(text, mode, 0)
			dst = s.appendTokens(dst, 0)
		}
	}
	return dst
}

// appendBlocks appends the tokens of running text, which starts at an offset.
func (s *Segmenter) appendBlocks(dst []Token, text string, offset, maxWords int) []Token {
	s.findLines(text)
	for first, end := 0, 0; first < len(s.lines); first = end {
		end = s.blockEnd(first)
		start := s.lines[first].start
		s.inHeading = end == first+1 && s.isHeading(first)
		s.joinLines(text, s.lines[first:end], start)
		s.segment(text[start:s.lines[end-1].end()], Running, maxWords)
		dst = s.appendTokens(dst, offset+start)
	}
	return dst
}

// segment fills s.units for a text whose line edits are set.
func (s *Segmenter) segment(text string, mode Mode, maxWords int) {
	s.read(s.reading.respell(text, s.model.folds))
	if mode == Spaced {
		s.joinBetweenSpaces()
	} else {
		s.join()
		s.applyCertainJoins()
		if s.Words != nil {
			s.applyWordList()
		}
		s.joinReplacements()
	}
	s.gatherUnits()
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		if s.Words != nil {
			u.listed = s.Words.Find(s.spelled(s.cellsOf(u)))
		}
		if u.listed == nil && !u.entry.isOneWord() && s.model.affixes.Len() > 0 {
			s.expandUnit(i, mode != Spaced)
		}
	}
	if mode == Running {
		s.endSentences(maxWords, s.scoreEnding)
	}
	s.units[len(s.units)-unitMargin-1].endsSentence = true
}

// gatherUnits groups the atoms that are joined into units, and cuts a unit before it
// passes scan.LongestAtom bytes.
func (s *Segmenter) gatherUnits() {
	atoms := s.text.Atoms
	last := len(atoms) - scan.Margin
	s.units = s.units[:0]
	for range unitMargin {
		s.units = append(s.units, unit{first: scan.Margin - 1, end: scan.Margin})
	}
	for first, end := scan.Margin, 0; first < last; first = end {
		key, e := atoms[first].Key, s.states[first].entry
		end = first + 1
		for s.states[end].joined && s.text.Cells[atoms[end].End].Start-s.byteAt(first) <= scan.LongestAtom {
			key = s.extendKey(key, end)
			end++
		}
		if end > first+1 {
			e = s.model.lexicon.find(key)
		}
		// Setting the fields in place is much quicker than copying a whole unit.
		s.units = append(s.units, unit{})
		u := &s.units[len(s.units)-1]
		u.key, u.first, u.end, u.entry = key, first, end, e
	}
	for range unitMargin {
		s.units = append(s.units, unit{first: last, end: last + 1})
	}
}

// byteAt returns where an atom starts.
func (s *Segmenter) byteAt(atom int) int { return s.text.Cells[s.text.Atoms[atom].First].Start }

// firstRune returns the folded rune of an atom's first cell.
func (s *Segmenter) firstRune(atom int) rune { return s.text.Cells[s.text.Atoms[atom].First].Rune }

// cellsOf returns the cells that a unit spans.
func (s *Segmenter) cellsOf(u *unit) (first, end int) {
	return s.text.Atoms[u.first].First, s.text.Atoms[u.end-1].End
}

// appendTokens appends the units of a text that starts at an offset.
func (s *Segmenter) appendTokens(dst []Token, offset int) []Token {
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		first, last := s.cellsOf(u)
		start, end := s.sourceAt(first), s.sourceAt(last)
		words := u.words
		if u.wordsAreTokens {
			// The last word is left for the code below.
			for _, word := range words[:len(words)-1] {
				dst = append(dst, Token{Start: offset + start, End: offset + start + len(word)})
				start += len(word)
			}
			words = nil
		}
		if start < end { // a cut at the limit of a token's size may fall inside a ligature
			dst = append(dst, Token{})
			t := &dst[len(dst)-1]
			t.Start, t.End, t.Words, t.Listed = offset+start, offset+end, words, u.listed
			if len(s.reading.lineEdits) > 0 {
				s.reading.joinToken(t, offset)
			}
		}
		if u.endsSentence {
			dst[len(dst)-1].EndsSentence = true
		}
	}
	return dst
}
