package enhanced

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A relation is a class of labels that the rules treat alike.
type relation uint8

const (
	modifier relation = iota // any that is not named below, such as amod
	subject
	object
	indirectObject
	oblique
	nmod
	ccomp
	xcomp
	advcl
	relativeClause // any acl, and advcl:relcl
	aux
	cop
	expl
	caseMarker
	mark
	cc
	conj
	fixed
	parataxis
	root
	ref
	unshared // punct and others that belong to one word alone
)

// The labels that the rules write.
const (
	activeSubject  = "nsubj"
	passiveSubject = "nsubj:pass"
	controlSuffix  = ":xsubj"
	refLabel       = "ref"
)

func relationOf(label string) relation {
	switch conllu.Universal(label) {
	case "nsubj", "csubj":
		return subject
	case "obj":
		return object
	case "iobj":
		return indirectObject
	case "obl":
		return oblique
	case "nmod":
		return nmod
	case "ccomp":
		return ccomp
	case "xcomp":
		return xcomp
	case "advcl":
		if isMarkedRelative(label) {
			return relativeClause
		}
		return advcl
	case "acl":
		return relativeClause
	case "aux":
		return aux
	case "cop":
		return cop
	case "expl":
		return expl
	case "case":
		return caseMarker
	case "mark":
		return mark
	case "cc":
		return cc
	case "conj":
		return conj
	case "fixed":
		return fixed
	case "parataxis":
		return parataxis
	case "root":
		return root
	case refLabel:
		return ref
	case "punct", "goeswith", "flat", "reparandum", "orphan", "list", "dep":
		return unshared
	}
	return modifier
}

// A relationMemo saves calls of relationOf, since a parser writes only a few dozen labels.
type relationMemo [256]struct {
	label    string
	relation relation
}

// of returns relationOf(label).
func (m *relationMemo) of(label string) relation {
	if label == "" {
		return modifier
	}
	last := len(label) - 1
	key := uint32(last)<<24 | uint32(label[0])<<16 | uint32(label[last/2])<<8 | uint32(label[last])
	slot := &m[key*0x85ebca6b>>24] // this multiplier gives each label of English a slot of its own
	if slot.label != label {
		slot.label, slot.relation = label, relationOf(label)
	}
	return slot.relation
}

// isMarkedRelative reports whether a label says that its clause is a relative one.
// Some treebanks write a plain acl for those too.
func isMarkedRelative(label string) bool { return strings.Contains(label, ":relcl") }

// relations is a set, with one bit for each.
type relations uint32

func setOf(members ...relation) relations {
	var set relations
	for _, r := range members {
		set |= 1 << r
	}
	return set
}

func (s relations) has(r relation) bool             { return s&(1<<r) != 0 }
func (s relations) hasAny(members ...relation) bool { return s&setOf(members...) != 0 }

// mayBeShared has the dependents that conjuncts can have in common.
var mayBeShared = ^setOf(cc, conj, fixed, root, ref, unshared)

// feature returns the value of one feature in a FEATS, or "".
func feature(feats, name string) string {
	value, _ := conllu.MiscValue(feats, name) // the two columns are written alike
	return value
}
