package lemma

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
)

// A Model is read-only, and serves any number of Lemmatisers.
type Model struct {
	header [headerSize]byte
	parts  [][]byte // the saved sections, with the tables in rows
	alphabet
	joinsParticles bool // a verb's lemma starts with its separable particle
	// The first rule of each list changes nothing. Suffix rules that strip the same
	// text stand together, commonest first.
	prefixes, suffixes []rule
	formTable          table  // of entries
	listings           table  // of entries from a full-form list
	headwords          table  // of headwords
	weights            []byte // a power of two of signed bytes

	// The rest is worked out when the model is opened.
	texts          keys.Table // all that the rules strip and add
	firstStripping []uint16   // for each text, 1 + the first productive suffix rule that strips it, or 0
	longestStrip   int
	cacheSeed      maphash.Seed // keeps its keys in a Cache apart from other models'
	morphemic      bool         // lemmas are lists of morphemes
	compoundMark   string       // what joins the parts of a compound's lemma, or ""
}

func (m *Model) scriptOf(e edit) script {
	return script{m.prefixes[e.prefix].change, m.suffixes[e.suffix].change}
}

// appendEntries appends a table's entries for a form in lower case. One whose edit
// does not fit belongs to another form with the same fingerprint.
func (m *Model) appendEntries(dst []entry, t *table, lower string) []entry {
	for rows := t.find(fingerprint(lower)); len(rows) > 0; rows = rows[entrySize:] {
		if e := readEntry(rows); e.edit == (edit{}) || m.scriptOf(e.edit).fits(lower) {
			dst = append(dst, e)
		}
	}
	return dst
}

func (m *Model) knowsLetter(r rune) bool { return len(m.headwords.find(uint32(letterHeadword(r)))) > 0 }

// indexRules works out what the search needs to know of the suffix rules. It reports
// false if texts lacks what one of them strips.
func (m *Model) indexRules() bool {
	m.firstStripping = make([]uint16, m.texts.Len())
	for i, r := range slices.Backward(m.suffixes) {
		if r.forms == 0 {
			continue
		}
		text := m.texts.Find(r.strip)
		if text < 0 {
			return false
		}
		m.firstStripping[text] = uint16(i + 1)
		m.longestStrip = max(m.longestStrip, len(r.strip))
		m.morphemic = m.morphemic || r.forms >= commonRule && strings.HasPrefix(r.add, morphemeMark)
	}
	m.compoundMark = compoundMarkOf(m.suffixes)
	return true
}
