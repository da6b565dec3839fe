package lemma

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/sections"
)

// A saved model is a byte for its version, a byte of flags,
// and its sections. Numbers are little-endian. A version stands for the
// layout, the hashes and the features, so Open keeps a branch for each.
const (
	version1       = 1
	version2       = 2 // adds the listings, and saves the tables in columns
	currentVersion = version2
	headerSize     = 2
)

const (
	dotlessIFlag = 1 << iota
	joinsParticlesFlag
)

const (
	textSection     = iota // a keys.Table of what the rules strip and add
	prefixSection          // rules
	suffixSection          // rules
	formSection            // entries
	headwordSection        // headwords
	weightSection
	listingSection // entries
	version2Sections

	version1Sections = listingSection
)

// rowSizes has the sections that are tables.
var rowSizes = map[int]int{formSection: entrySize, headwordSection: headwordSize, listingSection: entrySize}

// A saved rule is the numbers of its two texts in 16 bits each, its count of forms,
// and its posSet.
const ruleSize = 2 + 2 + 1 + 4

// So many rules, with two texts each, can be numbered in 16 bits.
const (
	mostPrefixes = 1 << 8
	mostSuffixes = 1<<15 - mostPrefixes
)

var errDamaged = errors.New("the lemmatiser is damaged")

// Open uses the result of Bytes, which must not change afterwards. No data can
// make the model panic or hang.
func Open(data []byte) (*Model, error) {
	if len(data) < headerSize || data[0] == 0 {
		return nil, errDamaged
	}
	var parts [][]byte
	var ok bool
	switch data[0] {
	case version1:
		parts, ok = sections.Split(data[headerSize:], version1Sections)
		parts = append(parts, nil) // it has no listings
	case version2:
		parts, ok = splitVersion2(data[headerSize:])
	default:
		return nil, fmt.Errorf("a lemmatiser of version %d: the file is from a later release", data[0])
	}
	m := &Model{header: [headerSize]byte(data), parts: parts, cacheSeed: maphash.MakeSeed()}
	m.dotlessI = data[1]&dotlessIFlag != 0
	m.joinsParticles = data[1]&joinsParticlesFlag != 0
	if !ok || !m.readRules(parts) || !m.readTables(parts) {
		return nil, errDamaged
	}
	return m, nil
}

// Bytes returns the model as a file holds it.
func (m *Model) Bytes() []byte { return encode(m.header, m.parts) }

// encode takes the tables in rows.
func encode(header [headerSize]byte, parts [][]byte) []byte {
	if header[0] == version1 {
		return sections.Append(header[:], parts[:version1Sections]...)
	}
	parts = slices.Clone(parts)
	for section, rowSize := range rowSizes {
		parts[section] = toColumns(parts[section], rowSize)
	}
	return sections.Append(header[:], parts...)
}

// splitVersion2 copies every section, so that the tables are not held in columns as well as in rows.
func splitVersion2(data []byte) ([][]byte, bool) {
	parts, ok := sections.Split(data, version2Sections)
	if !ok {
		return nil, false
	}
	for section, part := range parts {
		if rowSize, isTable := rowSizes[section]; isTable {
			parts[section] = toRows(part, rowSize)
		} else {
			parts[section] = slices.Clone(part)
		}
	}
	return parts, true
}

func (m *Model) readRules(parts [][]byte) bool {
	var err error
	m.texts, err = keys.Open(parts[textSection])
	if err != nil {
		return false
	}
	m.prefixes = m.decodeRules(parts[prefixSection], mostPrefixes)
	m.suffixes = m.decodeRules(parts[suffixSection], mostSuffixes)
	return m.prefixes != nil && m.suffixes != nil && m.indexRules()
}

// decodeRules returns nil for damaged data. The limit on their number also goes into
// the rules' hashes, so that a prefix rule and a suffix rule never share features.
func (m *Model) decodeRules(data []byte, most int) []rule {
	if len(data) == 0 || len(data)%ruleSize != 0 || len(data)/ruleSize > most {
		return nil
	}
	rules := make([]rule, 0, len(data)/ruleSize)
	for row := range slices.Chunk(data, ruleSize) {
		strip, add := int(binary.LittleEndian.Uint16(row)), int(binary.LittleEndian.Uint16(row[2:]))
		if max(strip, add) >= m.texts.Len() {
			return nil
		}
		r := rule{change: change{m.texts.Key(strip), m.texts.Key(add)}, forms: row[4], pos: posSet(binary.LittleEndian.Uint32(row[5:]))}
		r.hash = combine(combine(hash(r.strip), uint64(most)), hash(r.add))
		r.addsMorpheme = strings.Contains(r.add, morphemeMark)
		rules = append(rules, r)
	}
	if rules[0].change != (change{}) {
		return nil
	}
	return rules
}

func (m *Model) readTables(parts [][]byte) bool {
	var formsOK, listingsOK, headwordsOK bool
	m.formTable, formsOK = m.openEntries(parts[formSection], math.MaxUint32)
	m.listings, listingsOK = m.openEntries(parts[listingSection], listingKeyMask)
	m.headwords, headwordsOK = openTable(parts[headwordSection], headwordSize, headwordKeyMask)
	m.weights = parts[weightSection]
	return formsOK && listingsOK && headwordsOK && bits.OnesCount(uint(len(m.weights))) == 1
}

// openEntries is openTable, and also checks that every entry names rules that exist.
func (m *Model) openEntries(rows []byte, keyMask uint32) (table, bool) {
	t, ok := openTable(rows, entrySize, keyMask)
	for ; ok && len(rows) > 0; rows = rows[entrySize:] {
		e := readEntry(rows)
		ok = int(e.prefix) < len(m.prefixes) && int(e.suffix) < len(m.suffixes)
	}
	return t, ok
}

// contents are a model before it is laid out.
type contents struct {
	alphabet
	joinsParticles      bool
	prefixes, suffixes  []rule
	formTable, listings []entry    // sorted by key
	headwords           []headword // sorted
	weights             []byte
}

// model saves the contents and opens the result.
func (c *contents) model() (*Model, error) {
	parts := make([][]byte, version2Sections)
	var texts textNumbering
	parts[prefixSection] = texts.encodeRules(c.prefixes)
	parts[suffixSection] = texts.encodeRules(c.suffixes)
	textTable := keys.New(texts.all)
	parts[textSection] = textTable.Bytes()
	for _, e := range c.formTable {
		parts[formSection] = e.appendRow(parts[formSection])
	}
	for _, e := range c.listings {
		parts[listingSection] = e.appendRow(parts[listingSection])
	}
	for _, h := range c.headwords {
		parts[headwordSection] = binary.LittleEndian.AppendUint32(parts[headwordSection], uint32(h))
	}
	parts[weightSection] = c.weights
	flags := bit(c.dotlessI)*dotlessIFlag | bit(c.joinsParticles)*joinsParticlesFlag
	return Open(encode([headerSize]byte{currentVersion, byte(flags)}, parts))
}

// A textNumbering gives each distinct text the next number.
type textNumbering struct {
	all     []string
	numbers map[string]uint16
}

func (n *textNumbering) of(text string) uint16 {
	if n.numbers == nil {
		n.numbers = map[string]uint16{}
	}
	if _, ok := n.numbers[text]; !ok {
		n.numbers[text] = uint16(len(n.all))
		n.all = append(n.all, text)
	}
	return n.numbers[text]
}

func (n *textNumbering) encodeRules(rules []rule) []byte {
	var data []byte
	for _, r := range rules {
		data = binary.LittleEndian.AppendUint16(data, n.of(r.strip))
		data = binary.LittleEndian.AppendUint16(data, n.of(r.add))
		data = binary.LittleEndian.AppendUint32(append(data, r.forms), uint32(r.pos))
	}
	return data
}
