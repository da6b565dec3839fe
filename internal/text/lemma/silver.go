package lemma

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A model's lemma must recur to be believed.
const fewestSilver = 2

// attestedSilver returns the model-labelled samples whose lemma is attested with their
// UPOS: as a gold lemma, or as a word of the text in its citation form. A model that
// labels a form new to it often invents a stem, as in "shoute" for "shouted".
func (c *Counts) attestedSilver() []*sample {
	type tags struct{ upos, xpos, feats string }
	type lexeme struct{ lemma, upos string }
	lexemeOf := func(t wordType) lexeme { return lexeme{unicode.Lower(t.lemma), t.upos} }
	uninflected := func(t wordType) bool { return unicode.EqualFold(t.form, t.lemma) }

	attested := map[lexeme]bool{}
	// Tags are those of a citation form if most gold forms that have them are their own lemma.
	votes := map[tags]int{}
	for t := range c.gold {
		attested[lexemeOf(t)] = true
		if uninflected(t) {
			votes[tags{t.upos, t.xpos, t.feats}]++
		} else {
			votes[tags{t.upos, t.xpos, t.feats}]--
		}
	}
	isCitation := func(t wordType) bool { return uninflected(t) && votes[tags{t.upos, t.xpos, t.feats}] > 0 }
	for t := range c.silver {
		if isCitation(t) {
			attested[lexemeOf(t)] = true
		}
	}
	return slices.DeleteFunc(samples(c.silver, fewestSilver, false), func(s *sample) bool {
		if uninflected(s.wordType) {
			return !isCitation(s.wordType)
		}
		return !attested[lexemeOf(s.wordType)]
	})
}
