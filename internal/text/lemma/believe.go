package lemma

import (
	"slices"
	"strings"
)

// A model's label must recur to be believed.
const fewestLabelled = 2

// believed returns the model-labelled samples whose lemma is attested with their UPOS:
// as a gold lemma, or as a word of the text in its citation form. A model that
// labels a form new to it often invents a stem, as in "shoute" for "shouted".
func (c *Counts) believed() []*sample {
	type tags struct{ upos, xpos, feats string }
	type lexeme struct{ lemma, upos string }
	lexemeOf := func(s sighting) lexeme { return lexeme{strings.ToLower(s.lemma), s.upos} }
	uninflected := func(s sighting) bool { return strings.EqualFold(s.form, s.lemma) }

	attested := map[lexeme]bool{}
	// Tags are those of a citation form if most gold forms that have them are their own lemma.
	votes := map[tags]int{}
	for s := range c.gold {
		attested[lexemeOf(s)] = true
		votes[tags{s.upos, s.xpos, s.feats}] += 2*int(one(uninflected(s))) - 1
	}
	isCitation := func(s sighting) bool { return uninflected(s) && votes[tags{s.upos, s.xpos, s.feats}] > 0 }
	for s := range c.labelled {
		if isCitation(s) {
			attested[lexemeOf(s)] = true
		}
	}
	return slices.DeleteFunc(samples(c.labelled, fewestLabelled, false), func(s *sample) bool {
		if uninflected(s.sighting) {
			return !isCitation(s.sighting)
		}
		return !attested[lexemeOf(s.sighting)]
	})
}
