package train

import (
	"maps"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// minSilverBundle is how often a labelling model must give a FEATS that the treebank lacks,
// for it to become a class. Rarer ones are mostly its mistakes.
const minSilverBundle = 3

// bundleColumns returns those of XPOS and FEATS that a model predicts: the ones that its
// base does or, failing that, the ones that the recipe names and the treebank has.
func (c *Corpus) bundleColumns(n *corpusCounts, r *recipe.Recipe, base *spagomodel.Model) conllu.Columns {
	if inherited := base.Columns() & bundled; inherited != 0 {
		return inherited
	}
	var present conllu.Columns
	for i, t := range c.tagSets.values {
		if n.goldTagSets[i] > 0 {
			present |= t.columns()
		}
	}
	return present & columnsNamed(r.Predicts)
}

// bundled are the columns that a bundle has.
const bundled = conllu.XPOS | conllu.Feats

// columnsNamed returns the bundled columns among some that a recipe names.
func columnsNamed(names []string) (columns conllu.Columns) {
	if slices.Contains(names, recipe.XPOS) {
		columns |= conllu.XPOS
	}
	if slices.Contains(names, recipe.Feats) {
		columns |= conllu.Feats
	}
	return columns
}

// columns returns the bundled columns in which t has a value.
func (t tagSet) columns() (columns conllu.Columns) {
	if t.xpos != "" {
		columns |= conllu.XPOS
	}
	if t.feats != "" {
		columns |= conllu.Feats
	}
	return columns
}

// bundle returns t's values in some columns.
func (t tagSet) bundle(columns conllu.Columns) (b spagomodel.Bundle) {
	if columns&conllu.XPOS != 0 {
		b.XPOS = t.xpos
	}
	if columns&conllu.Feats != 0 {
		b.Feats = t.feats
	}
	return b
}

// groupNames returns the UPOS of each list of a model's bundles.
func groupNames(classes *card.Classes) []string {
	if len(classes.UPOS) == 0 {
		return []string{""}
	}
	return classes.UPOS
}

func bundlesOf(m *spagomodel.Model, upos string) []spagomodel.Bundle {
	if i := slices.Index(groupNames(&m.Card.Classes), upos); i >= 0 && i < len(m.Bundles) {
		return m.Bundles[i]
	}
	return nil
}

// newBundles returns a list of bundles for each UPOS.
func (c *Corpus) newBundles(n *corpusCounts, classes *card.Classes, columns conllu.Columns, base *spagomodel.Model) [][]spagomodel.Bundle {
	if columns == 0 {
		return nil
	}
	order := slices.Sorted(maps.Values(c.tagSets.numbers))
	slices.SortStableFunc(order, func(a, b int32) int { return n.tagSets[b] - n.tagSets[a] })
	byUPOS := map[string][]int32{}
	for _, i := range order {
		upos := c.tagSets.values[i].upos
		byUPOS[upos] = append(byUPOS[upos], i)
	}
	var lists [][]spagomodel.Bundle
	for _, upos := range groupNames(classes) {
		lists = append(lists, c.bundlesFor(n, byUPOS[upos], columns, bundlesOf(base, upos)))
	}
	return lists
}

// bundlesFor lists the bundles of the tag sets of one UPOS: the inherited ones, those of the
// treebank, and then one for each FEATS that comes without an XPOS to be trusted. Such a FEATS
// is from the model-labelled data, or from a treebank whose XPOS teaches nothing.
func (c *Corpus) bundlesFor(n *corpusCounts, tagSets []int32, columns conllu.Columns, inherited []spagomodel.Bundle) []spagomodel.Bundle {
	list, trusted := slices.Clone(inherited), newXPOSChooser()
	for _, b := range inherited {
		trusted.add(b, 1)
	}
	for _, i := range tagSets {
		if t := c.tagSets.values[i]; n.goldTagSets[i] > 0 && t.unknown&columns == 0 {
			list = append(list, t.bundle(columns))
			trusted.add(t.bundle(columns), n.goldTagSets[i])
		}
	}
	for _, i := range tagSets {
		t := c.tagSets.values[i]
		if n.goldTagSets[i] == 0 && n.tagSets[i] < minSilverBundle {
			continue
		}
		b := t.bundle(columns)
		switch {
		case len(trusted.bundles) == 0:
			list = append(list, b)
		case (columns&^t.unknown)&conllu.Feats != 0 && !trusted.hasFeats[b.Feats]:
			list = append(list, spagomodel.Bundle{XPOS: trusted.agreeing(b), Feats: b.Feats})
		}
	}
	return extended(nil, list)
}

// rightBundles returns the classes in a list that training counts as right for a tag set: its
// own bundle or, if that is not one or is only partly known, all that share a column with it.
func rightBundles(list []spagomodel.Bundle, t tagSet, columns conllu.Columns) []int32 {
	known, own := columns&^t.unknown, t.bundle(columns)
	if known == 0 {
		return nil
	}
	if class := classOf(list, own); class != none && known == columns {
		return []int32{class}
	}
	var classes []int32
	for class, b := range list {
		if known&conllu.Feats != 0 && b.Feats == own.Feats || known == conllu.XPOS && b.XPOS == own.XPOS {
			classes = append(classes, int32(class))
		}
	}
	return classes
}
