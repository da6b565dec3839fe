package udrules

import (
	"math/bits"
	"slices"
	"strings"
)

// Traits is all that the rules need to know of a FEATS, as a set of bits. Work it
// out once for each FEATS that a model can write.
type Traits uint32

// The lowest tagCount bits stand for the values of ExtPos, and exactly one of them
// is set. That of otherTag means that there is no ExtPos.
const noExtPos Traits = 1 << otherTag

const (
	typo        Traits = 1 << (iota + tagCount) // has Typo=Yes
	negative                                    // has Polarity=Neg
	possessive                                  // has Poss=Yes
	onlyForeign                                 // is Foreign=Yes and nothing else
	noFeats                                     // is empty
)

func extPosTrait(upos tag) Traits { return 1 << upos }

func (t Traits) extPos() tag { return tag(bits.TrailingZeros32(uint32(t))) }

// TraitsOf reads a FEATS, which is "" for "_".
func TraitsOf(feats string) Traits {
	switch feats {
	case "":
		return noFeats | noExtPos
	case "Foreign=Yes":
		return onlyForeign | noExtPos
	}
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
	return traits | extPosTrait(extPos)
}

// A Need is what a word's FEATS must have and lack. The zero Need allows any FEATS.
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

// Need returns what the rules ask of a word, counted from 0, of the sentence last
// repaired. It leaves out any demand that the model cannot meet with the word's UPOS.
func (c *Repairer) Need(word int) Need {
	w := &c.nodes[word+1]
	forbiddenExtPos := c.forbiddenExtPos[w.relation]
	isOrdinary := !w.isContinued() && w.relation != goeswith && w.relation != advmod && !w.inFlatForeign
	if isOrdinary && c.writableWithoutExtPos.has(w.tag) {
		return Need{lacks: forbiddenExtPos}
	}

	need := Need{NoLemma: w.relation == goeswith && c.enforced.has(goeswithBare)}
	// demand adds to the need, unless the model could then write no FEATS.
	demand := func(more Need) {
		both := Need{has: need.has | more.has, lacks: need.lacks | more.lacks, NoLemma: need.NoLemma}
		if c.canWrite(w.tag, both) {
			need = both
		}
	}
	demand(Need{lacks: forbiddenExtPos})
	if need.NoLemma {
		demand(Need{has: noFeats})
	}
	if w.roles[goeswithPart] > 0 && c.enforced.has(goeswithTypo) {
		demand(Need{has: typo})
	}
	if w.roles[fixedPart] > 0 && c.enforced.has(fixedTag) {
		demand(Need{lacks: extPosTrait(tagPROPN)})
	}
	isUnfitTag := tagViolations[w.relation][w.tag]&c.enforced != 0 || w.tag == tagPROPN
	if w.roles[fixedPart] > 0 && (c.enforced.has(fixedExtPos) || c.enforced.has(fixedHeadTag) && isUnfitTag) {
		demand(Need{lacks: noExtPos})
	}
	// Only a negation may be the advmod of a function word.
	if w.relation == advmod && arcViolations[c.nodes[w.head].relation][advmod]&c.enforced != 0 {
		demand(Need{has: negative})
	}
	if w.inFlatForeign && c.enforced.has(foreignTags) {
		demand(Need{has: onlyForeign})
	}
	return need
}
