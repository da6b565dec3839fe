package train

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// minSettledPerson is how often the treebank must have a verb form to settle its person.
const minSettledPerson = 5

// doubtPersons makes a model-labelled verb teach nothing about XPOS and FEATS if the treebank
// has settled on another person for its form. A transformer can lose sight of a very common word:
// one gave the third person to a third of the Italian "hai".
func (c *Corpus) doubtPersons(labelled []sentence) {
	settled := c.settledPersons()
	for _, s := range labelled {
		for i := range s.tokens {
			t := &s.tokens[i]
			form, person := c.personOf(t)
			if right := settled[form]; right != "" && person != right {
				t.tags = c.tagSets.of(tagSet{upos: c.tagSets.values[t.tags].upos, unknown: bundled}, tagSet.detached)
			}
		}
	}
}

// settledPersons returns the forms that the treebank has only in the first person or only in
// the second. The third settles nothing, since a treebank may have little else.
func (c *Corpus) settledPersons() map[string]string {
	counts := map[string]map[string]int{}
	for _, s := range c.treebank.sentences {
		for i := range s.tokens {
			if form, person := c.personOf(&s.tokens[i]); form != "" {
				if counts[form] == nil {
					counts[form] = map[string]int{}
				}
				counts[form][person]++
			}
		}
	}
	settled := map[string]string{}
	for form, persons := range counts {
		for _, person := range []string{"1", "2"} {
			if len(persons) == 1 && persons[person] >= minSettledPerson {
				settled[form] = person
			}
		}
	}
	return settled
}

// personOf returns the lower-cased form and the person of a verb that has one, and otherwise nothing.
func (c *Corpus) personOf(t *token) (form, person string) {
	tags := c.tagSets.values[t.tags]
	person, _ = conllu.MiscValue(tags.feats, "Person")
	if person == "" || tags.upos != "VERB" && tags.upos != "AUX" {
		return "", ""
	}
	return strings.ToLower(c.forms.values[t.form]), person
}
