package train

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// minSettledPerson is how often the treebank must have a verb form to settle its person.
const minSettledPerson = 5

// dropMisreadVerbs removes the model-labelled sentences, from first on, that misread a verb
// whose person is settled. A multilingual teacher stumbles over short words that other
// languages have too, such as the Italian "ho" and "so", and most of all in short sentences,
// from which a student then learns that they are adverbs there.
func (c *Corpus) dropMisreadVerbs(first int) {
	labelled := c.silver.sentences[first:]
	settled := settledPersons(c.countPersons(c.treebank.sentences), c.countPersons(labelled))
	misread := func(t token) bool {
		form, person := c.personOf(t)
		return settled[form] != 0 && settled[form] != person
	}
	kept := slices.DeleteFunc(labelled, func(s sentence) bool {
		if !slices.ContainsFunc(s.tokens, misread) {
			return false
		}
		c.silver.Sentences--
		c.silver.Words -= len(s.tokens)
		c.silver.Skipped++
		return true
	})
	c.silver.sentences = c.silver.sentences[:first+len(kept)]
}

// personCounts counts a form's uses as a verb in the first and the second person, and at 0 all others.
type personCounts [3]int

func (n personCounts) total() int { return n[0] + n[1] + n[2] }

// settledPersons returns the person of each form that has it always in the treebank and
// mostly in the model-labelled data. The third settles nothing, since a treebank may have little else.
func settledPersons(treebank, labelled map[string]personCounts) map[string]int {
	settled := map[string]int{}
	for form, gold := range treebank {
		silver := labelled[form]
		for person := 1; person <= 2; person++ {
			if gold[person] >= max(gold.total(), minSettledPerson) && 2*silver[person] > silver.total() {
				settled[form] = person
			}
		}
	}
	return settled
}

func (c *Corpus) countPersons(sentences []sentence) map[string]personCounts {
	counts := map[string]personCounts{}
	for _, s := range sentences {
		for _, t := range s.tokens {
			form, person := c.personOf(t)
			n := counts[form]
			n[person]++
			counts[form] = n
		}
	}
	return counts
}

// personOf returns a word's lower-cased form, and its index in personCounts.
func (c *Corpus) personOf(t token) (form string, person int) {
	form = strings.ToLower(c.forms.values[t.form])
	if tags := c.tagSets.values[t.tags]; tags.upos == "VERB" || tags.upos == "AUX" {
		value, _ := conllu.MiscValue(tags.feats, "Person")
		person = slices.Index([]string{"1", "2"}, value) + 1
	}
	return form, person
}
