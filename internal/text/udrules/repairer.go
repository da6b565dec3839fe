package udrules

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Bundle is a UPOS and a FEATS that a model can write together.
type Bundle struct {
	UPOS   string
	Traits Traits
}

// A Choice is a word's chosen relation and UPOS, with the scores of every relation and UPOS.
// Scores are log odds, indexed like the Repairer's names; -Inf rules a name out.
type Choice struct {
	Relation       int // not read for the root
	RelationScores []float32
	UPOS           int       // not read without UPOSScores
	UPOSScores     []float32 // nil if the word's own UPOS stands
	FillFeats      bool      // its FEATS will be chosen to meet its Need
	Joined         bool      // no space follows it in the text
}

// A Repairer repairs sentences for one goroutine.
type Repairer struct {
	labels []label // by Choice.Relation
	tags   []tag   // by Choice.UPOS
	// forbiddenExtPos has the values of ExtPos that do not go with each relation.
	forbiddenExtPos [relationCount]Traits
	// writableWithoutExtPos has the tags with which the model can write a FEATS that lacks ExtPos.
	writableWithoutExtPos set[tag]

	tree
	choices        []Choice
	hasFlatForeign bool
	search
}

// NewRepairer enforces rules for a model with these names of relations and tags.
// There are no bundles if it predicts no FEATS.
func NewRepairer(enforced Rules, relations, upos []string, bundles []Bundle) *Repairer {
	c := &Repairer{tree: tree{enforced: enforced.set()}}
	for _, name := range relations {
		c.labels = append(c.labels, labelOf(name))
	}
	for _, name := range upos {
		c.tags = append(c.tags, tagOf(name))
	}
	for _, b := range bundles {
		t := tagOf(b.UPOS)
		if !slices.Contains(c.writable[t], b.Traits) {
			c.writable[t] = append(c.writable[t], b.Traits)
		}
		if b.Traits&noExtPos != 0 {
			c.writableWithoutExtPos.add(t)
		}
	}
	for r := range relationCount {
		for t := range tagCount {
			if tagViolations[r][t]&c.enforced != 0 {
				c.forbiddenExtPos[r] |= extPosTrait(t)
			}
		}
	}
	return c
}

// A LemmaUse says which of UD's lists for the language a word's lemma is on.
type LemmaUse struct{ Auxiliary, Copula bool }

// CheckLemmas gives the Repairer a way to tell what a word's lemma would allow, if the
// word had a certain UPOS. It is used only if the rules about lemmas are enforced.
func (c *Repairer) CheckLemmas(use func(w *conllu.Word, upos string) LemmaUse) (used bool) {
	if c.enforced&setOf(auxLemma, copLemma) != 0 {
		c.lemmaUse = use
	}
	return c.lemmaUse != nil
}

// preferredRules are repaired even where they are not enforced, if that loses less than
// preferenceCost of score. Some treebanks have two subjects or objects under one head too
// often for a Survey to rule that out. But a parser that labels each arc by itself
// writes them several times as often as the treebank does.
var preferredRules = setOf(oneSubject, oneObject)

// preferenceCost is in log odds. It is chosen to keep every built-in model under twice its treebank's
// rate of doubled subjects and objects; at 6, Serbian is barely under. It costs 0.2 LAS in Korean,
// and under 0.1 elsewhere.
const preferenceCost = 7

// Repair changes the choices' Relation and UPOS, at the least loss of score that a
// short search finds, until the rules hold. It changes a word's Head where that
// costs less or nothing else helps, and reports whether it changed anything. The
// words must be one tree, and stay one with the same root. Their UPOS, Feats and
// Lemma are taken as given, and a violation that follows from those alone remains.
func (c *Repairer) Repair(words []conllu.Word, choices []Choice) (changed bool) {
	c.load(words, choices)
	required := c.enforced
	// One pass looks for both kinds of violation, since most sentences have neither.
	c.enforced |= preferredRules
	found := c.allViolations()
	c.enforced = required
	if found&required != 0 {
		changed = c.repairAll(required, noCostLimit)
	}
	preferred := preferredRules &^ required
	if preferred != 0 && found != 0 {
		c.enforced |= preferred
		changed = c.repairAll(preferred, preferenceCost) || changed
		c.enforced = required
	}
	if c.enforced.has(punctCrossing) && c.mayCross() {
		c.linkAll()
		changed = c.uncrossPunctuation() || changed
	}
	if changed {
		for i := range words {
			words[i].Head = int(c.nodes[i+1].head)
		}
	}
	if changed || c.hasFlatForeign {
		c.markFlatForeign()
	}
	return changed
}

// load builds the tree of a sentence from its heads and choices.
func (c *Repairer) load(words []conllu.Word, choices []Choice) {
	c.reset(words)
	c.choices = choices
	c.hasFlatForeign = false
	allGivenX := len(words) > 1
	for i := range words {
		choice := &choices[i]
		var l label
		if words[i].Head != 0 {
			l = c.labels[choice.Relation]
		}
		var upos tag
		if choice.UPOSScores != nil {
			upos = c.tags[choice.UPOS]
		} else {
			upos = tagOf(words[i].UPOS)
		}
		w := c.place(int32(i+1), l, upos)
		w.fillFeats, w.joined = choice.FillFeats, choice.Joined
		c.hasFlatForeign = c.hasFlatForeign || l.isFlatForeign
		allGivenX = allGivenX && upos == tagX && choice.UPOSScores == nil
	}
	// Some tools write X on every word as a placeholder, which says nothing.
	if allGivenX {
		for i := range c.nodes {
			c.nodes[i].tag = otherTag
		}
	}
}

func (t *tree) allViolations() set[rule] {
	var found set[rule]
	for i := int32(1); i <= t.lastWord(); i++ {
		found |= t.violations(i)
	}
	return found
}

func (t *tree) markFlatForeign() {
	for i := range t.nodes {
		if w := &t.nodes[i]; w.isFlatForeign {
			w.inFlatForeign = true
			t.nodes[w.head].inFlatForeign = true
		}
	}
}
