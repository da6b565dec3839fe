package train

import (
	"slices"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

// A Corpus holds the training sentences at some 30 bytes a word, by numbering
// each distinct form, set of tags, relation and entity mark.
type Corpus struct {
	rules           spelling.Rules
	forms           numbering[string] // as the rules read them
	unaccented      []int32           // for each form, its number without diacritics; nil unless people write so
	tagSets         numbering[tagSet]
	relations       numbering[string]
	marks           numbering[string] // the values of Word.Entity
	treebank        part
	silver          part
	heldOut         Data
	segments        segment.Corpus
	lemmas          lemma.Counts
	survey          udrules.Survey
	graphs          enhanced.Trainer
	valid           *udrules.Language // nil unless the model must pass the validator
	tree            transition.Tree
	wantsLemmas     bool
	wantsSegments   bool
	firstOnly       conllu.Columns // what only the first file of the treebank teaches
	firstTokensOnly bool           // and whether the tokeniser too learns from that file alone
	ignoresMarks    bool           // of the treebank
	skipRelations   []string
	treebankSeen    int
}

// A part is the treebank or the model-labelled data.
type part struct {
	card.Data
	sentences []sentence
}

type sentence struct {
	tokens      []token
	softTargets []softTarget
	// rehearsed marks a model-labelled sentence in a final epoch, whose tree teaches nothing.
	rehearsed bool
}

// A token is a word of a projective tree.
type token struct {
	form, tags, relation int32
	head                 int32
	lift                 int32 // if the arc was lifted, the relation of its true head; else none
	entity               int32 // its mark, or none if its file has no marks
}

// none stands for a number that is absent.
const none = -1

// A tagSet is the tags of a word. An empty cell is a value like any other, unless its column is unknown.
type tagSet struct {
	upos, xpos, feats string
	unknown           conllu.Columns
}

// A softTarget is the runner-up to one of a labelling model's choices. Training gives it
// a share of the probability that the choice would otherwise get alone.
type softTarget struct {
	word        int32
	column      softColumn
	alternative int32   // a head, a relation, or a tagSet of a UPOS alone
	share       float32 // of the probability of the two together
}

type softColumn uint8

const (
	softHead softColumn = iota
	softRelation
	softUPOS
)

// numbering gives each distinct value the next number.
type numbering[T string | tagSet] struct {
	values  []T
	numbers map[T]int32
}

// of returns the number of a value. It keeps a detached copy of a new one, so that the text around it can be freed.
func (n *numbering[T]) of(value T, detach func(T) T) int32 {
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]int32{}
		}
		value, number = detach(value), int32(len(n.values))
		n.values, n.numbers[value] = append(n.values, value), number
	}
	return number
}

func (t tagSet) detached() tagSet {
	return tagSet{strings.Clone(t.upos), strings.Clone(t.xpos), strings.Clone(t.feats), t.unknown}
}

// add takes a sentence that is a labelled tree.
func (c *Corpus) add(to *part, words []conllu.Word) {
	if c.valid != nil {
		c.valid.Conform(words)
	}
	c.graphs.Add(words, to == &c.treebank)
	c.tree = append(c.tree[:0], transition.Root)
	for i := range words {
		c.tree = append(c.tree, words[i].Head)
	}
	projective, tokens := lifted(c.tree), make([]token, len(words))
	for i := range words {
		w := &words[i]
		tokens[i] = token{
			form: c.forms.of(c.rules.Read(w.Form), strings.Clone), tags: c.tagSets.of(tagSet{upos: w.UPOS, xpos: w.XPOS, feats: w.Feats}, tagSet.detached),
			relation: c.relations.of(w.Deprel, strings.Clone), head: int32(projective[i+1]), lift: none,
			entity: c.marks.of(w.Entity, strings.Clone),
		}
		if projective[i+1] != w.Head {
			tokens[i].lift = c.relations.of(words[w.Head-1].Deprel, strings.Clone)
		}
	}
	if c.wantsLemmas {
		c.lemmas.AddSentence(words, to == &c.treebank)
	}
	if to == &c.treebank {
		c.survey.Add(words)
	}
	to.sentences = append(to.sentences, sentence{tokens: tokens})
	to.Sentences++
	to.Words += len(words)
}

// markUnknown takes all the sentences of one file. It makes them teach nothing about the
// ignored columns, nor about XPOS, FEATS or entities if none of their words has any.
func (c *Corpus) markUnknown(file []sentence, ignored conllu.Columns) {
	var present conllu.Columns
	hasEntities := false
	for _, s := range file {
		for _, t := range s.tokens {
			present |= c.tagSets.values[t.tags].columns()
			hasEntities = hasEntities || c.marks.values[t.entity] != ""
		}
	}
	known := present &^ ignored
	for _, s := range file {
		for i := range s.tokens {
			t := &s.tokens[i]
			if !hasEntities {
				t.entity = none
			}
			if known != bundled {
				old := c.tagSets.values[t.tags]
				kept := old.bundle(known)
				t.tags = c.tagSets.of(tagSet{old.upos, kept.XPOS, kept.Feats, bundled &^ known}, tagSet.detached)
			}
		}
	}
}

// softTargetsIn reads what the teacher's --probabilities writes into MISC.
func (c *Corpus) softTargetsIn(s *conllu.Sentence) []softTarget {
	var softTargets []softTarget
	for i := range s.Words {
		misc := s.Words[i].Misc
		if !strings.Contains(misc, "Probs=") {
			continue
		}
		w := &s.Words[i]
		if name, share := runnerUp(misc, "HeadProbs", strconv.Itoa(w.Head)); share > 0 {
			if head, err := strconv.Atoi(name); err == nil && head >= 0 && head <= len(s.Words) && head != i+1 {
				softTargets = append(softTargets, softTarget{int32(i), softHead, int32(head), share})
			}
		}
		if name, share := runnerUp(misc, "DeprelProbs", w.Deprel); share > 0 {
			softTargets = append(softTargets, softTarget{int32(i), softRelation, c.relations.of(name, strings.Clone), share})
		}
		if name, share := runnerUp(misc, "UposProbs", w.UPOS); share > 0 {
			softTargets = append(softTargets, softTarget{int32(i), softUPOS, c.tagSets.of(tagSet{upos: name}, tagSet.detached), share})
		}
	}
	return slices.Clip(softTargets)
}

// runnerUp reads a value such as "obl:0.61,nmod:poss:0.35".
func runnerUp(misc, key, chosen string) (name string, share float32) {
	list, _ := conllu.MiscValue(misc, key)
	var own, best float64
	for item := range strings.SplitSeq(list, ",") {
		colon := strings.LastIndexByte(item, ':')
		switch p, err := strconv.ParseFloat(item[colon+1:], 32); {
		case colon < 0 || err != nil || !(p > 0 && p <= 1):
		case item[:colon] == chosen:
			own = p
		case p > best:
			name, best = item[:colon], p
		}
	}
	if best == 0 {
		return "", 0
	}
	return name, float32(best / (own + best))
}
