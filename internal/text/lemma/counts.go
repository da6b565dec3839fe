package lemma

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// mostLabelled bounds the different model-labelled words that are counted at once.
const mostLabelled = 400_000

// Counts gathers what Train learns from. The zero value is ready.
type Counts struct {
	gold, labelled map[sighting]*int
	listed         []sighting
}

// AddListed adds the next row of a full-form lexicon.
func (c *Counts) AddListed(w conllu.Word) {
	c.listed = append(c.listed, sighting{form: w.Form, lemma: w.Lemma, upos: w.UPOS, xpos: w.XPOS, feats: w.Feats})
}

type sighting struct {
	form, lemma, upos, xpos, feats string
	first                          bool
	respelled                      bool // the form is not as spelling.Plain has it
}

// Add counts a word, unless it has no lemma. Words that are not gold are a model's
// labels: they add forms and lemmas that the gold words lack, and change nothing else.
func (c *Counts) Add(w conllu.Word, firstInSentence, gold bool) {
	// The later parts of a word that was written apart have no lemma.
	if w.Lemma == "" || w.Lemma == "_" || max(len(w.Form), len(w.Lemma)) > longestWord {
		return
	}
	if c.gold == nil {
		c.gold, c.labelled = map[sighting]*int{}, map[sighting]*int{}
	}
	s := sighting{spelling.Plain(w.Form), spelling.Plain(w.Lemma), w.UPOS, w.XPOS, w.Feats, firstInSentence, false}
	if s.form == "" || s.lemma == "" {
		return
	}
	// The first part of a word written apart has the whole's lemma, which is no lemma of that part.
	if len(s.lemma) > len(s.form)+2 && strings.HasPrefix(s.lemma, s.form) && strings.Contains(s.feats, "Typo=Yes") {
		return
	}
	if !gold {
		count(c.labelled, s)
		if len(c.labelled) >= mostLabelled {
			c.forgetRarest()
		}
		return
	}
	if s.form == w.Form {
		s.lemma = strings.TrimSpace(w.Lemma)
	}
	count(c.gold, s)
	if s.form != w.Form && isTidy(w.Form) {
		s.form, s.lemma, s.respelled = w.Form, strings.TrimSpace(w.Lemma), true
		count(c.gold, s)
	}
}

func count(counts map[sighting]*int, s sighting) {
	n := counts[s]
	if n == nil {
		s.form, s.lemma = strings.Clone(s.form), strings.Clone(s.lemma)
		s.upos, s.xpos, s.feats = unique.Make(s.upos).Value(), unique.Make(s.xpos).Value(), unique.Make(s.feats).Value()
		n = new(int)
		counts[s] = n
	}
	*n++
}

func (c *Counts) forgetRarest() {
	for floor := 1; len(c.labelled) > mostLabelled*3/4; floor *= 2 {
		maps.DeleteFunc(c.labelled, func(_ sighting, n *int) bool { return *n <= floor })
	}
}

// A sample is a sighting with what training works out about it.
type sample struct {
	sighting
	count int
	gold  bool
	lower string
	entry
	rules [2]change // of the beginning and of the end
}

// samples returns the sightings of at least floor, in a fixed order.
func samples(counts map[sighting]*int, floor int, gold bool) []*sample {
	var all []*sample
	for s, n := range counts {
		if *n >= floor {
			all = append(all, &sample{sighting: s, count: *n, gold: gold})
		}
	}
	slices.SortFunc(all, func(a, b *sample) int {
		if order := strings.Compare(a.form, b.form); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.lemma, b.lemma), strings.Compare(a.upos, b.upos), strings.Compare(a.xpos, b.xpos),
			strings.Compare(a.feats, b.feats), cmp.Compare(one(a.first), one(b.first)))
	})
	return all
}

func (s *sample) word() *conllu.Word {
	return &conllu.Word{Form: s.form, UPOS: s.upos, XPOS: s.xpos, Feats: s.feats}
}
