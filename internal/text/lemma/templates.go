package lemma

// A template is a kind of feature. Saved weights depend on the numbers, so a new
// template goes at the end of the last list.
type template uint64

// with starts the hash of one of the template's features.
func (t template) with(value uint64) uint64 { return combine(combine(uint64(t), 0), value) }

// The templates for choosing an edit.
const (
	// Each of these makes a feature with the candidate's rule.
	ruleBias template = 1 + iota
	ruleByPOS
	ruleByXPOS
	ruleByFeats
	ruleByShape
	ruleByOneFeat
	ruleByLaterXPOS // those of the morphemes after the first
	ruleByLength
	ruleByStemEnd
	ruleByStemStart

	ruleFrequency
	lemmaEndByPOS
	lemmaEndByFeats

	// Whether the candidate's lemma is a headword.
	attested
	attestedByPOS
	attestedByLength
	attestedByRule

	// The form table has the edit for this form, with another pos.
	otherReading
	otherReadingByPOS
	otherReadingByFeats

	morphemeCount
	firstMorphemeEnd
	laterMorpheme
)

// The templates for choosing a casing.
const (
	caseByShape template = 30 + iota
	caseByPOS
	caseByShapeAndHeadword
	caseByPOSAndHeadword
	caseByOtherHeadwords
	caseByHeadword
	caseByLength
	caseByEnd
	caseByEdit
	caseByStart
)

// The templates for choosing where to divide a compound.
const (
	wholeAttested template = 40 + iota
	wholeLength
	partsAttested
	firstPartByLink
	firstPartLength
	lastPartLength
	firstPartEnd
	firstPart
	lastPart
	lastPartStart
	lettersAtJoint
)

// The templates of a model that has listings.
const (
	listed template = 60 + iota
	listedByAttested
	listedByPOS
	listedByFeats
	listedByRule
	listedByLemmaEnd
	listedByShape
	listedByOtherReading
	caseByListedHeadword
	endingByLength
	endingByPOS
)
