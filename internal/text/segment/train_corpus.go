package segment

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// A Corpus holds what training needs of treebanks. The zero value is empty. Past
// about half a million words it keeps an even sample of runs of sentences.
type Corpus struct {
	// Spelling has the folds and the language to train for. It must be set before anything
	// is added. Without a language, Train looks for one by its commonest words.
	Spelling spelling.Rules

	paragraphs []string // of raw text
	textBytes  int
	forms      []fullForm

	sentences []goldSentence
	bytes     int // of the kept tokens
	tokens    int
	added     int // sentences, kept or not
	halvings  int // how often the sample was thinned: one run in 1<<halvings is kept
	file      int
}

type goldSentence struct {
	tokens         []goldToken
	file           int
	run            int // the number of its run of runLength sentences
	opensParagraph bool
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
	c.added++
	if run%(1<<c.halvings) != 0 {
		return
	}
	next := goldSentence{tokens: goldTokens(s), file: c.file, run: run}
	if len(next.tokens) == 0 {
		return
	}
	respace(next.tokens, s.Comment("text"))
	for comment := range s.Comments.All() {
		comment = strings.TrimLeft(comment, "# ")
		next.opensParagraph = next.opensParagraph || strings.HasPrefix(comment, "newpar") || strings.HasPrefix(comment, "newdoc")
	}
	next.tokens = respelled(next.tokens, c.Spelling.Folds.Apply)
	c.sentences = append(c.sentences, next)
	c.measure(next, 1)
	for (c.tokens > mostTokens || c.bytes > mostBytes) && 1<<c.halvings <= run {
		c.halvings++
		c.sentences = slices.DeleteFunc(c.sentences, func(old goldSentence) bool {
			dropped := old.run%(1<<c.halvings) != 0
			if dropped {
				c.measure(old, -1)
			}
			return dropped
		})
	}
}

// measure adds a sentence to the totals, or with a sign of -1 takes it out.
func (c *Corpus) measure(s goldSentence, sign int) {
	c.tokens += sign * len(s.tokens)
	for _, t := range s.tokens {
		c.bytes += sign * len(t.form)
	}
}

func goldTokens(s *conllu.Sentence) []goldToken {
	tokens := make([]goldToken, 0, len(s.Words))
	for _, t := range s.Tokens {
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

// respelled returns a copy of some tokens in which every form is changed.
func respelled(tokens []goldToken, change func(string) string) []goldToken {
	tokens = slices.Clone(tokens)
	for i := range tokens {
		t := &tokens[i]
		t.form, t.words = change(t.form), slices.Clone(t.words)
		for j := range t.words {
			t.words[j].form = change(t.words[j].form)
		}
	}
	return tokens
}

// hasSpacedWords reports a corpus in which many tokens hold a space, as Vietnamese ones do.
func (c *Corpus) hasSpacedWords() bool {
	spaced := 0
	for _, s := range c.sentences {
		for _, t := range s.tokens {
			spaced += int(bit(strings.Contains(t.form, " ")))
		}
	}
	return rarestSpacedWords*spaced > c.tokens
}

// withoutDiacritics returns the corpus's sentences as they are typed in haste.
func (c *Corpus) withoutDiacritics() *Corpus {
	bare := &Corpus{sentences: slices.Clone(c.sentences), file: c.file}
	for i := range bare.sentences {
		bare.sentences[i].tokens = respelled(bare.sentences[i].tokens, spelling.WithoutDiacritics)
	}
	return bare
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
	// A text with a space after every token was probably made from the tokens, so SpaceAfter stands.
	if last := len(tokens) - 1; text == "" && slices.Contains(spaced[:last], false) {
		for i := range last {
			tokens[i].spaced = spaced[i]
		}
	}
}
