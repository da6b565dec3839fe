package enhanced

import (
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// addControlledSubject gives an xcomp its subject. The rule of thumb takes the head's
// object, as in "told Bo to go", and otherwise its subject, as in "Ann wants to go".
func (e *Enhancer) addControlledSubject(head, controlled int32) {
	if e.nodes[controlled].below.has(subject) {
		return
	}
	likeliest := e.likeliestController(head)
	for _, role := range [...]relation{object, indirectObject, subject} {
		for _, number := range e.inherited {
			a := e.arcs[number]
			if a.relation != role {
				continue
			}
			label := activeSubject
			if conllu.Universal(a.label) == "csubj" {
				label = "csubj"
			}
			describe := func(f *linear.Features) { e.describeController(f, a, controlled) }
			if e.ask(controls, proposal{controlled, a.dependent, label}, role == likeliest, describe) {
				e.add(controlled, a.dependent, e.controlledLabel(label, controlled))
			}
		}
		if e.nodes[controlled].below.has(subject) {
			return
		}
	}
}

func (g *graph) likeliestController(head int32) relation {
	for _, role := range [...]relation{object, indirectObject} {
		if g.nodes[head].below.has(role) {
			return role
		}
	}
	return subject
}

func (e *Enhancer) controlledLabel(label string, controlled int32) string {
	switch {
	case e.model.PlainControl && label == activeSubject && e.hasPassiveSubject && e.isPassive(controlled):
		return passiveSubject
	case e.model.PlainControl:
		return label
	case label == activeSubject:
		return activeSubject + controlSuffix // a constant, which allocates nothing
	}
	return label + controlSuffix
}

func (g *graph) describeController(f *linear.Features, a arc, controlled int32) {
	below := g.nodes[a.head].below
	role := linear.Pair(uint64(a.relation), flags(below.has(object), below.has(indirectObject)))
	for _, value := range [...]uint64{
		0,
		hash(a.label),
		g.lemmaOf(a.head),
		g.inflectionOf(controlled),
		hash(g.word(a.head).UPOS),
		flags(below.has(expl), below.has(oblique), g.headOf(a.dependent) == a.head),
		hash(feature(g.word(a.dependent).Feats, "Case")),
	} {
		f.Add(role, value)
	}
}
