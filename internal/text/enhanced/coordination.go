package enhanced

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// A coordination is a first conjunct and a later one, with what every question about the two needs.
type coordination struct {
	first, later int32
	// own has the later one's dependents as they were before any question was answered.
	own                              relations
	agrees                           bool
	firstInflection, laterInflection uint64
}

// shareDependents gives a later conjunct those dependents of the first that it
// shares: "Ann" in "Ann came and left", and "books" in "buy and sell books".
func (e *Enhancer) shareDependents(first, later int32) {
	if len(e.inherited) == 0 {
		return
	}
	c := coordination{first, later, e.nodes[later].below, e.agree(first, later), e.inflectionOf(first), e.inflectionOf(later)}
	for _, number := range e.inherited {
		a := e.arcs[number]
		if a.relation == subject && c.own.has(subject) || a.relation == object && c.own.has(object) {
			continue
		}
		describe := func(f *linear.Features) { e.describeSharedDependent(f, a, &c) }
		if !e.ask(sharesDependent, proposal{later, a.dependent, a.label}, e.probablyShares(a, &c), describe) {
			continue
		}
		label := a.label
		if a.relation == subject {
			label = e.subjectLabel(label, first, later)
		}
		e.add(later, a.dependent, label)
	}
}

// probablyShares is the rule of thumb. A predicate shares a subject unless it is an
// order or disagrees in person, and a verb shares a complement that follows it.
func (g *graph) probablyShares(a arc, c *coordination) bool {
	first, word := g.word(c.first), g.word(c.later)
	switch a.relation {
	case subject:
		isPredicate := word.UPOS == "VERB" || word.UPOS == "AUX" || c.own.has(cop) ||
			word.UPOS == "ADJ" || g.nodes[c.first].below.has(cop) || g.nodes[c.first].relation == xcomp
		isBetween := c.first < a.dependent && a.dependent < c.later
		return isPredicate && !c.own.has(expl) && c.agrees && (!isBetween || first.UPOS == word.UPOS)
	case object, ccomp:
		return a.dependent > c.later && word.UPOS == "VERB" && !c.own.hasAny(object, ccomp)
	}
	return false
}

// agree reports whether two predicates can have one subject, as far as their finite verbs show.
func (g *graph) agree(first, later int32) bool {
	a, b := g.word(g.finiteVerb(first)).Feats, g.word(g.finiteVerb(later)).Feats
	if feature(b, "Mood") == "Imp" && feature(a, "Mood") != "Imp" {
		return false
	}
	if feature(a, "VerbForm") != "Fin" || feature(b, "VerbForm") != "Fin" {
		return true
	}
	for _, name := range [...]string{"Person", "Number"} {
		if x, y := feature(a, name), feature(b, name); x != "" && y != "" && x != y {
			return false
		}
	}
	return true
}

// finiteVerb returns a predicate's first auxiliary or copula, or else the predicate.
func (g *graph) finiteVerb(predicate int32) int32 {
	return cmp.Or(g.nodes[predicate].firstAuxiliary, predicate)
}

// subjectLabel fits a shared subject's label to the voice of the later conjunct, as
// in "Ann came and was seen".
func (e *Enhancer) subjectLabel(label string, first, later int32) string {
	switch {
	case label == activeSubject && e.hasPassiveSubject && e.isPassive(later):
		return passiveSubject
	case label == passiveSubject && !e.isPassive(later) && !e.sharesAuxiliary(first, later):
		return activeSubject
	}
	return label
}

func (g *graph) isPassive(predicate int32) bool {
	for w := g.nodes[predicate].firstChild; w != none; w = g.nodes[w].nextSibling {
		if label := g.word(w).Deprel; label == "aux:pass" || label == "expl:pass" {
			return true
		}
	}
	return feature(g.word(predicate).Feats, "Voice") == "Pass"
}

// sharesAuxiliary reports whether a conjunct is like "heard" in "was seen and heard".
func (g *graph) sharesAuxiliary(first, later int32) bool {
	return !g.nodes[later].below.hasAny(aux, cop, object) && g.inflectionOf(first) == g.inflectionOf(later)
}

func (g *graph) describeSharedDependent(f *linear.Features, a arc, c *coordination) {
	later, own := c.later, c.own
	first, word := g.word(a.head), g.word(later)
	side := flags(a.dependent < a.head, a.dependent > later)
	// Every feature is about one relation in one place, and says whether the conjunct has its like.
	kind := linear.Pair(hash(conllu.Universal(a.label)), side<<1|flags(own.has(a.relation)))
	distance := bits.Len(uint(max(later-a.head, a.head-later)))
	coordinator := g.child(later, cc)
	for _, value := range [...]uint64{
		0,
		hash(a.label),
		hash(first.UPOS, word.UPOS),
		c.laterInflection,
		linear.Pair(c.firstInflection, c.laterInflection),
		flags(own.has(subject), own.has(aux), own.has(cop), own.has(expl)),
		linear.Pair(hash(word.UPOS), flags(g.nodes[a.head].below.has(cop), own.has(cop), own.has(subject))),
		uint64(own),
		uint64(distance),
		g.lemmaOf(coordinator),
		g.lemmaOf(a.dependent),
		g.lemmaOf(later),
		hash(g.word(a.dependent).UPOS),
		hash(first.Deprel),
		flags(c.agrees, first.Feats == word.Feats),
		flags(g.headOf(a.dependent) == a.head, g.nodes[later].firstChild == coordinator && coordinator == later-1),
	} {
		f.Add(kind, value)
	}
}

// shareHeads gives a later conjunct the heads of the first: "Bo" is a subject too in
// "Ann and Bo came".
func (e *Enhancer) shareHeads(later int32) {
	first := e.headOf(later)
	for number := e.nodes[first].firstIn; number != none; number = e.arcs[number].nextIn {
		a := e.arcs[number]
		if a.relation == ref || a.relation == unshared {
			continue
		}
		// UD's guidelines say nothing for these three, and treebanks differ.
		guess := a.relation != root && a.relation != conj && a.relation != parataxis
		describe := func(f *linear.Features) {
			name := hash(conllu.Universal(a.label))
			f.Add(name, 0)
			f.Add(name, flags(a.head == e.headOf(first), e.nodes[later].below.has(subject)))
			f.Add(name, flags(e.word(first).UPOS == e.word(later).UPOS))
		}
		if e.ask(sharesHead, proposal{a.head, later, a.label}, guess, describe) {
			e.add(a.head, later, e.sharedHeadLabel(a, later))
		}
	}
}

// sharedHeadLabel prefers a conjunct's own case marker: "in Rome and at home".
func (e *Enhancer) sharedHeadLabel(a arc, later int32) string {
	basic := e.word(a.dependent).Deprel
	if a.relation == conj || !e.nodes[later].below.hasAny(caseMarker, mark) || !strings.HasPrefix(a.label, basic) {
		return a.label
	}
	if own := e.labelFor(&e.graph, later, basic); own != basic {
		return own
	}
	return a.label
}
