package udrules

// A tag is a UPOS. One that is absent or is not UD's is otherTag, which violates no rule.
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
	tagCount
)

var tagNames = [tagCount]string{"", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}

// hashTag gives each of tagNames a different number. It is faster than a map, and
// every word's tag is looked up.
func hashTag(upos string) uint8 { return upos[0] + uint8(len(upos)) + 3*upos[len(upos)-1] }

var tagsByHash = func() (table [256]tag) {
	for t := tagADJ; t < tagCount; t++ {
		table[hashTag(tagNames[t])] = t
	}
	return table
}()

func tagOf(upos string) tag {
	if upos == "" {
		return otherTag
	}
	t := tagsByHash[hashTag(upos)]
	if tagNames[t] != upos {
		return otherTag
	}
	return t
}
