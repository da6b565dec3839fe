package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// An instance is a sentence as one update shows it. Its memory is reused.
type instance struct {
	sentence
	casing casing
	places []int32
}

// augment sets the instance to a sentence or, with the given chance, to one of the
// variants that real text has and treebanks have too few of.
func (x *instance) augment(s sentence, chance float64, l *lookup, rng *rand.Rand) {
	x.tokens = append(x.tokens[:0], s.tokens...)
	x.softTargets, x.rehearsed, x.casing = s.softTargets, s.rehearsed, asWritten
	if chance > 0 && l.unaccented != nil && rng.IntN(unaccentedRarity) == 0 {
		for i := range x.tokens {
			x.tokens[i].form = l.unaccented[x.tokens[i].form]
		}
	}
	if rng.Float64() >= chance {
		return
	}
	last := len(x.tokens) - 1
	stop := func(i int) bool { return i == last && l.tagSets[x.tokens[i].tags].punctuation }
	stopOrArticle := func(i int) bool { return stop(i) || l.tagSets[x.tokens[i].tags].article }
	switch rng.IntN(16) { // the number of cases gives each variant its weight
	case 0, 1, 2:
		x.dropLeaves(stop)
	case 3, 4, 5:
		x.casing = upperCase
	case 6, 7:
		x.casing = lowerCase
	case 8, 9:
		x.casing = titleCase
	case 10, 11, 12, 13: // a headline
		x.casing = []casing{asWritten, upperCase, titleCase, titleCase}[rng.IntN(4)]
		x.dropLeaves(stopOrArticle)
	case 14:
		x.dropLeaves(stop)
		x.addToRoot(l.emoticon, false)
	default:
		x.addToRoot(l.emoticon, rng.IntN(2) == 0)
	}
}

// unaccentedRarity says that one sentence in so many is shown without its diacritics, in
// a language that people often write so.
const unaccentedRarity = 25

// numberUnaccented gives each form's spelling without diacritics a number too.
func (c *Corpus) numberUnaccented() {
	if !c.rules.OftenUnaccented() {
		return
	}
	for len(c.unaccented) < len(c.forms.values) {
		form := c.forms.values[len(c.unaccented)]
		c.unaccented = append(c.unaccented, c.forms.of(spelling.WithoutDiacritics(form), strings.Clone))
	}
}

// dropLeaves removes the chosen words, unless they are the root or have dependents.
func (x *instance) dropLeaves(chosen func(i int) bool) {
	const hasDependents = 1
	x.places = append(x.places[:0], make([]int32, len(x.tokens)+1)...)
	for _, t := range x.tokens {
		x.places[t.head] = hasDependents
	}
	kept := x.tokens[:0]
	for i, t := range x.tokens {
		if x.places[i+1] == hasDependents || t.head == transition.Root || !chosen(i) {
			kept = append(kept, t)
			x.places[i+1] = int32(len(kept))
		}
	}
	x.places[transition.Root] = transition.Root
	for i := range kept {
		kept[i].head = x.places[kept[i].head]
	}
	x.tokens, x.softTargets = kept, nil
}

// addToRoot puts a dependent of the root word first or last.
func (x *instance) addToRoot(word token, first bool) {
	if word.form == none {
		return
	}
	word.head = 1 + int32(slices.IndexFunc(x.tokens, func(t token) bool { return t.head == transition.Root }))
	if !first {
		x.tokens = append(x.tokens, word)
		return
	}
	x.tokens, x.softTargets = slices.Insert(x.tokens, 0, word), nil
	for i := range x.tokens {
		if x.tokens[i].head != transition.Root {
			x.tokens[i].head++
		}
	}
}

// tree returns the instance's tree in dst's memory.
func (x *instance) tree(dst transition.Tree) transition.Tree {
	dst = append(dst[:0], transition.Root)
	for _, t := range x.tokens {
		dst = append(dst, int(t.head))
	}
	return dst
}
