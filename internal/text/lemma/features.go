package lemma

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// Lengths past these are not told apart.
const (
	longForm = 12 // in bytes
	longPart = 7
)

// scoreEdits lists the query's edits and scores each.
func (l *Lemmatiser) scoreEdits() {
	l.listEdits()
	l.hashContexts()
	l.startChoice()
	for _, e := range l.edits {
		l.addRuleFeatures(e)
		l.addLemmaFeatures(e)
		l.addLexiconFeatures(e)
		l.endCandidate()
	}
}

// featsContext is the place among the tagContexts of the hash of UPOS and FEATS.
const featsContext = 3

// hashContexts hashes what is the same for all of the query's edits.
func (l *Lemmatiser) hashContexts() {
	const mostContexts = 13
	pos := uint64(l.pos)
	xpos, feats := ruleByXPOS.with(hash(l.xpos)), combine(ruleByFeats.with(pos), hash(l.feats))
	l.tagContexts = append(l.tagContexts[:0], ruleBias.with(0), ruleByPOS.with(pos), xpos, feats, ruleByShape.with(pos<<shapeBits|uint64(l.shape)))
	if strings.Contains(l.feats, "|") {
		for feat := range strings.SplitSeq(l.feats, "|") {
			if len(l.tagContexts) < mostContexts {
				l.tagContexts = append(l.tagContexts, ruleByOneFeat.with(hash(feat)))
			}
		}
	}
	if i := strings.Index(l.xpos, morphemeMark); i >= 0 {
		l.tagContexts = append(l.tagContexts, ruleByLaterXPOS.with(hash(l.xpos[i:])))
	}
	l.endingContexts = append(l.endingContexts[:0],
		combine(feats, hash(tail(l.lower, 2))), combine(xpos, hash(tail(l.lower, 1))), ruleByLength.with(uint64(min(len(l.lower), longForm))))
}

// addRuleFeatures pairs an edit's rules with the tags, and with the letters beside them.
func (l *Lemmatiser) addRuleFeatures(e edit) {
	prefix, suffix := &l.prefixes[e.prefix], &l.suffixes[e.suffix]
	for _, context := range l.tagContexts {
		l.add(context, suffix.hash)
	}
	for _, context := range l.endingContexts {
		l.add(context, suffix.hash)
	}
	stem := l.lower[:len(l.lower)-len(suffix.strip)]
	for n := 1; n <= 4; n++ {
		feature := combine(ruleByStemEnd.with(hash(tail(stem, n))), suffix.hash)
		l.add(feature, 0)
		if n <= 2 {
			l.add(feature, 1+uint64(l.pos))
		}
	}
	if e.prefix > 0 {
		for _, context := range l.tagContexts {
			l.add(context, prefix.hash)
		}
		for n := 1; n <= 3; n++ {
			l.add(ruleByStemStart.with(hash(head(l.lower[len(prefix.strip):], n))), prefix.hash)
		}
		l.add(prefix.hash, suffix.hash)
	}
	forms := l.formsOf(e.suffix)
	l.add(ruleFrequency.with(uint64(bits.Len8(forms))), bit(suffix.pos.has(l.pos) && forms > 2))
}

// addLemmaFeatures describes the lemma that an edit gives: how it ends, and whether it exists.
func (l *Lemmatiser) addLemmaFeatures(e edit) {
	l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
	lemma, suffix, pos := nocopy.String(l.candidate), &l.suffixes[e.suffix], uint64(l.pos)
	for n := 1; n <= 4; n++ {
		l.add(lemmaEndByPOS.with(hash(tail(lemma, n))), pos)
	}
	l.add(lemmaEndByFeats.with(hash(tail(lemma, 2))), l.tagContexts[featsContext])
	marks := strings.Count(suffix.add, morphemeMark)
	if marks > 0 || strings.Contains(l.xpos, morphemeMark) {
		l.addMorphemeFeatures(lemma, marks)
		lemma, _, _ = strings.Cut(lemma, morphemeMark)
	}
	known, changes := uint64(l.attestationOf(lemma)), bit(e != edit{})
	l.add(attested.with(known), changes)
	l.add(attestedByPOS.with(known), pos<<1|changes)
	l.add(attestedByLength.with(known), uint64(min(utf8.RuneCountInString(lemma), longPart)))
	l.add(attestedByRule.with(known), suffix.hash)
}

// addLexiconFeatures says whether the form has this edit with another pos.
func (l *Lemmatiser) addLexiconFeatures(e edit) {
	i := slices.IndexFunc(l.entries, func(seen entry) bool { return seen.edit == e })
	if i < 0 {
		return
	}
	changes, isCommonest, isRareRule := bit(e != edit{}), bit(i == 0), bit(l.suffixes[e.suffix].forms <= 2)
	l.add(otherReading.with(changes), isCommonest<<1|isRareRule)
	l.add(otherReadingByPOS.with(changes), uint64(l.pos)<<posBits|uint64(l.entries[i].pos))
	l.add(otherReadingByFeats.with(changes), l.tagContexts[featsContext])
}

// An attestation says whether a lemma is a headword.
type attestation uint8

const (
	unattested attestation = iota
	withOtherPOS
	withQueryPOS
)

func (l *Lemmatiser) attestationOf(lower string) attestation {
	withQuery, withOthers := l.casingsOf(lower)
	switch {
	case withQuery != 0:
		return withQueryPOS
	case withOthers != 0:
		return withOtherPOS
	}
	return unattested
}

// casingsOf returns a bit for each casing in which a lemma is a headword: with the
// query's pos, and with any other.
func (l *Lemmatiser) casingsOf(lower string) (withQuery, withOthers uint64) {
	for rows := l.headwords.find(fingerprint(lower)); len(rows) > 0; rows = rows[headwordSize:] {
		h := readHeadword(rows)
		switch {
		case slices.Contains(l.heldOutHeadwords, h):
		case h.pos() == l.pos:
			withQuery |= 1 << h.casing()
		default:
			withOthers |= 1 << h.casing()
		}
	}
	return withQuery, withOthers
}

// scoreCasings scores each casing, in order, of the lemma that an edit gives.
func (l *Lemmatiser) scoreCasings(e edit) {
	l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
	withQuery, withOthers := l.casingsOf(nocopy.String(l.candidate))
	shape := caseByShape.with(uint64(l.shape))
	shapeAndPOS := combine(shape, uint64(l.pos))
	contexts := [...]uint64{
		shape,
		shapeAndPOS,
		caseByPOS.with(uint64(l.pos)),
		caseByHeadword.with(withQuery),
		combine(shape, hash(l.xpos)),
		combine(shape, caseByShapeAndHeadword.with(withQuery)),
		combine(shape, caseByEnd.with(hash(tail(l.lower, 3)))),
		combine(shape, caseByStart.with(hash(head(l.lower, 4)))),
		combine(shape, caseByEdit.with(bit(e.suffix > 0)<<1|bit(e.prefix > 0))),
		combine(shapeAndPOS, hash(l.feats)),
		combine(shapeAndPOS, caseByPOSAndHeadword.with(withQuery)),
		combine(shapeAndPOS, caseByOtherHeadwords.with(withOthers)),
		combine(shapeAndPOS, caseByLength.with(uint64(min(len(l.lower), longPart)))),
	}
	l.startChoice()
	for c := range casings {
		for _, context := range contexts {
			l.add(context, uint64(c))
		}
		l.endCandidate()
	}
}
