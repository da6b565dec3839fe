package lemma

import (
	"hash/maphash"
	"math/bits"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Cache remembers recent lemmas under a 64-bit hash of the word. Each key has one
// slot, which a later key takes over. It grows with use. The zero value is empty.
type Cache struct {
	slots []cached        // a power of two
	shift int             // a key shifted right by this is the index of its slot
	puts  int             // since it last grew
	text  strings.Builder // holds the lemmas, and is only ever appended to

	touched uint64 // keeps the compiler from dropping the reads that fetch slots early
}

const fewestSlots, mostSlots = 1 << 8, 1 << 16

type cached struct {
	key   uint64
	lemma string // "" for the form itself
}

// UseCache makes the Lemmatiser remember its answers in c, so that a goroutine with
// lemmatisers for many models needs one cache. Those of one model must have the same rules.
func (l *Lemmatiser) UseCache(c *Cache) { l.cache = c }

func (c *Cache) resize(slots int) {
	old := c.slots
	c.slots, c.shift, c.puts = make([]cached, slots), bits.LeadingZeros64(uint64(slots-1)), 0
	for _, slot := range old {
		*c.slot(slot.key) = slot
	}
}

// cacheKey hashes all that a lemma depends on, the model included.
func (m *Model) cacheKey(form, upos, xpos, feats string, firstInSentence bool) uint64 {
	key := bit(firstInSentence)
	for _, text := range [...]string{form, upos, xpos, feats} {
		key = combine(key, maphash.String(m.cacheSeed, text))
	}
	return key
}

func (c *Cache) slot(key uint64) *cached { return &c.slots[key>>c.shift] }

// A Request asks for the lemma of a word, as if that had these XPOS and FEATS.
type Request struct {
	Word            *conllu.Word
	XPOS, Feats     string
	FirstInSentence bool
	key             uint64
}

// SetLemmas sets each word's Lemma to what Lemma returns. It is quicker than a call for each,
// because the waits for the cache's memory overlap.
func (l *Lemmatiser) SetLemmas(requests []Request) {
	c := l.cache
	c.start()
	for i := range requests {
		r := &requests[i]
		r.key = l.cacheKey(r.Word.Form, r.Word.UPOS, r.XPOS, r.Feats, r.FirstInSentence)
	}
	for i := range requests {
		c.touched ^= c.slot(requests[i].key).key
	}
	for i := range requests {
		r := &requests[i]
		lemma, ok := c.get(r.key, r.Word.Form)
		if !ok {
			tagged := conllu.Word{Form: r.Word.Form, UPOS: r.Word.UPOS, XPOS: r.XPOS, Feats: r.Feats}
			lemma = c.put(r.key, tagged.Form, l.lemmatise(&tagged, r.FirstInSentence))
		}
		r.Word.Lemma = lemma
	}
}

func (c *Cache) start() {
	if c.slots == nil {
		c.resize(fewestSlots)
	}
}

func (c *Cache) get(key uint64, form string) (lemma string, ok bool) {
	slot := c.slot(key)
	if slot.lemma == "" {
		return form, slot.key == key
	}
	return slot.lemma, slot.key == key
}

// put returns a lasting copy of the lemma, or the form if that is the same.
func (c *Cache) put(key uint64, form, lemma string) string {
	c.puts++
	if c.puts > len(c.slots)/2 && len(c.slots) < mostSlots {
		c.resize(4 * len(c.slots))
	}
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
