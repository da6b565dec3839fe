package udrules

import "strings"

// A kind is a universal relation that some rule speaks of.
type kind uint8

const (
	otherKind kind = iota
	acl
	advcl
	advmod
	appos
	aux
	caseKind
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
	kinds
)

var kindNames = map[string]kind{
	"acl": acl, "advcl": advcl, "advmod": advmod, "appos": appos, "aux": aux, "case": caseKind, "cc": cc, "ccomp": ccomp,
	"clf": clf, "compound": compound, "conj": conj, "cop": cop, "csubj": csubj, "det": det, "discourse": discourse,
	"dislocated": dislocated, "expl": expl, "fixed": fixed, "flat": flat, "goeswith": goeswith, "iobj": iobj, "mark": mark,
	"nmod": nmod, "nsubj": nsubj, "nummod": nummod, "obj": obj, "obl": obl, "orphan": orphan, "parataxis": parataxis,
	"punct": punct, "reparandum": reparandum, "root": root, "vocative": vocative,
}

// A role is what a head counts among its dependents.
type role uint8

const (
	noRole role = iota
	activeSubject
	passiveSubject
	object
	plainAux
	passiveAux
	fixedPart
	goeswithPart
	roles
)

// A relation is what the rules see of a DEPREL.
type relation struct {
	kind    kind
	role    role
	foreign bool // flat:foreign
}

func relationOf(deprel string) relation {
	name, subtype, _ := strings.Cut(deprel, ":")
	r := relation{kind: kindNames[strings.ToLower(name)], foreign: deprel == "flat:foreign"}
	switch isSubject := r.kind == nsubj || r.kind == csubj; {
	case isSubject && subtype == "pass":
		r.role = passiveSubject
	case isSubject && subtype != "outer":
		r.role = activeSubject
	case r.kind == aux && subtype == "pass":
		r.role = passiveAux
	default:
		r.role = [kinds]role{obj: object, aux: plainAux, fixed: fixedPart, goeswith: goeswithPart}[r.kind]
	}
	return r
}

// A tag is a UPOS. No rule holds against otherTag, which is absent or not UD's.
type tag uint8

const (
	otherTag tag = iota
	tagADJ
	tagADP
	tagADV
	tagAUX
	tagCCONJ
	tagDET
	tagINTJ
	tagNOUN
	tagNUM
	tagPART
	tagPRON
	tagPROPN
	tagPUNCT
	tagSCONJ
	tagSYM
	tagVERB
	tagX
	tags
)

var tagNames = [tags]string{"", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}

// tagSlot is a perfect hash of tagNames.
func tagSlot(upos string) uint8 { return upos[0] + 1*uint8(len(upos)) + 3*upos[len(upos)-1] }

var tagSlots = func() (slots [256]tag) {
	for t := tagADJ; t < tags; t++ {
		slots[tagSlot(tagNames[t])] = t
	}
	return slots
}()

func tagOf(upos string) tag {
	if upos != "" {
		if t := tagSlots[tagSlot(upos)]; tagNames[t] == upos {
			return t
		}
	}
	return otherTag
}

// A set holds kinds, tags or rules.
type set[T ~uint8] uint64

func setOf[T ~uint8](members ...T) (s set[T]) {
	for _, m := range members {
		s |= 1 << m
	}
	return s
}

func (s set[T]) has(member T) bool { return s>>(member&63)&1 != 0 }
