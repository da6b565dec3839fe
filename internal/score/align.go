package score

import (
	"fmt"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

// A comparison reads two files in step, and aligns their words.
type comparison struct {
	*Report
	gold, system side
	lower        cases.Caser
	err          error
}

// Compare scores two analyses of one text as the official scorer does, holding
// only a few sentences at a time. Their tokens and sentences may differ, but not
// their characters, spaces and Unicode normalisation aside. With skipPunctuation
// the measures of words leave out those whose gold UPOS is PUNCT.
func Compare(gold, system *treebank.Reader, skipPunctuation bool) (*Report, error) {
	c := comparison{Report: newReport(skipPunctuation), gold: side{reader: gold}, system: side{reader: system}, lower: cases.Lower(language.Und)}
	for {
		g, s := c.peek(&c.gold, 0), c.peek(&c.system, 0)
		switch {
		case c.err != nil:
			return nil, c.err
		case g == nil && s == nil:
			if c.gold.last == nil {
				return nil, fmt.Errorf("%s has no sentences to score", gold.Name())
			}
			c.Measures[Tokens].addRest(c.gold.tokens, c.system.tokens)
			c.Measures[Sentences].addRest(c.gold.sentences, c.system.sentences)
			return c.Report, nil
		case g == nil:
			c.drop(0, 1)
		case s == nil:
			c.drop(1, 0)
		case g.multiword || s.multiword:
			c.alignStretch(g, s)
		case g.span == s.span:
			match(g, s)
			c.drop(1, 1)
		case g.start <= s.start && s.start < s.end:
			c.drop(1, 0)
		default:
			c.drop(0, 1)
		}
	}
}

// peek returns a side's ith unaligned word, or nil at the end or after an error.
func (c *comparison) peek(s *side, i int) *word {
	for i >= len(s.words) && !s.ended && c.err == nil {
		c.err = c.advance()
	}
	if i >= len(s.words) || c.err != nil {
		return nil
	}
	return s.words[i]
}

// drop takes some words off the front of each side, aligned or not, and scores the sentences that they end.
func (c *comparison) drop(gold, system int) {
	c.gold.drop(gold, c.addGold)
	c.system.drop(system, c.addSystem)
}

func (s *side) drop(n int, score func(*sentence)) {
	for _, w := range s.words[:n] {
		if words := w.sentence.words; w.index == len(words)-1 {
			score(w.sentence)
			// Matches would otherwise chain every sentence to the one before.
			for i := range words {
				words[i].match = nil
			}
		}
	}
	s.words = s.words[n:]
}

// longestStretch bounds the words on one side that overlapping multiword tokens tie together.
const longestStretch = 2000

// alignStretch takes the shortest stretch that holds a multiword token and cuts no
// other, and pairs its words by their forms.
func (c *comparison) alignStretch(g, s *word) {
	end := g.end
	if !g.multiword {
		end = s.end
	}
	// A plain word that starts before the other side's multiword token is outside the stretch.
	switch {
	case !g.multiword && g.start < s.start:
		c.drop(1, 0)
	case !s.multiword && s.start < g.start:
		c.drop(0, 1)
	}
	within := func(w *word) bool { return w != nil && (w.end <= end || w.multiword && w.start < end) }
	golds, systems := 0, 0
	for {
		g, s = c.peek(&c.gold, golds), c.peek(&c.system, systems)
		if !within(g) && !within(s) {
			break
		}
		next := s
		if g != nil && (s == nil || g.start <= s.start) {
			next = g
			golds++
		} else {
			systems++
		}
		if next.multiword {
			end = max(end, next.end)
		}
		if min(golds, systems) > longestStretch {
			c.err = next.sentence.ErrorAt(next.index, fmt.Errorf("multiword tokens tie more than %d words together, too many to align", longestStretch))
			return
		}
	}
	c.matchForms(c.gold.words[:golds], c.system.words[:systems])
	c.drop(golds, systems)
}

// matchForms pairs the words of a longest common subsequence, in lower case. Of
// several it takes the official scorer's, which drops a gold word first.
func (c *comparison) matchForms(gold, system []*word) {
	forms := func(words []*word) []string {
		list := make([]string, len(words))
		for i, w := range words {
			if w.multiword {
				list[i] = c.lower.String(norm.NFD.String(w.Form))
			} else {
				list[i] = c.lower.String(characters(w.Form))
			}
		}
		return list
	}
	a, b := forms(gold), forms(system)
	// longest[i*width+j] is the answer's length for a[i:] and b[j:].
	width := len(b) + 1
	longest := make([]uint16, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			at := i*width + j
			longest[at] = max(longest[at+1], longest[at+width])
			if a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			match(gold[i], system[j])
			i, j = i+1, j+1
		case longest[at] == longest[at+width]:
			i++
		default:
			j++
		}
	}
}
