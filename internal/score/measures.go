package score

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"golang.org/x/text/unicode/norm"
)

// A Measure is one of the official scorer's, from the shared tasks of CoNLL 2018 and
// IWPT 2020, or the share of named entities that are exactly right.
type Measure int

// The measures, in the official order.
const (
	Tokens Measure = iota
	Sentences
	Words
	UPOS
	XPOS
	UFeats
	AllTags
	Lemmas
	UAS
	LAS
	CLAS
	MLAS
	BLEX
	ELAS
	EULAS
	Entities
	measures
)

func (m Measure) String() string {
	return [measures]string{"Tokens", "Sentences", "Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas", "UAS", "LAS", "CLAS", "MLAS", "BLEX", "ELAS", "EULAS", "Entities"}[m]
}

// JudgesWords reports whether the measure calls each aligned word right or wrong.
func (m Measure) JudgesWords() bool { return Words < m && m <= BLEX }

// Counts are what is behind one measure. Aligned is 0 unless it judges words.
type Counts struct{ Correct, Gold, System, Aligned int }

func (c *Counts) add(more Counts) {
	c.Correct += more.Correct
	c.Gold += more.Gold
	c.System += more.System
}

// Precision is the share of the system's items that are right.
func (c Counts) Precision() float64 { return Percent(c.Correct, c.System) }

// Recall is the share of the gold items that the system has.
func (c Counts) Recall() float64 { return Percent(c.Correct, c.Gold) }

// F1 is their harmonic mean, which is plain accuracy if both sides have the same words.
func (c Counts) F1() float64 { return Percent(2*c.Correct, c.Gold+c.System) }

// AlignedAccuracy is the share of the aligned words that are right.
func (c Counts) AlignedAccuracy() float64 { return Percent(c.Correct, c.Aligned) }

// addSpans counts and drops spans until one list is empty.
func (c *Counts) addSpans(gold, system *[]span) {
	for len(*gold) > 0 && len(*system) > 0 {
		g, s := (*gold)[0], (*system)[0]
		c.Correct += oneIf(g == s)
		if g.end <= s.end {
			c.Gold++
			*gold = (*gold)[1:]
		}
		if s.end <= g.end {
			c.System++
			*system = (*system)[1:]
		}
	}
}

// addRest counts the spans that are left at the end, which have no match.
func (c *Counts) addRest(gold, system []span) {
	c.Gold += len(gold)
	c.System += len(system)
}

func set(names string) map[string]bool {
	members := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		members[name] = true
	}
	return members
}

var (
	contentRelations = set(`acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat
		goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative xcomp`)
	functionalRelations = set("aux case cc clf cop det mark")
	// The official scorer leaves out the features that became universal after 2018.
	scoredFeatures = set(`Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood Number NumType Person
		Polarity Polite Poss PronType Reflex Tense VerbForm Voice`)
)

func sameFeats(a, b string) bool {
	scored := func(feats string) []string {
		list := slices.DeleteFunc(strings.Split(feats, "|"), func(feat string) bool {
			name, _, _ := strings.Cut(feat, "=")
			return !scoredFeatures[name]
		})
		slices.Sort(list)
		return list
	}
	return a == b || slices.Equal(scored(a), scored(b))
}

// sameHead reports whether a word has a match with the matching head.
func (w *word) sameHead() bool {
	if w.match == nil {
		return false
	}
	if w.head == nil || w.match.head == nil {
		return w.head == w.match.head
	}
	return w.head.match == w.match.head
}

func (w *word) sameArc() bool {
	return w.sameHead() && conllu.Universal(w.Deprel) == conllu.Universal(w.match.Deprel)
}

// sameMorphology reports whether a gold word matches s, with its relation, UPOS and features.
func sameMorphology(g, s *word) bool {
	return g.match == s && conllu.Universal(g.Deprel) == conllu.Universal(s.Deprel) && g.UPOS == s.UPOS && sameFeats(g.Feats, s.Feats)
}

// verdicts says by which measures a gold word's match is right.
func (w *word) verdicts() [measures]bool {
	s := w.match
	upos, xpos, feats, arc := w.UPOS == s.UPOS, w.XPOS == s.XPOS, sameFeats(w.Feats, s.Feats), w.sameArc()
	lemma := w.Lemma == "" || w.Lemma == s.Lemma || norm.NFD.String(w.Lemma) == norm.NFD.String(s.Lemma)
	return [measures]bool{
		Words: true, UPOS: upos, XPOS: xpos, UFeats: feats, AllTags: upos && xpos && feats, Lemmas: lemma,
		UAS: w.sameHead(), LAS: arc, CLAS: arc, BLEX: arc && lemma,
		MLAS: arc && upos && feats && slices.EqualFunc(w.functional, s.functional, sameMorphology),
	}
}

// lastMeasure returns the last of the measures that count the word: CLAS, MLAS and
// BLEX count only content words.
func (w *word) lastMeasure() Measure {
	if contentRelations[conllu.Universal(w.Deprel)] {
		return BLEX
	}
	return LAS
}
