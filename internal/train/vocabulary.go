package train

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// minTypes is the number of different words in which an affix must occur, to
// say more than the words' own vectors do.
const minTypes = 3

// corpusCounts are the frequencies in a corpus. Only the treebank counts towards
// the relations and the UPOS and XPOS tags, whatever else a labelling model wrote.
type corpusCounts struct {
	forms, tagSets              []int // by number, in the whole corpus
	words                       lexicon.Counts
	goldTagSets                 []int
	relations, lifts, rootLabel lexicon.Counts
	entityTypes                 lexicon.Counts
}

func (c *Corpus) count() *corpusCounts {
	c.numberUnaccented()
	n := &corpusCounts{
		forms: make([]int, len(c.forms.values)), tagSets: make([]int, len(c.tagSets.values)), words: lexicon.Counts{},
		relations: lexicon.Counts{}, lifts: lexicon.Counts{}, rootLabel: lexicon.Counts{}, entityTypes: lexicon.Counts{},
	}
	tally := func(sentences []sentence) {
		for _, s := range sentences {
			for _, t := range s.tokens {
				n.forms[t.form]++
				n.tagSets[t.tags]++
				if t.entity != none && c.marks.values[t.entity] != "" {
					entityType, _ := splitMark(c.marks.values[t.entity])
					n.entityTypes[entityType]++
				}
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
	for form, unaccented := range c.unaccented {
		if int(unaccented) != form {
			n.forms[unaccented] += n.forms[form] / unaccentedRarity
		}
	}
	for i, form := range c.forms.values {
		n.words[string(spelling.AppendKey(nil, form))] += n.forms[i]
	}
	return n
}

// extended returns what base has, in its order, and then what is new.
func extended[T comparable](base, more []T) []T {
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
		if n.tagSets[i] >= minSilverBundle {
			for key := range lexicon.TagKeys(&conllu.Word{Feats: t.feats}, r) {
				tags[key] += n.tagSets[i] - n.goldTagSets[i]
			}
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
func (c *Corpus) newClasses(n *corpusCounts, r *recipe.Recipe, base card.Classes) card.Classes {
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
		Entities: base.Entities,
	}
	if r.EntityWeight > 0 {
		classes.Entities = extended(base.Entities, n.entityTypes.AtLeast(1))
	}
	if len(classes.Deprels) == 0 {
		classes.Deprels = []string{"dep"}
	}
	if root := n.rootLabel.AtLeast(1)[0]; root != card.RootLabel && !slices.Contains(classes.Deprels, root) {
		classes.Root = root
	}
	return classes
}
