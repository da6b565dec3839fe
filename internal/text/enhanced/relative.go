package enhanced

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// linkRelativeClause makes an antecedent an argument of the clause that modifies it.
// In "the man who came", it takes the place of the relativiser "who", which is then
// its ref. In "the man I saw" there is only a gap, whose role has to be guessed.
func (e *Enhancer) linkRelativeClause(antecedent, clause int32) {
	isRelative := e.replaceRelativiser(antecedent, clause)
	if !isRelative && isMarkedRelative(e.word(clause).Deprel) {
		e.fillGap(antecedent, clause)
		isRelative = true
	}
	if isRelative {
		e.nodes[clause].antecedent = antecedent
	}
}

// linkCoordinatedRelativeClause handles the second "who" of "the man who came and who left".
func (e *Enhancer) linkCoordinatedRelativeClause(first, later int32) {
	if antecedent := e.nodes[first].antecedent; antecedent != none {
		e.replaceRelativiser(antecedent, later)
	}
}

// replaceRelativiser reports whether the clause has one.
func (e *Enhancer) replaceRelativiser(antecedent, clause int32) bool {
	relativiser := e.findRelativiser(antecedent, clause, clause, 0)
	if relativiser == none {
		return false
	}
	// Nothing below the antecedent has been visited, so the word has only its basic arc.
	basic := &e.arcs[e.nodes[relativiser].firstIn]
	head, label := basic.head, e.antecedentLabel(basic.label, antecedent)
	// The arc stays in its old head's list, where a ref is never passed on.
	basic.head, basic.label, basic.relation = antecedent, refLabel, ref
	e.add(head, antecedent, label)
	return true
}

// antecedentLabel fits a relativiser's label to the word that replaces it.
func (g *graph) antecedentLabel(label string, antecedent int32) string {
	upos := g.word(antecedent).UPOS
	switch {
	case conllu.Universal(label) == "advmod" && upos != "ADV":
		return "obl"
	case conllu.Universal(label) == "det":
		return "nmod"
	case label == activeSubject && upos == "VERB":
		return "csubj"
	case label == "obj" && upos == "VERB":
		return "ccomp"
	}
	return label
}

// deepestRelativiser is the depth of "which" in "the roof of which we want to mend", and one more.
const deepestRelativiser = 4

// A relativiser is not looked for in the clauses that have relativisers of their own,
// and a function word is none: it has no role for the antecedent to take.
var withoutRelativiser = setOf(relativeClause, advcl, conj, parataxis, mark, caseMarker, cc, aux, cop, fixed, unshared)

// findRelativiser returns the first word under head that is the clause's relativiser, or none.
func (e *Enhancer) findRelativiser(antecedent, clause, head int32, depth int) int32 {
	for w := e.nodes[head].firstChild; w != none; w = e.nodes[w].nextSibling {
		if withoutRelativiser.has(e.nodes[w].relation) {
			continue
		}
		if w < clause && e.isRelativiser(antecedent, clause, w) {
			return w
		}
		if depth+1 < deepestRelativiser {
			if found := e.findRelativiser(antecedent, clause, w, depth+1); found != none {
				return found
			}
		}
	}
	return none
}

func (e *Enhancer) isRelativiser(antecedent, clause, w int32) bool {
	word := e.word(w)
	switch word.UPOS {
	case "NOUN", "PROPN", "VERB", "NUM":
		return false
	}
	label, pronType := e.word(clause).Deprel, feature(word.Feats, "PronType")
	opensClause := e.headOf(w) == clause && (w == 1 || w == antecedent+1 || e.word(w-1).UPOS == "PUNCT")
	guess := strings.Contains(pronType, "Rel")
	if isMarkedRelative(label) && !guess {
		// Some treebanks give relativisers no PronType, or tag them as conjunctions.
		isArgument := setOf(subject, object).has(e.nodes[w].relation)
		isOddlyTagged := word.UPOS == "ADP" || word.UPOS == "SCONJ" || word.UPOS == "PRON" && word.Feats != "" && pronType == ""
		guess = pronType == "Int" || opensClause && isArgument && isOddlyTagged
	}
	return e.ask(isRelativiser, proposal{antecedent, w, refLabel}, guess, func(f *linear.Features) {
		for _, value := range [...]uint64{
			0,
			e.lemmaOf(w),
			hash(word.UPOS, pronType),
			hash(word.XPOS),
			linear.Pair(hash(word.Deprel), flags(opensClause)),
			linear.Pair(hash(word.UPOS), flags(opensClause)),
		} {
			f.Add(flags(isMarkedRelative(label), e.nodes[clause].relation == conj), value)
		}
	})
}

// fillGap gives the antecedent the first role that the clause seems to lack. An
// object or oblique goes to the last of a chain of verbs: "the book I want to read".
func (e *Enhancer) fillGap(antecedent, clause int32) {
	last := clause
	for next := e.child(last, xcomp); next != none && e.word(next).UPOS == "VERB"; next = e.child(last, xcomp) {
		last = next
	}
	isNominal := conllu.Universal(e.word(clause).Deprel) == "acl"
	offer := func(head int32, label string, guess bool) bool {
		describe := func(f *linear.Features) { e.describeGap(f, antecedent, clause, head, label) }
		yes := e.ask(fillsGap, proposal{head, antecedent, label}, guess && isNominal, describe)
		if yes {
			e.add(head, antecedent, label)
		}
		return yes
	}
	if !e.nodes[clause].below.has(subject) && offer(clause, e.subjectLabel(activeSubject, clause, clause), e.hasUnsaidSubject(clause)) {
		return
	}
	below := e.nodes[last].below
	takesObject := e.word(last).UPOS == "VERB" && !below.has(ccomp) && !e.isPassive(last) && e.strandedPreposition(last) == none
	if !below.has(object) && offer(last, "obj", takesObject) {
		return
	}
	offer(last, e.labelWithMarker(&e.graph, "obl", e.strandedPreposition(last)), true)
}

// hasUnsaidSubject is false for a verb in the first or second person, whose subject
// is a dropped pronoun and not the antecedent.
func (g *graph) hasUnsaidSubject(clause int32) bool {
	person := feature(g.word(g.finiteVerb(clause)).Feats, "Person")
	return person != "1" && person != "2"
}

// strandedPreposition returns the "in" of "the house I live in", or none.
func (g *graph) strandedPreposition(verb int32) int32 {
	for w := g.nodes[verb].firstChild; w != none; w = g.nodes[w].nextSibling {
		if g.nodes[w].relation == oblique && g.word(w).UPOS == "ADP" {
			return w
		}
	}
	return none
}

func (g *graph) describeGap(f *linear.Features, antecedent, clause, head int32, label string) {
	below := g.nodes[head].below
	for _, value := range [...]uint64{
		0,
		hash(g.word(clause).Deprel),
		g.lemmaOf(antecedent),
		hash(g.word(antecedent).UPOS),
		g.lemmaOf(head),
		g.inflectionOf(head),
		flags(below.has(object), below.has(ccomp), below.has(xcomp), below.has(cop)),
		flags(g.strandedPreposition(head) != none, g.isPassive(head)),
	} {
		f.Add(hash(conllu.Universal(label)), value)
	}
}
