package lemma

import (
	"hash/maphash"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A cache remembers recent lemmas under a 64-bit hash of the word. Each key has one
// slot, which a later key takes over.
type cache struct {
	seed  maphash.Seed
	slots []cached
	text  strings.Builder // holds the lemmas, and is only ever appended to
}

const cacheBits = 14

type cached struct {
	key   uint64
	lemma string // "" for the form itself
}

func newCache() cache { return cache{seed: maphash.MakeSeed(), slots: make([]cached, 1<<cacheBits)} }

// keyOf hashes all that a lemma depends on.
func (c *cache) keyOf(w *conllu.Word, firstInSentence bool) uint64 {
	key := bit(firstInSentence)
	for _, text := range [...]string{w.Form, w.UPOS, w.XPOS, w.Feats} {
		key = combine(key, maphash.String(c.seed, text))
	}
	return key
}

func (c *cache) slot(key uint64) *cached { return &c.slots[key>>(64-cacheBits)] }

func (c *cache) get(key uint64, form string) (lemma string, ok bool) {
	slot := c.slot(key)
	if slot.lemma == "" {
		return form, slot.key == key
	}
	return slot.lemma, slot.key == key
}

// put returns a lasting copy of the lemma, or the form if that is the same.
func (c *cache) put(key uint64, form, lemma string) string {
	if lemma == form {
		*c.slot(key) = cached{key: key}
		return form
	}
	const chunk = 512 // small, since one slot holds on to a whole chunk
	if c.text.Cap()-c.text.Len() < len(lemma) {
		c.text.Reset()
		c.text.Grow(chunk)
	}
	c.text.WriteString(lemma)
	lemma = c.text.String()[c.text.Len()-len(lemma):]
	*c.slot(key) = cached{key, lemma}
	return lemma
}
