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

// scoreEdits scores each edit that gatherEdits has found.
func (l *Lemmatiser) scoreEdits() {
	l.hashContexts()
	l.startChoice()
	l.stemLength = -1 // no stem has been hashed yet
	for i, e := range l.edits {
		l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
		known := l.attestations[i]
		l.addRuleFeatures(e)
		l.addLemmaFeatures(e, known)
		l.addOtherReadingFeatures(e)
		if len(l.listed) > 0 {
			l.addListFeatures(e, known)
		} else if l.knownEnding.length > 0 && e == (edit{suffix: l.knownEnding.suffix}) {
			length := uint64(min(l.knownEnding.length, longPart))
			l.add(endingByLength.with(length), bit(e != edit{}))
			l.add(endingByPOS.with(uint64(l.pos)), uint64(known))
		}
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
	if mark := strings.Index(l.xpos, morphemeMark); mark >= 0 {
		l.tagContexts = append(l.tagContexts, ruleByLaterXPOS.with(hash(l.xpos[mark:])))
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
	if stemLength := len(l.lower) - len(suffix.strip); stemLength != l.stemLength {
		l.stemLength, l.stemEnds = stemLength, hashEnds(l.lower[:stemLength])
	}
	for i, end := range l.stemEnds {
		feature := combine(ruleByStemEnd.with(end), suffix.hash)
		l.add(feature, 0)
		if i < 2 { // the last one or two letters are paired with the pos too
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

// addLemmaFeatures describes l.candidate, which the edit gives: how it ends, and whether it exists.
func (l *Lemmatiser) addLemmaFeatures(e edit, known attestation) {
	lemma, suffix, pos := nocopy.String(l.candidate), &l.suffixes[e.suffix], uint64(l.pos)
	ends := hashEnds(lemma)
	for _, end := range ends {
		l.add(lemmaEndByPOS.with(end), pos)
	}
	lastTwo := ends[1]
	l.add(lemmaEndByFeats.with(lastTwo), l.tagContexts[featsContext])
	if l.givesMorphemes(e) {
		l.addMorphemeFeatures(lemma, strings.Count(suffix.add, morphemeMark))
	}
	changes := bit(e != edit{})
	l.add(attested.with(uint64(known)), changes)
	l.add(attestedByPOS.with(uint64(known)), pos<<1|changes)
	l.add(attestedByLength.with(uint64(known)), uint64(min(utf8.RuneCountInString(l.firstMorpheme(e)), longPart)))
	l.add(attestedByRule.with(uint64(known)), suffix.hash)
}

// addOtherReadingFeatures says whether the form has this edit with another pos.
func (l *Lemmatiser) addOtherReadingFeatures(e edit) {
	i := slices.IndexFunc(l.entries, func(seen entry) bool { return seen.edit == e })
	if i < 0 {
		return
	}
	changes := bit(e != edit{})
	isCommonest := bit(i == 0)
	isRareRule := bit(l.suffixes[e.suffix].forms <= 2)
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
	onlyListed // with no pos, in a model that has listings
)

func (l *Lemmatiser) attestationOf(lower string) attestation {
	known := l.casingsOf(lower)
	switch {
	case known.withQueryPOS != 0:
		return withQueryPOS
	case known.withOtherPOS != 0:
		return withOtherPOS
	case known.onlyListed != 0:
		return onlyListed
	}
	return unattested
}

// knownCasings has, for each attestation, a bit for each casing in which a lemma is a headword.
type knownCasings struct{ withQueryPOS, withOtherPOS, onlyListed uint64 }

func (l *Lemmatiser) casingsOf(lower string) (known knownCasings) {
	for rows := l.headwords.find(fingerprint(lower)); len(rows) > 0; rows = rows[headwordSize:] {
		h := readHeadword(rows)
		switch {
		case slices.Contains(l.heldOutHeadwords, h):
		case h.pos() == noPOS && l.hasList():
			known.onlyListed |= 1 << h.casing()
		case h.pos() == l.pos:
			known.withQueryPOS |= 1 << h.casing()
		default:
			known.withOtherPOS |= 1 << h.casing()
		}
	}
	known.onlyListed &^= known.withQueryPOS | known.withOtherPOS
	return known
}

// scoreCasings scores each casing, in order, of the lemma that an edit gives.
func (l *Lemmatiser) scoreCasings(e edit) {
	l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
	known := l.casingsOf(nocopy.String(l.candidate))
	shape := caseByShape.with(uint64(l.shape))
	shapeAndPOS := combine(shape, uint64(l.pos))
	contexts := [...]uint64{
		shape,
		shapeAndPOS,
		caseByPOS.with(uint64(l.pos)),
		caseByHeadword.with(known.withQueryPOS),
		combine(shape, hash(l.xpos)),
		combine(shape, caseByShapeAndHeadword.with(known.withQueryPOS)),
		combine(shape, caseByEnd.with(hash(tail(l.lower, 3)))),
		combine(shape, caseByStart.with(hash(head(l.lower, 4)))),
		combine(shape, caseByEdit.with(bit(e.suffix > 0)<<1|bit(e.prefix > 0))),
		combine(shapeAndPOS, hash(l.feats)),
		combine(shapeAndPOS, caseByPOSAndHeadword.with(known.withQueryPOS)),
		combine(shapeAndPOS, caseByOtherHeadwords.with(known.withOtherPOS)),
		combine(shapeAndPOS, caseByLength.with(uint64(min(len(l.lower), longPart)))),
	}
	l.startChoice()
	for c := range casings {
		for _, context := range contexts {
			l.add(context, uint64(c))
		}
		if known.onlyListed != 0 {
			l.add(combine(shapeAndPOS, caseByListedHeadword.with(known.onlyListed)), uint64(c))
		}
		l.endCandidate()
	}
}
