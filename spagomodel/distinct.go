package spagomodel

import (
	"hash/maphash"
	"math/bits"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// distinctWords numbers the words of a batch that differ in spelling or tags. In running
// text they are about half of all, and only they are looked up and go through the first
// layer's input product.
type distinctWords struct {
	// These are by number.
	spelled []string
	words   []*conllu.Word // the first of those that are alike
	counts  []int

	slots []int32 // a hash table of 0, or 1 plus a number
}

var wordSeed = maphash.MakeSeed()

// reset makes room for so many words.
func (d *distinctWords) reset(words int) {
	clear(d.spelled)
	clear(d.words)
	d.spelled, d.words, d.counts = d.spelled[:0], d.words[:0], d.counts[:0]
	d.slots = resized(d.slots, 2<<bits.Len(uint(words)))
	clear(d.slots)
}

// add returns a word's number.
func (d *distinctWords) add(spelled string, w *conllu.Word) int32 {
	hash := maphash.String(wordSeed, spelled)
	for _, tag := range [...]string{w.UPOS, w.XPOS, w.Feats} {
		if tag != "" {
			hash = bits.RotateLeft64(hash, 1) ^ maphash.String(wordSeed, tag)
		}
	}
	for ; ; hash++ {
		slot := &d.slots[hash&uint64(len(d.slots)-1)]
		if *slot == 0 {
			d.spelled, d.words, d.counts = append(d.spelled, spelled), append(d.words, w), append(d.counts, 1)
			*slot = int32(len(d.words))
			return *slot - 1
		}
		number := *slot - 1
		if first := d.words[number]; d.spelled[number] == spelled && first.UPOS == w.UPOS && first.XPOS == w.XPOS && first.Feats == w.Feats {
			d.counts[number]++
			return number
		}
	}
}
