package udrules

import (
	"slices"
	"strings"
)

// Traits is what the rules see of a FEATS. Work it out once for each that a model can write.
type Traits uint32

// The bits below these are for the value of ExtPos, where otherTag means none.
const (
	noExtPos Traits = 1 << otherTag
	typo     Traits = 1 << (iota + tags)
	negative
	possessive
	onlyForeign
	empty
)

// TraitsOf reads a FEATS, which is "" for "_".
func TraitsOf(feats string) Traits {
	traits, extPos := Traits(0), otherTag
	for feat := range strings.SplitSeq(feats, "|") {
		switch feat {
		case "Typo=Yes":
			traits |= typo
		case "Polarity=Neg":
			traits |= negative
		case "Poss=Yes":
			traits |= possessive
		}
		if value, ok := strings.CutPrefix(feat, "ExtPos="); ok {
			extPos = tagOf(value)
		}
	}
	switch feats {
	case "":
		traits |= empty
	case "Foreign=Yes":
		traits |= onlyForeign
	}
	return traits | 1<<extPos
}

// A Need is what a word's FEATS must have and lack. The zero Need allows any.
type Need struct {
	has, lacks Traits
	// NoLemma says that the word continues another (goeswith), and that its LEMMA must be "_".
	NoLemma bool
}

// Allows reports whether a FEATS meets the need.
func (n Need) Allows(t Traits) bool { return t&n.lacks == 0 && t&n.has == n.has }

// canWrite reports whether the model has a FEATS for the tag that meets the need.
func (t *tree) canWrite(upos tag, n Need) bool {
	return slices.ContainsFunc(t.writable[upos], n.Allows)
}

// Need returns what the rules ask of word i, counted from 0, of the sentence last
// repaired. Some bundle of the word's UPOS meets it, if there is any.
func (c *Chooser) Need(i int) Need {
	w := &c.nodes[i+1]
	need := Need{lacks: c.badExtPos[w.kind], NoLemma: w.kind == goeswith && c.active.has(goeswithBare)}
	if w.counts[fixedPart] == 0 && w.counts[goeswithPart] == 0 && w.kind != goeswith && w.kind != advmod && !c.anyForeign && c.hasPlain.has(w.tag) {
		return need
	}
	wish := func(wanted bool, has, lacks Traits) {
		if more := (Need{need.has | has, need.lacks | lacks, need.NoLemma}); wanted && c.canWrite(w.tag, more) {
			need = more
		}
	}
	lacks := need.lacks
	need.lacks = 0
	wish(true, 0, lacks)
	wish(need.NoLemma, empty, 0)
	wish(w.counts[goeswithPart] > 0 && c.active.has(goeswithTypo), typo, 0)
	wish(w.counts[fixedPart] > 0 && c.active.has(fixedTag), 0, 1<<tagPROPN)
	wish(w.counts[fixedPart] > 0 && c.active.has(fixedExtPos), 0, noExtPos)
	wish(w.kind == advmod && arcFaults[c.nodes[w.head].kind][advmod]&c.active != 0, negative, 0)
	wish(c.anyForeign && w.inForeign && c.active.has(foreignTags), onlyForeign, 0)
	return need
}
