package udrules

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A relation is a universal relation, without its subtype. Those that no rule
// mentions are all otherRelation.
type relation uint8

const (
	otherRelation relation = iota
	acl
	advcl
	advmod
	appos
	aux
	caseMarker
	cc
	ccomp
	clf
	compound
	conj
	cop
	csubj
	det
	discourse
	dislocated
	expl
	fixed
	flat
	goeswith
	iobj
	mark
	nmod
	nsubj
	nummod
	obj
	obl
	orphan
	parataxis
	punct
	reparandum
	root
	vocative
	relationCount
)

var relationsByName = map[string]relation{
	"acl": acl, "advcl": advcl, "advmod": advmod, "appos": appos, "aux": aux, "case": caseMarker, "cc": cc, "ccomp": ccomp,
	"clf": clf, "compound": compound, "conj": conj, "cop": cop, "csubj": csubj, "det": det, "discourse": discourse,
	"dislocated": dislocated, "expl": expl, "fixed": fixed, "flat": flat, "goeswith": goeswith, "iobj": iobj, "mark": mark,
	"nmod": nmod, "nsubj": nsubj, "nummod": nummod, "obj": obj, "obl": obl, "orphan": orphan, "parataxis": parataxis,
	"punct": punct, "reparandum": reparandum, "root": root, "vocative": vocative,
}

// A role is a class of dependents that some rule counts for each head.
type role uint8

const (
	noRole role = iota
	activeSubject
	passiveSubject
	object
	activeAux
	passiveAux
	fixedPart    // a later word of a fixed expression
	goeswithPart // a later part of a word that is written apart
	roleCount
)

// A label is all that the rules need to know of a DEPREL.
type label struct {
	relation      relation
	role          role
	isFlatForeign bool
}

func labelOf(deprel string) label {
	name, subtype, _ := strings.Cut(deprel, ":")
	r := relationsByName[unicode.Lower(name)]
	return label{relation: r, role: roleOf(r, subtype), isFlatForeign: deprel == "flat:foreign"}
}

// IsCopula reports whether a DEPREL is cop or a subtype of it.
func IsCopula(deprel string) bool { return deprel == "cop" || strings.HasPrefix(deprel, "cop:") }

func roleOf(r relation, subtype string) role {
	switch r {
	case nsubj, csubj:
		switch subtype {
		case "pass":
			return passiveSubject
		case "outer": // UD allows it beside another subject
			return noRole
		}
		return activeSubject
	case aux:
		if subtype == "pass" {
			return passiveAux
		}
		return activeAux
	case obj:
		return object
	case fixed:
		return fixedPart
	case goeswith:
		return goeswithPart
	}
	return noRole
}

// isContinuation reports whether the word is a later part of a fixed expression,
// or of a word that is written apart.
func (l label) isContinuation() bool { return l.role == fixedPart || l.role == goeswithPart }
