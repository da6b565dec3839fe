package segment

import (
	"encoding/binary"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// An entry sums up what training saw of a string. It is 0 for an unknown one.
type entry uint16

// The fields of an entry: a tag, four levels of two bits, and three flags.
const (
	tagWidth       = 5
	tagBits  entry = 1<<tagWidth - 1

	levelBits = 1<<2 - 1 // the mask of one level

	frequencyShift    = 5
	tokenShareShift   = 7
	capitalShareShift = 9
	openerShareShift  = 11

	startsLongerToken entry = 1 << 13 // the string is the first atoms of a known token
	abbreviation      entry = 1 << 14 // a full stop after it seldom ends a sentence
	multiword         entry = 1 << 15 // it was a multiword token at least once
)

// The levels of a frequency or a share. Either is 0 if there was nothing to count.
const (
	seldom    = 1 // as a frequency, once
	sometimes = 2 // two to five times
	often     = 3
)

// tag is the string's commonest UPOS, as an index of tags, or else its listed role.
func (e entry) tag() uint64 { return uint64(e & tagBits) }

// frequency is how often the string was a token.
func (e entry) frequency() uint64 { return uint64(e >> frequencyShift & levelBits) }

// tokenShare is how often it was a token, of the times that its atoms stood in a row.
func (e entry) tokenShare() uint64 { return uint64(e >> tokenShareShift & levelBits) }

// capitalShare is how often it had a capital, of the times that it was inside a sentence.
func (e entry) capitalShare() uint64 { return uint64(e >> capitalShareShift & levelBits) }

// openerShare is how often it opened a sentence, of the times that it was not in lower case.
func (e entry) openerShare() uint64 { return uint64(e >> openerShareShift & levelBits) }

// casing is capitalShare and openerShare as one value.
func (e entry) casing() uint64 { return e.openerShare()<<2 | e.capitalShare() }

// tagAndTokenShare is those two fields as one value, for use in a feature.
func (e entry) tagAndTokenShare() uint64 { return uint64(e & (tagBits | levelBits<<tokenShareShift)) }

// A lexicon is a hash table with linear probing. A slot of 32 bits holds 16 bits of a
// key and then its entry, so about one unknown string in 10,000 is taken for a known one.
type lexicon []byte

const (
	slotSize = 4
	// longestProbe, in slots, bounds the time of a search whatever the bytes are.
	longestProbe = 48
)

func newLexicon(entries int) lexicon { return make(lexicon, slotSize*(entries+entries/2+1)) }

// firstSlot returns the byte at which the search for a key starts. It scales the key's high
// half to the number of slots, which spares a division.
func (l lexicon) firstSlot(key scan.Key) int {
	highHalf, slots := uint64(key)>>32, uint64(len(l)/slotSize)
	return slotSize * int((highHalf*slots)>>32)
}

// fingerprint returns the 16 bits of a key that a slot holds.
func fingerprint(key scan.Key) uint32 { return uint32(key) >> 16 }

func (l lexicon) find(key scan.Key) entry {
	i := l.firstSlot(key)
	for end := min(i+slotSize*longestProbe, len(l)-slotSize+1); i < end; i += slotSize {
		slot := binary.LittleEndian.Uint32(l[i:])
		if slot == 0 || slot>>16 == fingerprint(key) {
			return entry(slot)
		}
	}
	return 0
}

// insert drops an entry that finds no room, so the commonest must come first.
func (l lexicon) insert(key scan.Key, e entry) {
	i := l.firstSlot(key)
	for end := min(i+slotSize*longestProbe, len(l)); i < end; i += slotSize {
		if binary.LittleEndian.Uint32(l[i:]) == 0 {
			binary.LittleEndian.PutUint32(l[i:], fingerprint(key)<<16|uint32(e))
			return
		}
	}
}

// keyOf returns the key of a string in NFC.
func keyOf(word string) scan.Key { return scan.Key(0).ExtendString(word) }

func keyOfCells(cells []scan.Cell) scan.Key { return scan.Key(0).Extend(cells) }
