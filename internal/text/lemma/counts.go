package lemma

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
	"unique"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// mostSilverTypes bounds the different model-labelled words that are counted at once.
const mostSilverTypes = 400_000

// Counts gathers what Train learns from. The zero value is ready.
type Counts struct {
	gold   map[wordType]*int // the treebank's words
	silver map[wordType]*int // the words that a model labelled
	listed []listRow

	// The gold words that have no lemma, and those of them in one of the isolatingScripts.
	unlemmatised, isolating int
	// The gold words whose lemma starts with their particle, less those whose lemma does not.
	particleVotes int
}

// A wordType is what words must share to be counted together.
type wordType struct {
	form, lemma, upos, xpos, feats string
	first                          bool // in its sentence
	verbatim                       bool // the form is as written, and not as the model reads it
}

// AddListed adds the next row of a full-form list, whose commonest forms come first.
func (c *Counts) AddListed(w conllu.Word) {
	if !hasLemma(&w) {
		return
	}
	row := listRow{form: w.Form, lemma: w.Lemma, pos: posOf(w.UPOS)}
	if w.XPOS != "" || w.Feats != "" {
		row.tags = hashTags(w.XPOS, w.Feats)
	}
	c.listed = append(c.listed, row)
}

// Add counts a word, unless it has no lemma. Words that are not gold are a model's
// labels: they add forms and lemmas that the gold words lack, and change nothing else.
func (c *Counts) Add(w conllu.Word, firstInSentence, gold bool) {
	if !hasLemma(&w) {
		if gold {
			first, _ := utf8.DecodeRuneInString(w.Form)
			c.unlemmatised++
			c.isolating += int(bit(unicode.In(first, isolatingScripts...)))
		}
		return
	}
	if c.gold == nil {
		c.gold, c.silver = map[wordType]*int{}, map[wordType]*int{}
	}
	t := wordType{form: spelling.Plain(w.Form), lemma: spelling.Plain(w.Lemma), upos: w.UPOS, xpos: w.XPOS, feats: w.Feats, first: firstInSentence}
	if t.form == "" || t.lemma == "" || t.isPartOfItsLemma() {
		return
	}
	if !gold {
		count(c.silver, t)
		if len(c.silver) >= mostSilverTypes {
			c.forgetRarest()
		}
		return
	}
	if t.form == w.Form {
		t.lemma = strings.TrimSpace(w.Lemma)
	}
	count(c.gold, t)
	if t.form != w.Form && isTidy(w.Form) {
		t.form, t.lemma, t.verbatim = w.Form, strings.TrimSpace(w.Lemma), true
		count(c.gold, t)
	}
}

func hasLemma(w *conllu.Word) bool {
	return w.Lemma != "" && w.Lemma != "_" && max(len(w.Form), len(w.Lemma)) <= longestWord
}

// isolatingScripts are those of languages that do not inflect, whose treebanks may leave
// out the lemmas because each is its form.
var isolatingScripts = []*unicode.RangeTable{unicode.Thai, unicode.Lao, unicode.Khmer}

// lemmasAreForms reports a treebank that has no lemmas, and is mostly in such a script.
func (c *Counts) lemmasAreForms() bool { return len(c.gold) == 0 && 2*c.isolating > c.unlemmatised }

// isPartOfItsLemma reports the first part of a word that was written apart. UD gives
// it the lemma of the whole word.
func (t *wordType) isPartOfItsLemma() bool {
	return len(t.lemma) > len(t.form)+2 && strings.HasPrefix(t.lemma, t.form) && strings.Contains(t.feats, "Typo=Yes")
}

func (t *wordType) word() *conllu.Word {
	return &conllu.Word{Form: t.form, UPOS: t.upos, XPOS: t.xpos, Feats: t.feats}
}

// count copies a new type's strings, so that the text around them can be freed.
func count(counts map[wordType]*int, t wordType) {
	n := counts[t]
	if n == nil {
		t.form, t.lemma = strings.Clone(t.form), strings.Clone(t.lemma)
		t.upos, t.xpos, t.feats = unique.Make(t.upos).Value(), unique.Make(t.xpos).Value(), unique.Make(t.feats).Value()
		n = new(int)
		counts[t] = n
	}
	*n++
}

func (c *Counts) forgetRarest() {
	for floor := 1; len(c.silver) > mostSilverTypes*3/4; floor *= 2 {
		maps.DeleteFunc(c.silver, func(_ wordType, n *int) bool { return *n <= floor })
	}
}

// A sample is a word type with what training works out about it.
type sample struct {
	wordType
	count    int
	source   source
	lower    string // the form in lower case
	shortest script
	script   script // the shortest that the rules allow
	entry
}

// A source says where a sample's lemma comes from.
type source uint8

const (
	fromTreebank     source = iota
	fromCheckedModel        // a model's label that the list bears out
	fromSecondWord          // likewise, for a form that the treebank has with another lemma
	fromModel
	fromList
)

func (s *sample) isGold() bool { return s.source == fromTreebank }

// samples returns the types in a fixed order.
func samples(counts map[wordType]*int, from source) []*sample {
	var all []*sample
	for t, n := range counts {
		all = append(all, &sample{wordType: t, count: *n, source: from})
	}
	slices.SortFunc(all, func(a, b *sample) int {
		if order := strings.Compare(a.form, b.form); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.lemma, b.lemma), strings.Compare(a.upos, b.upos), strings.Compare(a.xpos, b.xpos),
			strings.Compare(a.feats, b.feats), cmp.Compare(bit(a.first), bit(b.first)), cmp.Compare(bit(a.verbatim), bit(b.verbatim)))
	})
	return all
}
