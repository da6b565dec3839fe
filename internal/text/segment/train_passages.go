package segment

import (
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A passage is some sentences written out as a paragraph.
type passage struct {
	text  string
	spans []span
	fold  int
}

// A span is where a token lies in a passage.
type span struct {
	*goldToken
	start, end   int
	endsSentence bool
}

// jackknifeFolds is the number of parts of a corpus. The features of each part come from a
// lexicon of the other parts, so that training meets as many unknown words as use does.
// These folds have nothing to do with those of package spelling.
const jackknifeFolds = 10

// noFold is the fold to leave out when none is to be.
const noFold = jackknifeFolds

// A style is a way to write a corpus out.
type style uint8

const (
	asGiven style = iota // with the treebank's spaces and paragraphs
	asTyped              // as people write, and in paragraphs cut at random
)

// passages writes the corpus out.
func (c *Corpus) passages(style style, random *rand.Rand) []passage {
	const longest = 24 // sentences
	var passages []passage
	unmarked := c.unmarkedFiles()
	for first, end := 0, 0; first < len(c.sentences); first = end {
		fold := first * jackknifeFolds / len(c.sentences)
		// A passage has from half of longest up to longest, unless its file, run or paragraph ends first.
		limit := min(first+longest/2+random.IntN(longest/2), len(c.sentences))
		for end = first + 1; end < limit; end++ {
			previous, next := &c.sentences[end-1], &c.sentences[end]
			if next.file != previous.file || next.run > previous.run+1 || next.opensParagraph && (style == asGiven || !endsInTerminal(previous.tokens)) {
				break
			}
		}
		p := writePassage(c.sentences[first:end], style, unmarked[c.sentences[first].file], random)
		p.fold = fold
		passages = append(passages, p)
	}
	return passages
}

// unmarkedFiles finds the files that put a space after nearly every token, and so do
// not say how their text was spaced.
func (c *Corpus) unmarkedFiles() []bool {
	const rarest = 200 // one token in so many has no space after it
	tokens, unspaced, unmarked := make([]int, c.file+1), make([]int, c.file+1), make([]bool, c.file+1)
	for _, s := range c.sentences {
		tokens[s.file] += len(s.tokens)
		for _, t := range s.tokens {
			unspaced[s.file] += int(bit(!t.spaced))
		}
		unmarked[s.file] = rarest*unspaced[s.file] < tokens[s.file]
	}
	return unmarked
}

func endsInTerminal(tokens []goldToken) bool {
	r, _ := utf8.DecodeLastRuneInString(tokens[len(tokens)-1].form)
	return unicode.Is(unicode.Sentence_Terminal, r)
}

func writePassage(sentences []goldSentence, style style, unmarked bool, random *rand.Rand) passage {
	var text strings.Builder
	var spans []span
	for _, sent := range sentences {
		quoted := false
		for i := range sent.tokens {
			t, last := &sent.tokens[i], i == len(sent.tokens)-1
			spans = append(spans, span{t, text.Len(), text.Len() + len(t.form), last})
			text.WriteString(t.form)
			spaced := t.spaced
			if t.form == `"` {
				quoted = !quoted
			}
			switch {
			case unmarked && !last && (isUnspaced(t.form) || isUnspaced(sent.tokens[i+1].form)):
				spaced = false
			case style == asGiven: // the treebank's spacing stands
			case !last:
				spaced = spaced && !isTight(t.form, sent.tokens[i+1].form, quoted)
			case i > 0 && isWide(sent.tokens[i-1].form) && endsInTerminal(sent.tokens):
				spaced = random.IntN(4) == 0 // Chinese and Japanese sentences mostly run together
			default:
				spaced = true
			}
			if spaced {
				text.WriteByte(' ')
			}
		}
	}
	return passage{text: text.String(), spans: spans}
}

// isWide reports Chinese or Japanese.
func isWide(form string) bool {
	r, _ := utf8.DecodeLastRuneInString(form)
	return scan.ShapeOf(r).IsWide()
}

// isUnspaced reports a letter or mark of a script without spaces.
func isUnspaced(form string) bool {
	r, _ := utf8.DecodeLastRuneInString(form)
	return scan.ShapeOf(r).IsUnspaced() || strings.ContainsRune("。、，！？：；「」『』（）《》", r)
}

// isTight reports two tokens between which people commonly type no space.
func isTight(left, right string, quoted bool) bool {
	switch right {
	case ".", ",", ";", ":", "!", "?", ")", "]", "...", "…", "”":
		return !strings.HasSuffix(left, ".") || right[0] != '.'
	case "n't", "'s", "'m", "'d", "'re", "'ve", "'ll":
		return true
	case `"`:
		return quoted
	}
	return left == "(" || left == "[" || left == "¿" || left == "¡" || left == `"` && quoted || isElided(left, right)
}

// isElided reports a pair such as "l'" and "amico".
func isElided(left, right string) bool {
	stem := strings.TrimRight(left, "'’")
	return stem != left && (strings.HasSuffix(stem, "l") || len(stem) == 1 || stem == "un") && strings.ContainsAny(right[:1], "aeiouhAEIOUH")
}

// A goldUnit is what the treebank says of a unit.
type goldUnit struct {
	words                    []goldWord // nil for a unit of one word
	tag                      uint8
	wordsAreTokens, misspelt bool
}

// markJoins joins the atoms of the passage that s has read, as the treebank does.
func (s *Segmenter) markJoins(p *passage) {
	spans := p.spans
	for i := scan.Margin + 1; i < len(s.states)-scan.Margin; i++ {
		at := s.byteAt(i)
		for len(spans) > 1 && spans[0].end <= at {
			spans = spans[1:]
		}
		s.states[i].joined = spans[0].start < at
	}
}

// readGold gives s the gold units of a passage, and returns what they stand for,
// numbered alike.
func (s *Segmenter) readGold(p *passage, golds []goldUnit) []goldUnit {
	s.read(s.reading.respell(p.text, 0)) // the corpus is folded already
	s.markJoins(p)
	s.gatherUnits()
	golds = append(golds[:0], make([]goldUnit, len(s.units))...)
	spans := p.spans
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		_, last := s.cellsOf(&s.units[i])
		n := 0 // how many of the treebank's tokens end in this unit
		for n < len(spans) && spans[n].end <= s.text.Cells[last].Start {
			n++
		}
		if n == 0 {
			continue
		}
		s.units[i].endsSentence = spans[n-1].endsSentence
		golds[i] = goldUnit{words: spans[0].words, tag: spans[0].tag, misspelt: spans[0].misspelt}
		if n > 1 {
			golds[i].words, golds[i].wordsAreTokens = nil, true
			for _, part := range spans[:n] {
				golds[i].words = append(golds[i].words, goldWord{part.form, part.tag})
			}
		}
		spans = spans[n:]
	}
	return golds
}
