package train

import (
	"maps"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// minTypes is the number of different words in which an affix must occur, to
// say more than the words' own vectors do.
const minTypes = 3

// corpusCounts are the frequencies in a corpus. Only the treebank counts towards the classes: a
// model chooses among those alone, whatever else a labelling model wrote.
type corpusCounts struct {
	forms, tagSets              []int // by number, in the whole corpus
	words                       lexicon.Counts
	goldTagSets                 []int
	relations, lifts, rootLabel lexicon.Counts
}

func (c *Corpus) count() *corpusCounts {
	n := &corpusCounts{
		forms: make([]int, len(c.forms.values)), tagSets: make([]int, len(c.tagSets.values)), words: lexicon.Counts{},
		relations: lexicon.Counts{}, lifts: lexicon.Counts{}, rootLabel: lexicon.Counts{},
	}
	tally := func(sentences []sentence) {
		for _, s := range sentences {
			for _, t := range s.tokens {
				n.forms[t.form]++
				n.tagSets[t.tags]++
			}
		}
	}
	tally(c.treebank.sentences)
	n.goldTagSets = slices.Clone(n.tagSets)
	tally(c.silver.sentences)
	for _, s := range c.treebank.sentences {
		for _, t := range s.tokens {
			if t.head == transition.Root {
				n.rootLabel[c.relations.values[t.relation]]++
			} else {
				n.relations[c.relations.values[t.relation]]++
			}
			if t.lift != none {
				n.lifts[c.relations.values[t.lift]]++
			}
		}
	}
	for i, form := range c.forms.values {
		n.words[string(spelling.AppendKey(nil, form))] += n.forms[i]
	}
	return n
}

// extended returns what base has, in its order, and then what is new.
func extended[T string | spagomodel.Bundle](base, more []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(base, more), func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}

// newLexicon extends base, which may be empty.
func (c *Corpus) newLexicon(n *corpusCounts, r *recipe.Recipe, base *lexicon.Lexicon) *lexicon.Lexicon {
	spellings, tags := lexicon.Counts{}, lexicon.Counts{}
	if r.Affixes {
		for i, form := range c.forms.values {
			spellings[string(c.rules.AppendShape(nil, form))] += n.forms[i]
		}
		for key := range n.words {
			for kind, affix := range c.rules.Affixes([]byte(key)) {
				spellings[string(kind)+string(affix)]++
			}
		}
	}
	for i, t := range c.tagSets.values {
		for key := range lexicon.TagKeys(&conllu.Word{UPOS: t.upos, XPOS: t.xpos, Feats: t.feats}, r) {
			tags[key] += n.goldTagSets[i]
		}
	}
	words, features := n.words.AtLeast(r.MinCount), spellings.AtLeast(minTypes)
	if r.MaxWords > 0 {
		words, features = words[:min(len(words), r.MaxWords)], features[:min(len(features), r.MaxWords/2+1)]
	}
	if r.Variants > 0 {
		words = append(words, spelling.Emoticon)
	}
	return &lexicon.Lexicon{
		Rules: c.rules, Words: keys.New(extended(base.Words.Keys(), words)),
		Spellings: keys.New(extended(base.Spellings.Keys(), features)), Tags: keys.New(extended(base.Tags.Keys(), tags.AtLeast(1))),
	}
}

// newClasses extends base, which may be empty.
func (c *Corpus) newClasses(n *corpusCounts, base card.Classes) card.Classes {
	upos, xpos := lexicon.Counts{}, lexicon.Counts{}
	for i, t := range c.tagSets.values {
		upos[t.upos] += n.goldTagSets[i]
		xpos[t.xpos] += n.goldTagSets[i]
	}
	delete(upos, "")
	delete(xpos, "")
	classes := card.Classes{
		Deprels: extended(base.Deprels, n.relations.AtLeast(1)), Lifts: extended(base.Lifts, n.lifts.AtLeast(1)),
		UPOS: extended(base.UPOS, upos.AtLeast(1)), XPOS: extended(base.XPOS, xpos.AtLeast(1)),
	}
	if len(classes.Deprels) == 0 {
		classes.Deprels = []string{"dep"}
	}
	if root := n.rootLabel.AtLeast(1)[0]; root != card.RootLabel && !slices.Contains(classes.Deprels, root) {
		classes.Root = root
	}
	return classes
}

// bundleColumns returns the columns that the treebank teaches a model's bundles.
// A base that has bundles keeps its columns, and learns from no treebank that lacks one.
func (c *Corpus) bundleColumns(n *corpusCounts, r *recipe.Recipe, base *spagomodel.Model) conllu.Columns {
	var present conllu.Columns
	for i, t := range c.tagSets.values {
		if n.goldTagSets[i] > 0 && t.xpos != "" && slices.Contains(r.Predicts, recipe.XPOS) {
			present |= conllu.XPOS
		}
		if n.goldTagSets[i] > 0 && t.feats != "" && slices.Contains(r.Predicts, recipe.Feats) {
			present |= conllu.Feats
		}
	}
	switch had := base.Columns() &^ conllu.Lemma; {
	case had == 0:
		return present
	case present&had == had:
		return had
	}
	return 0
}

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

// newBundles lists those of base, and then the others, commonest first.
func (c *Corpus) newBundles(n *corpusCounts, classes *card.Classes, columns conllu.Columns, base *spagomodel.Model) [][]spagomodel.Bundle {
	if columns == 0 && len(base.Bundles) == 0 {
		return nil
	}
	order := slices.Sorted(maps.Values(c.tagSets.numbers))
	slices.SortStableFunc(order, func(a, b int32) int { return n.goldTagSets[b] - n.goldTagSets[a] })
	seen := map[string][]spagomodel.Bundle{}
	for _, i := range order {
		if t := c.tagSets.values[i]; columns != 0 && n.goldTagSets[i] > 0 {
			seen[t.upos] = append(seen[t.upos], t.bundle(columns))
		}
	}
	var lists [][]spagomodel.Bundle
	for _, upos := range groupNames(classes) {
		lists = append(lists, extended(bundlesOf(base, upos), seen[upos]))
	}
	return lists
}
