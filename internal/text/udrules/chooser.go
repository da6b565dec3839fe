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

// A Choice is a word's label and tag, and what the model thinks of the others.
// Scores are log odds, indexed like the Chooser's names; -Inf rules a name out.
type Choice struct {
	Relation       int // not read for the root
	RelationScores []float32
	UPOS           int       // not read without UPOSScores
	UPOSScores     []float32 // nil if the word's own UPOS stands
	FillFeats      bool      // its FEATS will be chosen to meet its Need
	Joined         bool      // no space follows it in the text
}

// A Chooser repairs sentences for one goroutine.
type Chooser struct {
	tree
	search
	relations  []relation
	tags       []tag
	badExtPos  [kinds]Traits
	hasPlain   set[tag] // the tags that can be written without ExtPos
	anyForeign bool
	choices    []Choice
}

// NewChooser enforces rules for a model with these names of relations and tags.
// There are no bundles if it predicts no FEATS.
func NewChooser(enforced Rules, relations, upos []string, bundles []Bundle) *Chooser {
	c := &Chooser{tree: tree{active: enforced.set()}}
	for _, name := range relations {
		c.relations = append(c.relations, relationOf(name))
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
			c.hasPlain |= setOf(t)
		}
	}
	for k := range kinds {
		for t := range tags {
			if tagFaults[k][t]&c.active != 0 {
				c.badExtPos[k] |= 1 << t
			}
		}
	}
	return c
}

// Repair changes the choices' Relation and UPOS, at the least loss of score that a
// short search finds, until the rules hold. It changes a word's Head where that
// costs less or nothing else helps, and reports whether it changed anything. The
// words must be one tree, and stay one with the same root. Their UPOS, Feats and
// Lemma are taken as given, and a fault that follows from those alone remains.
func (c *Chooser) Repair(words []conllu.Word, choices []Choice) (changed bool) {
	c.load(words, choices)
	for i := int32(1); int(i) <= len(words); i++ {
		if c.faults(i) != 0 {
			changed = c.repairLabels()
			break
		}
	}
	if c.active.has(punctCrossing) && c.mayCross() {
		c.linkAll()
		changed = c.uncrossPunctuation() || changed
	}
	for i := 0; i < len(words) && (changed || c.anyForeign); i++ {
		w := &c.nodes[i+1]
		if words[i].Head = int(w.head); w.foreign {
			w.inForeign, c.nodes[w.head].inForeign, c.anyForeign = true, true, true
		}
	}
	return changed
}

func (c *Chooser) load(words []conllu.Word, choices []Choice) {
	c.reset(words)
	c.choices, c.anyForeign = choices, false
	placeholders := len(words) > 1 // a given X on every word says nothing
	for i := range words {
		choice, r, upos := &choices[i], relation{}, tagOf(words[i].UPOS)
		if words[i].Head != 0 {
			r = c.relations[choice.Relation]
		}
		if choice.UPOSScores != nil {
			upos = c.tags[choice.UPOS]
		}
		w := c.place(int32(i+1), r, upos)
		w.fillFeats, w.joined = choice.FillFeats, choice.Joined
		c.anyForeign = c.anyForeign || r.foreign
		placeholders = placeholders && upos == tagX && choice.UPOSScores == nil
	}
	for i := 1; i <= len(words) && placeholders; i++ {
		c.nodes[i].tag = otherTag
	}
}
