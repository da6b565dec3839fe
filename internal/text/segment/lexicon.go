package segment

import (
	"encoding/binary"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// An entry is what training saw of a string. It is 0 for an unknown one.
type entry uint16

// The fields of an entry. A level runs from 1 to 3, and is 0 without evidence.
const (
	tagBits entry = 1<<5 - 1 // its commonest UPOS as a word

	frequencyShift = 5  // how often it was a token
	cohesionShift  = 7  // how often it was a token, of the times that its atoms met
	capitalShift   = 9  // how often it had a capital inside a sentence
	starterShift   = 11 // how often it began a sentence, of the times that it could have

	continued    entry = 1 << 13 // it is the first atoms of a longer token
	abbreviation entry = 1 << 14 // a full stop after it seldom ends a sentence
	expandable   entry = 1 << 15 // it was a multiword token
)

func (e entry) tag() uint64       { return uint64(e & tagBits) }
func (e entry) frequency() uint64 { return uint64(e >> frequencyShift & 3) }
func (e entry) cohesion() uint64  { return uint64(e >> cohesionShift & 3) }
func (e entry) capital() uint64   { return uint64(e >> capitalShift & 3) }
func (e entry) starter() uint64   { return uint64(e >> starterShift & 3) }

// casing is capital and starter together.
func (e entry) casing() uint64 { return uint64(e >> capitalShift & 15) }

// A lexicon is a hash table with linear probing. A slot is an entry under 16 bits
// of its key, so about one unknown string in 10,000 is taken for a known one.
type lexicon []byte

// longestProbe bounds the time of a search whatever the bytes are.
const longestProbe = 48

func (l lexicon) home(key scan.Key) int { return 4 * int(uint64(key)>>32*uint64(len(l)/4)>>32) }

func fingerprint(key scan.Key) uint32 { return uint32(key) >> 16 }

func (l lexicon) find(key scan.Key) entry {
	i := l.home(key)
	for end := min(i+4*longestProbe, len(l)-3); i < end; i += 4 {
		slot := binary.LittleEndian.Uint32(l[i:])
		if slot == 0 || slot>>16 == fingerprint(key) {
			return entry(slot)
		}
	}
	return 0
}

func newLexicon(entries int) lexicon { return make(lexicon, 4*(entries+entries/2+1)) }

// insert drops an entry that finds no room, so the commonest must come first.
func (l lexicon) insert(key scan.Key, e entry) {
	i := l.home(key)
	for end := min(i+4*longestProbe, len(l)); i < end; i += 4 {
		if binary.LittleEndian.Uint32(l[i:]) == 0 {
			binary.LittleEndian.PutUint32(l[i:], fingerprint(key)<<16|uint32(e))
			return
		}
	}
}
