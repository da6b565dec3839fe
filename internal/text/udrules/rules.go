package udrules

import "slices"

// Rules names some rules, mostly as the validator names their violations. A name
// from a later release is ignored.
type Rules []string

func (names Rules) set() set[rule] {
	var named set[rule]
	for r := range ruleCount {
		if slices.Contains(names, definitions[r].name) {
			named.add(r)
		}
	}
	return named
}

// ValidatorRules returns the obeyed rules, and every rule whose violation the validator calls an error.
func ValidatorRules(obeyed Rules) Rules {
	onlyWarnings := setOf(passiveAuxSubject, passiveSubjectAux, orphanHead, foreignTags, fixedGap, fixedExtPos)
	var names Rules
	for r, d := range definitions {
		if !onlyWarnings.has(rule(r)) || slices.Contains(obeyed, d.name) {
			names = append(names, d.name)
		}
	}
	return names
}

// A rule is an index into definitions.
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
	fixedHeadTag
	auxLemma
	copLemma
	ruleCount
)

const allRules set[rule] = 1<<ruleCount - 1

// isAboutTag reports whether the rule limits the UPOS that goes with a relation.
func (r rule) isAboutTag() bool { return r <= goeswithTag }

// A definition names a rule and says which words it is about. Three families of
// rules are defined wholly by one of the last three fields. The others are code,
// in violations.go.
type definition struct {
	name  string
	about set[relation] // the rule applies to words with these relations

	tags       set[tag]      // such a word must have one of these tags
	rightward  bool          // it must follow its head
	dependents set[relation] // its dependents must have one of these relations
}

var (
	nominalTags = setOf(tagNOUN, tagPROPN, tagPRON)
	// These tags never go with case, mark or cc.
	neverMarker = setOf(tagPROPN, tagADJ, tagPRON, tagDET, tagNUM, tagAUX)
	// Even a function word can be written apart, repaired, coordinated and punctuated.
	underAnyWord = setOf(goeswith, reparandum, conj, punct)
	// A possessive determiner may have these dependents, unlike other determiners.
	underPossessive = setOf(appos, acl, nmod)

	// A noun with one of these relations is no predicate, so it cannot have an obl.
	nominalRelations = setOf(nsubj, obj, iobj, obl, vocative, dislocated, expl, nmod)
	// A word with one of these may stand for an elided predicate, and so have an orphan.
	clauseRelations = setOf(conj, parataxis, root, csubj, ccomp, advcl, acl, reparandum)
)

var definitions = [ruleCount]definition{
	detTag:        {name: "rel-upos-det", about: setOf(det), tags: setOf(tagDET, tagPRON)},
	nummodTag:     {name: "rel-upos-nummod", about: setOf(nummod), tags: setOf(tagNUM, tagNOUN, tagSYM)},
	advmodTag:     {name: "rel-upos-advmod", about: setOf(advmod), tags: setOf(tagADV, tagADJ, tagCCONJ, tagDET, tagPART, tagSYM)},
	explTag:       {name: "rel-upos-expl", about: setOf(expl), tags: setOf(tagPRON, tagDET, tagPART)},
	auxTag:        {name: "rel-upos-aux", about: setOf(aux), tags: setOf(tagAUX)},
	copTag:        {name: "rel-upos-cop", about: setOf(cop), tags: setOf(tagAUX, tagPRON, tagDET, tagSYM)},
	caseTag:       {name: "rel-upos-case", about: setOf(caseMarker), tags: ^neverMarker},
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

	markCaseLeaf: {name: "leaf-mark-case", about: setOf(mark, caseMarker), dependents: underAnyWord | setOf(fixed, cc, advmod, obl)},
	auxCopLeaf:   {name: "leaf-aux-cop", about: setOf(aux, cop), dependents: underAnyWord | setOf(fixed, cc)},
	detLeaf:      {name: "leaf-det", about: setOf(det), dependents: underAnyWord | setOf(fixed, cc, advmod, obl, det, caseMarker, clf, flat, compound, discourse, parataxis)},
	clfLeaf:      {name: "leaf-clf", about: setOf(clf), dependents: underAnyWord | setOf(fixed, cc, advmod, obl)},
	ccLeaf:       {name: "leaf-cc", about: setOf(cc), dependents: underAnyWord | setOf(fixed)},
	fixedLeaf:    {name: "leaf-fixed", about: setOf(fixed), dependents: underAnyWord},
	goeswithLeaf: {name: "leaf-goeswith", about: setOf(goeswith), dependents: setOf(root)}, // no dependent is a root, so this allows none
	punctLeaf:    {name: "leaf-punct", about: setOf(punct), dependents: setOf(punct)},

	oneSubject: {name: "too-many-subjects", about: setOf(nsubj, csubj)},
	oneObject:  {name: "too-many-objects", about: setOf(obj)},
	// These two are not the validator's: a subject and an auxiliary agree in voice.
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

	// A Survey never returns these three; only ValidatorRules does. Under the first, a fixed
	// expression that will get no ExtPos is judged by the UPOS of its first word.
	fixedHeadTag: {name: "rel-upos-without-extpos"},
	auxLemma:     {name: "aux-lemma"},
	copLemma:     {name: "cop-lemma"},
}

// These tables are made from the definitions, so that checking a word takes a few look-ups.
var (
	// tagViolations[r][t] is violated by a word with relation r and tag t.
	tagViolations [relationCount][tagCount]set[rule]
	// leftwardViolations[r] is violated by a word with relation r that precedes its head.
	leftwardViolations [relationCount]set[rule]
	// arcViolations[h][r] is violated by a word with relation r whose head has relation h.
	arcViolations [relationCount][relationCount]set[rule]
)

func init() {
	for own := range relationCount {
		if own != punct && own != root {
			tagViolations[own][tagPUNCT].add(punctRelation)
		}
		if !clauseRelations.has(own) {
			arcViolations[own][orphan].add(orphanHead)
		}
		for r := range ruleCount {
			if definitions[r].about.has(own) {
				tabulate(r, own)
			}
		}
	}
}

// tabulate enters a rule in the tables, for one of the relations that it is about.
func tabulate(r rule, own relation) {
	d := &definitions[r]
	if d.rightward {
		leftwardViolations[own].add(r)
	}
	for t := tagADJ; t < tagCount; t++ {
		if d.tags != 0 && !d.tags.has(t) {
			tagViolations[own][t].add(r)
		}
	}
	for dependent := range relationCount {
		if d.dependents != 0 && !d.dependents.has(dependent) {
			arcViolations[own][dependent].add(r)
		}
	}
}
