package segment

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Corpus holds what training needs of treebanks. The zero value is empty. Past
// about half a million words it keeps an even sample of runs of sentences.
type Corpus struct {
	samples []sample
	bytes   int // of the samples' tokens
	tokens  int
	added   int
	halved  int // how often the sample was thinned
	file    int
}

// A sample is a sentence.
type sample struct {
	tokens    []goldToken
	file, run int
	opens     bool // a paragraph
}

type goldToken struct {
	form     string
	words    []goldWord // nil unless multiword
	tag      uint8
	spaced   bool // after it
	misspelt bool // a multiword token with a word marked as a typo
}

type goldWord struct {
	form string
	tag  uint8
}

const (
	mostTokens = 500_000
	mostBytes  = 4 << 20
	runLength  = 16 // sentences that are kept or dropped together
)

// StartFile says that the sentences from here on are another file's, which may be
// spaced in another way.
func (c *Corpus) StartFile() { c.file++ }

// Add adds a sentence, copying what it needs. Spaces are taken from "# text" if
// that agrees with the tokens, and otherwise from SpaceAfter.
func (c *Corpus) Add(s *conllu.Sentence) {
	run := c.added / runLength
	if c.added++; run%(1<<c.halved) != 0 {
		return
	}
	next := sample{tokens: goldTokens(s), file: c.file, run: run}
	if len(next.tokens) == 0 {
		return
	}
	respace(next.tokens, s.Comment("text"))
	for comment := range s.Comments() {
		comment = strings.TrimLeft(comment, "# ")
		next.opens = next.opens || strings.HasPrefix(comment, "newpar") || strings.HasPrefix(comment, "newdoc")
	}
	c.samples = append(c.samples, next)
	c.measure(next, 1)
	for (c.tokens > mostTokens || c.bytes > mostBytes) && 1<<c.halved <= run {
		c.halved++
		c.samples = slices.DeleteFunc(c.samples, func(old sample) bool {
			dropped := old.run%(1<<c.halved) != 0
			if dropped {
				c.measure(old, -1)
			}
			return dropped
		})
	}
}

func (c *Corpus) measure(s sample, sign int) {
	c.tokens += sign * len(s.tokens)
	for _, t := range s.tokens {
		c.bytes += sign * len(t.form)
	}
}

func goldTokens(s *conllu.Sentence) []goldToken {
	tokens := make([]goldToken, 0, len(s.Words))
	for t := range s.Tokens() {
		form := strings.TrimFunc(t.Form, IsSpace)
		if form == "" {
			if len(tokens) > 0 {
				tokens[len(tokens)-1].spaced = true
			}
			continue
		}
		after, _ := conllu.MiscValue(t.Misc, "SpaceAfter")
		token := goldToken{form: strings.Clone(form), tag: tagNumber(s.Words[t.First].UPOS), spaced: after != "No"}
		if t.End > t.First+1 {
			for _, word := range s.Words[t.First:t.End] {
				token.misspelt = token.misspelt || strings.Contains(word.Feats, "Typo=Yes")
				token.words = append(token.words, goldWord{strings.Clone(word.Form), tagNumber(word.UPOS)})
			}
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// respace takes the spaces between tokens from a text that consists of them.
func respace(tokens []goldToken, text string) {
	spaced := make([]bool, len(tokens))
	for i, t := range tokens {
		rest, found := strings.CutPrefix(text, t.form)
		if !found {
			return
		}
		text = strings.TrimLeftFunc(rest, IsSpace)
		spaced[i] = len(text) < len(rest)
	}
	// A text with a space after every token was made from them, and says less.
	if last := len(tokens) - 1; text == "" && slices.Contains(spaced[:last], false) {
		for i := range last {
			tokens[i].spaced = spaced[i]
		}
	}
}
