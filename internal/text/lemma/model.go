// Package lemma turns a form and its tags into a lemma. A lexicon answers for a
// form that was seen with its UPOS. For any other, a log-linear model ranks the
// edits of its beginning and its end that fit, and then the ways to capitalise
// the result.
package lemma

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
)

// version covers the layout, the hashes and the features: saved weights mean
// nothing under others.
const version = 1

// The file is the version and the alphabet in a byte each, and then these
// sections, each after its length. Numbers are little-endian.
const (
	textSection    = iota // a keys.Table of what the rules strip and add
	prefixSection         // rules
	suffixSection         // rules, those that strip the same text together
	lexiconSection        // entries
	knownSection          // records of lemmas and letters
	weightSection         // a power of two of signed bytes
	sections
)

// A Model is read-only, and serves any number of Lemmatisers.
type Model struct {
	data []byte
	alphabet
	texts              keys.Table
	prefixes, suffixes []rule   // the first of each changes nothing
	stripping          []uint16 // for each text, 1 + the first suffix rule that strips it, or 0
	morphemic          bool     // lemmas are lists of morphemes
	compoundMark       string
	longestStrip       int
	lexicon, known     table
	weights            []byte
}

// A rule replaces one end of a form in lower case.
type rule struct {
	strip, add string
	forms      uint8  // how many it was seen in; 0 if only the lexicon may use it
	classes    uint32 // a bit for each class that it was seen with
	hash       uint64
}

const ruleSize = 9

func fits(lower string, prefix, suffix *rule) bool {
	return len(prefix.strip)+len(suffix.strip) <= len(lower) && strings.HasPrefix(lower, prefix.strip) && strings.HasSuffix(lower, suffix.strip)
}

// An edit is the numbers of two rules.
type edit struct {
	prefix uint8
	suffix uint16
}

// An entry is one reading of a form. A form's entries stand commonest first.
type entry struct {
	key uint32 // the fingerprint of its lower case
	edit
	casing casing
	shape  shape
	class  class
	detail uint16
}

const entrySize = 10

// differsFrom reports whether two readings of a form could give it different lemmas.
func (e entry) differsFrom(other entry) bool {
	return e.edit != other.edit || e.shape == other.shape && e.casing != other.casing
}

func (e entry) append(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, e.key)
	dst = binary.LittleEndian.AppendUint16(dst, e.suffix)
	return binary.LittleEndian.AppendUint32(dst, uint32(e.prefix)|uint32(e.casing)<<8|uint32(e.shape)<<10|uint32(e.class)<<13|uint32(e.detail)<<18)
}

func readEntry(b []byte) entry {
	rest := binary.LittleEndian.Uint32(b[6:])
	return entry{
		binary.LittleEndian.Uint32(b), edit{uint8(rest), binary.LittleEndian.Uint16(b[4:])},
		casing(rest >> 8 & 3), shape(rest >> 10 & 7), class(rest >> 13 & classMask), uint16(rest >> 18),
	}
}

// A record says that a lemma is known: the leading bits of its lower case's
// fingerprint, its casing, and its class. A letter of the language has a record too.
type record uint32

const (
	recordSize = 4
	recordKey  = 1<<32 - 1<<7
)

func recordOf(lower string, c casing, upos class) record {
	return record(fingerprint(lower)&recordKey | uint32(c)<<5 | uint32(upos))
}

func letterRecord(r rune) record { return record(join(hash("letter"), uint64(r)) >> 32 & recordKey) }

func (r record) casing() casing { return casing(r >> 5 & 3) }
func (r record) class() class   { return class(r & classMask) }

// A table holds rows of one size, sorted by the 32-bit hash that each starts with.
type table struct {
	rows   []byte
	size   int
	starts []uint32 // the first row for each value of the hash's leading bits
}

const indexBits = 13

func openTable(rows []byte, size int) (t table, ok bool) {
	t = table{rows, size, make([]uint32, 1<<indexBits+1)}
	if len(rows)%size != 0 {
		return t, false
	}
	last := uint32(0)
	for i := 0; i < len(rows); i += size {
		h := binary.LittleEndian.Uint32(rows[i:])
		if h < last {
			return t, false
		}
		last = h
		t.starts[h>>(32-indexBits)+1] += uint32(size)
	}
	for i := range 1 << indexBits {
		t.starts[i+1] += t.starts[i]
	}
	return t, true
}

// find returns the rows whose hash, under a mask of its leading bits, is h.
func (t *table) find(h, mask uint32) []byte {
	bucket := h >> (32 - indexBits)
	rows := t.rows[t.starts[bucket]:t.starts[bucket+1]]
	for len(rows) > 0 && binary.LittleEndian.Uint32(rows)&mask != h {
		rows = rows[t.size:]
	}
	end := 0
	for end < len(rows) && binary.LittleEndian.Uint32(rows[end:])&mask == h {
		end += t.size
	}
	return rows[:end]
}

// Bytes returns the model as a file holds it.
func (m *Model) Bytes() []byte { return m.data }

var errDamaged = errors.New("the lemmatiser is damaged")

// Open uses the result of Bytes, which must not change afterwards. No data can
// make the model panic or hang.
func Open(data []byte) (*Model, error) {
	if len(data) < 2 || data[0] == 0 {
		return nil, errDamaged
	}
	if data[0] > version {
		return nil, fmt.Errorf("a lemmatiser of version %d: the file is from a later release", data[0])
	}
	var parts [sections][]byte
	rest := data[2:]
	for i := range parts {
		if len(rest) < 4 || int64(binary.LittleEndian.Uint32(rest)) > int64(len(rest)-4) {
			return nil, errDamaged
		}
		end := 4 + int(binary.LittleEndian.Uint32(rest))
		parts[i], rest = rest[4:end], rest[end:]
	}
	m := &Model{data: data, alphabet: alphabet{data[1] != 0}, weights: parts[weightSection]}
	var err error
	if m.texts, err = keys.Open(parts[textSection]); err != nil || len(rest) > 0 || bits.OnesCount(uint(len(m.weights))) != 1 {
		return nil, errDamaged
	}
	if m.prefixes, m.suffixes = m.readRules(parts[prefixSection], mostPrefixes), m.readRules(parts[suffixSection], mostSuffixes); m.prefixes == nil || m.suffixes == nil {
		return nil, errDamaged
	}
	m.stripping = make([]uint16, m.texts.Len())
	for i := len(m.suffixes) - 1; i >= 0; i-- {
		if r := &m.suffixes[i]; r.forms > 0 {
			m.stripping[binary.LittleEndian.Uint16(parts[suffixSection][ruleSize*i:])] = uint16(i + 1)
			m.longestStrip = max(m.longestStrip, len(r.strip))
			m.morphemic = m.morphemic || r.forms >= commonRule && strings.HasPrefix(r.add, morphemeMark)
		}
	}
	m.compoundMark = compoundMarkOf(m.suffixes)
	var lexiconOK, knownOK bool
	m.lexicon, lexiconOK = openTable(parts[lexiconSection], entrySize)
	m.known, knownOK = openTable(parts[knownSection], recordSize)
	if !lexiconOK || !knownOK {
		return nil, errDamaged
	}
	for rows := m.lexicon.rows; len(rows) > 0; rows = rows[entrySize:] {
		if e := readEntry(rows); int(e.prefix) >= len(m.prefixes) || int(e.suffix) >= len(m.suffixes) {
			return nil, errDamaged
		}
	}
	return m, nil
}

// Two texts a rule must be numbered in 16 bits.
const (
	mostPrefixes = 1 << 8
	mostSuffixes = 1<<15 - mostPrefixes
)

// readRules returns nil for damaged data.
func (m *Model) readRules(data []byte, most int) []rule {
	if len(data) == 0 || len(data)%ruleSize != 0 || len(data)/ruleSize > most {
		return nil
	}
	rules := make([]rule, len(data)/ruleSize)
	for i := range rules {
		b := data[ruleSize*i:]
		strip, add := int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:]))
		if max(strip, add) >= m.texts.Len() {
			return nil
		}
		r := rule{strip: m.texts.Key(strip), add: m.texts.Key(add), forms: b[4], classes: binary.LittleEndian.Uint32(b[5:])}
		r.hash = join(join(hash(r.strip), uint64(most)), hash(r.add))
		rules[i] = r
	}
	if rules[0].strip != "" || rules[0].add != "" {
		return nil
	}
	return rules
}

// contents are a model before it is laid out.
type contents struct {
	alphabet
	prefixes, suffixes []rule
	lexicon            []entry  // sorted by key
	known              []record // sorted
	weights            []byte
}

func (c *contents) model() (*Model, error) {
	var parts [sections][]byte
	var texts []string
	numbers := map[string]uint16{}
	for i, rules := range [][]rule{c.prefixes, c.suffixes} {
		part := &parts[prefixSection+i]
		for _, r := range rules {
			for _, text := range []string{r.strip, r.add} {
				if _, ok := numbers[text]; !ok {
					numbers[text], texts = uint16(len(texts)), append(texts, text)
				}
				*part = binary.LittleEndian.AppendUint16(*part, numbers[text])
			}
			*part = binary.LittleEndian.AppendUint32(append(*part, r.forms), r.classes)
		}
	}
	numbered := keys.New(texts)
	parts[textSection], parts[weightSection] = numbered.Bytes(), c.weights
	for _, e := range c.lexicon {
		parts[lexiconSection] = e.append(parts[lexiconSection])
	}
	for _, r := range c.known {
		parts[knownSection] = binary.LittleEndian.AppendUint32(parts[knownSection], uint32(r))
	}
	data := []byte{version, byte(one(c.dotlessI))}
	for _, part := range parts {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(part))), part...)
	}
	return Open(data)
}

func one(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
