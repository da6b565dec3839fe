// Package udrules makes labels and tags meet the universal rules of Universal
// Dependencies, those of its validator's level 3, at the least loss of score. A
// Survey finds the rules that a treebank obeys, and a Chooser enforces them. It
// knows no network.
package udrules

import (
	"math/bits"
	"slices"
)

// Rules names some rules, mostly as the validator names their violations. A name
// from a later release is ignored.
type Rules []string

type rule uint8

const (
	detTag rule = iota
	nummodTag
	advmodTag
	explTag
	auxTag
	copTag
	caseTag
	markTag
	ccTag
	punctTag
	punctRelation
	fixedTag
	goeswithTag
	conjDirection
	fixedDirection
	flatDirection
	goeswithDirection
	apposDirection
	markCaseLeaf
	auxCopLeaf
	detLeaf
	clfLeaf
	ccLeaf
	fixedLeaf
	goeswithLeaf
	punctLeaf
	oneSubject
	oneObject
	passiveAuxSubject
	passiveSubjectAux
	oblOfNominal
	orphanHead
	foreignTags
	fixedGap
	fixedExtPos
	goeswithGap
	goeswithTypo
	goeswithBare
	punctCrossing
	rules
)

// A definition says which words a rule is about, and for the three families of
// rules that are tables, what it allows them.
type definition struct {
	name       string
	about      set[kind]
	tags       set[tag]  // that they may have
	rightward  bool      // they follow their heads
	dependents set[kind] // that they may have
}

var (
	nominal     = setOf(tagNOUN, tagPROPN, tagPRON)
	neverMarker = setOf(tagPROPN, tagADJ, tagPRON, tagDET, tagNUM, tagAUX)
	// Even a function word can be written apart, repaired, coordinated and punctuated.
	anywhere = setOf(goeswith, reparandum, conj, punct)

	nominalKinds = setOf(nsubj, obj, iobj, obl, vocative, dislocated, expl, nmod)
	gappedKinds  = setOf(conj, parataxis, root, csubj, ccomp, advcl, acl, reparandum)
	ownerKinds   = setOf(appos, acl, nmod) // what a possessive determiner may have too
)

var definitions = [rules]definition{
	detTag:        {name: "rel-upos-det", about: setOf(det), tags: setOf(tagDET, tagPRON)},
	nummodTag:     {name: "rel-upos-nummod", about: setOf(nummod), tags: setOf(tagNUM, tagNOUN, tagSYM)},
	advmodTag:     {name: "rel-upos-advmod", about: setOf(advmod), tags: setOf(tagADV, tagADJ, tagCCONJ, tagDET, tagPART, tagSYM)},
	explTag:       {name: "rel-upos-expl", about: setOf(expl), tags: setOf(tagPRON, tagDET, tagPART)},
	auxTag:        {name: "rel-upos-aux", about: setOf(aux), tags: setOf(tagAUX)},
	copTag:        {name: "rel-upos-cop", about: setOf(cop), tags: setOf(tagAUX, tagPRON, tagDET, tagSYM)},
	caseTag:       {name: "rel-upos-case", about: setOf(caseKind), tags: ^neverMarker},
	markTag:       {name: "rel-upos-mark", about: setOf(mark), tags: ^(neverMarker | setOf(tagNOUN, tagINTJ))},
	ccTag:         {name: "rel-upos-cc", about: setOf(cc), tags: ^(neverMarker | setOf(tagNOUN, tagINTJ, tagVERB))},
	punctTag:      {name: "rel-upos-punct", about: setOf(punct), tags: setOf(tagPUNCT)},
	punctRelation: {name: "upos-rel-punct", about: setOf(punct)},
	fixedTag:      {name: "rel-upos-fixed", about: setOf(fixed), tags: ^setOf(tagPROPN)},
	goeswithTag:   {name: "goeswith-upos", about: setOf(goeswith), tags: setOf(tagX)},

	conjDirection:     {name: "right-to-left-conj", about: setOf(conj), rightward: true},
	fixedDirection:    {name: "right-to-left-fixed", about: setOf(fixed), rightward: true},
	flatDirection:     {name: "right-to-left-flat", about: setOf(flat), rightward: true},
	goeswithDirection: {name: "right-to-left-goeswith", about: setOf(goeswith), rightward: true},
	apposDirection:    {name: "right-to-left-appos", about: setOf(appos), rightward: true},

	markCaseLeaf: {name: "leaf-mark-case", about: setOf(mark, caseKind), dependents: anywhere | setOf(fixed, cc, advmod, obl)},
	auxCopLeaf:   {name: "leaf-aux-cop", about: setOf(aux, cop), dependents: anywhere | setOf(fixed, cc)},
	detLeaf:      {name: "leaf-det", about: setOf(det), dependents: anywhere | setOf(fixed, cc, advmod, obl, det, caseKind, clf, flat, compound, discourse, parataxis)},
	clfLeaf:      {name: "leaf-clf", about: setOf(clf), dependents: anywhere | setOf(fixed, cc, advmod, obl)},
	ccLeaf:       {name: "leaf-cc", about: setOf(cc), dependents: anywhere | setOf(fixed)},
	fixedLeaf:    {name: "leaf-fixed", about: setOf(fixed), dependents: anywhere},
	goeswithLeaf: {name: "leaf-goeswith", about: setOf(goeswith), dependents: setOf(root)}, // which is to say none
	punctLeaf:    {name: "leaf-punct", about: setOf(punct), dependents: setOf(punct)},

	oneSubject: {name: "too-many-subjects", about: setOf(nsubj, csubj)},
	oneObject:  {name: "too-many-objects", about: setOf(obj)},
	// These two are not the validator's. The survey counts them against passives alone.
	passiveAuxSubject: {name: "passive-aux-active-subject"},
	passiveSubjectAux: {name: "passive-subject-active-aux"},

	oblOfNominal:  {name: "obl-should-be-nmod", about: setOf(obl)},
	orphanHead:    {name: "orphan-parent", about: setOf(orphan)},
	foreignTags:   {name: "flat-foreign-upos-feats"},
	fixedGap:      {name: "fixed-gap", about: setOf(fixed)},
	fixedExtPos:   {name: "fixed-without-extpos", about: setOf(fixed)},
	goeswithGap:   {name: "goeswith-gap", about: setOf(goeswith)},
	goeswithTypo:  {name: "goeswith-missing-typo", about: setOf(goeswith)},
	goeswithBare:  {name: "goeswith-feats", about: setOf(goeswith)},
	punctCrossing: {name: "punct-nonproj", about: setOf(punct)},
}

// The rules that are broken by a kind with a tag, by a kind before its head, and
// by a kind (the second) under another.
var (
	tagFaults      [kinds][tags]set[rule]
	leftwardFaults [kinds]set[rule]
	arcFaults      [kinds][kinds]set[rule]
)

func init() {
	for k := range kinds {
		if k != punct && k != root {
			tagFaults[k][tagPUNCT] = setOf(punctRelation)
		}
		if !gappedKinds.has(k) {
			arcFaults[k][orphan] = setOf(orphanHead)
		}
		for r := range rules {
			d := &definitions[r]
			if !d.about.has(k) {
				continue
			}
			if d.rightward {
				leftwardFaults[k] |= setOf(r)
			}
			for t := tagADJ; t < tags && d.tags != 0; t++ {
				if !d.tags.has(t) {
					tagFaults[k][t] |= setOf(r)
				}
			}
			for dependent := kind(0); dependent < kinds && d.dependents != 0; dependent++ {
				if !d.dependents.has(dependent) {
					arcFaults[k][dependent] |= setOf(r)
				}
			}
		}
	}
}

func (names Rules) set() (s set[rule]) {
	for r := range rules {
		if slices.Contains(names, definitions[r].name) {
			s |= setOf(r)
		}
	}
	return s
}

func firstRule(s set[rule]) rule { return rule(bits.TrailingZeros64(uint64(s))) }
