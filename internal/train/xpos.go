package train

import (
	"math"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// An xposChooser learns how XPOS and FEATS go together for one UPOS, in order to find the
// XPOS for a new FEATS. Here a feature is a name with its value, such as Mood=Imp.
type xposChooser struct {
	bundles  []spagomodel.Bundle
	hasFeats map[string]bool
	words    int
	counts   map[string]map[string]int // of words, by feature and XPOS
}

func newXPOSChooser() *xposChooser {
	return &xposChooser{hasFeats: map[string]bool{}, counts: map[string]map[string]int{}}
}

func featuresOf(feats string) []string {
	return strings.FieldsFunc(feats, func(r rune) bool { return r == '|' })
}

// add notes that so many words have a bundle.
func (c *xposChooser) add(b spagomodel.Bundle, words int) {
	c.bundles = append(c.bundles, b)
	c.hasFeats[b.Feats] = true
	c.words += words
	for _, feature := range featuresOf(b.Feats) {
		if c.counts[feature] == nil {
			c.counts[feature] = map[string]int{}
		}
		c.counts[feature][b.XPOS] += words
	}
}

// agreeing returns the proposed XPOS if it has been seen with each known feature of the proposed
// FEATS, and otherwise that of the nearest bundle. It returns "" rather than an XPOS that spells
// out another value, as a positional tag for the third person would for Person=2.
func (c *xposChooser) agreeing(proposed spagomodel.Bundle) string {
	features, xpos := featuresOf(proposed.Feats), proposed.XPOS
	isKnown := slices.ContainsFunc(c.bundles, func(b spagomodel.Bundle) bool { return b.XPOS == xpos })
	neverSeenWith := func(feature string) bool { return c.counts[feature] != nil && c.counts[feature][xpos] == 0 }
	if !isKnown || slices.ContainsFunc(features, neverSeenWith) {
		xpos = c.nearest(proposed).XPOS
	}
	if slices.ContainsFunc(features, func(feature string) bool { return c.contradicts(xpos, feature) }) {
		return ""
	}
	return xpos
}

// nearest returns the bundle whose features differ least from those of another, where a rare
// feature weighs more than a common one. Of equals it takes one with the same XPOS, or the first added.
func (c *xposChooser) nearest(to spagomodel.Bundle) spagomodel.Bundle {
	wanted := featuresOf(to.Feats)
	best, least := spagomodel.Bundle{}, math.Inf(1)
	for _, b := range c.bundles {
		features := featuresOf(b.Feats)
		distance := c.weightOfMissing(wanted, features) + c.weightOfMissing(features, wanted)
		if distance < least || distance == least && b.XPOS == to.XPOS {
			best, least = b, distance
		}
	}
	return best
}

// weightOfMissing sums the inverse frequencies, as logarithms, of the features that others lacks.
func (c *xposChooser) weightOfMissing(features, others []string) (weight float64) {
	for _, feature := range features {
		if slices.Contains(others, feature) {
			continue
		}
		words := 1
		for _, n := range c.counts[feature] {
			words += n
		}
		weight += math.Log(float64(c.words+2) / float64(words))
	}
	return weight
}

// contradicts reports whether XPOS spells out a feature's name, and this XPOS stands for another
// value. It spells out a name if knowing XPOS removes nine tenths of the errors in guessing the value.
func (c *xposChooser) contradicts(xpos, feature string) bool {
	const errorsLeft = 0.1
	if c.counts[feature][xpos] > 0 {
		return false
	}
	name, _, _ := strings.Cut(feature, "=")
	words, commonest, commonestByXPOS := 0, 0, map[string]int{}
	for other, byXPOS := range c.counts {
		if !strings.HasPrefix(other, name+"=") {
			continue
		}
		withValue := 0
		for tag, n := range byXPOS {
			withValue += n
			commonestByXPOS[tag] = max(commonestByXPOS[tag], n)
		}
		words += withValue
		commonest = max(commonest, withValue)
	}
	errorsGivenXPOS := words
	for _, n := range commonestByXPOS {
		errorsGivenXPOS -= n
	}
	return commonestByXPOS[xpos] > 0 && float64(errorsGivenXPOS) < errorsLeft*float64(words-commonest)
}
