package lemma

import (
	"iter"
	"math/bits"
	"slices"
)

// A pos is a part of speech in five bits: noPOS, one of UD's tags in alphabetical
// order, or a hash of another tag.
type pos uint8

const (
	noPOS   pos = 0
	posBits     = 5
	posMask     = 1<<posBits - 1
)

var universalTags = []string{
	noPOS: "", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
}

var commonNoun, properNoun, mainVerb, foreign = posOf("NOUN"), posOf("PROPN"), posOf("VERB"), posOf("X")

func posOf(upos string) pos {
	if i := slices.Index(universalTags, upos); i >= 0 {
		return pos(i)
	}
	first := uint32(len(universalTags))
	return pos(first + fingerprint(upos)%(1<<posBits-first))
}

// A posSet has a bit for each pos.
type posSet uint32

func (s posSet) has(p pos) bool { return s>>p&1 != 0 }
func (s *posSet) add(p pos)     { *s |= 1 << p }

func (s posSet) all() iter.Seq[pos] {
	return func(yield func(pos) bool) {
		for s != 0 && yield(pos(bits.TrailingZeros32(uint32(s)))) {
			s &= s - 1
		}
	}
}

// only returns the set's member if it has exactly one.
func (s posSet) only() (pos, bool) {
	return pos(bits.TrailingZeros32(uint32(s))), bits.OnesCount32(uint32(s)) == 1
}

// A tagHash tells apart the readings of a form that have one UPOS. It is seven bits
// of a hash of XPOS, above seven of a hash of FEATS.
type tagHash uint16

const tagBits = 7

func hashTags(xpos, feats string) tagHash {
	return tagHash(fingerprint(xpos)>>(32-tagBits)<<tagBits | fingerprint(feats)>>(32-tagBits))
}

func (h tagHash) xpos() tagHash  { return h >> tagBits }
func (h tagHash) feats() tagHash { return h & (1<<tagBits - 1) }
