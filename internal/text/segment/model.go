package segment

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/sections"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// A version names a layout of sections, and the priors and features that go with it.
type version uint32

const (
	version1      version = 1 // in model files of format 2
	version2      version = 2 // adds a language, a vocabulary, and features of that
	latestVersion         = version2
)

// A Model is immutable, and may be shared by goroutines.
type Model struct {
	data []byte

	version     version
	conventions conventions
	lexicon     lexicon
	vocabulary  vocabulary
	// The multiword rules of affix number i are key number i of rules.
	affixes, rules keys.Table

	joinWeights, rowWeights, multiwordWeights, sentenceWeights linear.Weights

	// These are not saved with the tokeniser; see WithSpelling.
	folds spelling.Folds
	lists *lists
	// hasMultiwordTokens says that the treebank has them, so that the listed ones apply.
	hasMultiwordTokens bool
}

// WithSpelling returns the model as it reads by the folds and the language of some
// rules. Without them it has no folds, and the language that it was trained for.
func (m *Model) WithSpelling(rules spelling.Rules) *Model {
	adapted := *m
	adapted.folds = rules.Folds
	if rules.Language != "" {
		adapted.lists = listsOf(languages.Find(rules.Language))
	}
	return &adapted
}

// A saved model is its version and its conventions, as little-endian numbers of 32
// bits, and then these sections.
const (
	lexiconSection = iota
	affixSection
	ruleSection
	joinSection
	rowSection
	multiwordSection
	sentenceSection
	vocabularySection
	languageSection

	version1Sections = vocabularySection
	version2Sections = languageSection + 1
)

const headerSize = 8

func (m *Model) encode() []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(m.version))
	data = binary.LittleEndian.AppendUint32(data, uint32(m.conventions))
	return sections.Append(data, m.lexicon, m.affixes.Bytes(), m.rules.Bytes(),
		m.joinWeights, m.rowWeights, m.multiwordWeights, m.sentenceWeights, m.vocabulary.table, []byte(m.lists.Tag))
}

// Bytes returns the model as a file holds it. The caller must not change them.
func (m *Model) Bytes() []byte { return m.data }

var errDamaged = errors.New("the tokeniser is damaged")

// Open reads a model of any released version. It uses data in place, which must not
// change afterwards. Damage that Open does not see can spoil the tokens, but cause
// no panic or hang.
func Open(data []byte) (*Model, error) {
	if len(data) < headerSize {
		return nil, errDamaged
	}
	m := &Model{
		data:        data,
		version:     version(binary.LittleEndian.Uint32(data)),
		conventions: conventions(binary.LittleEndian.Uint32(data[4:])),
	}
	var count int
	switch m.version {
	case version1:
		count = version1Sections
	case version2:
		count = version2Sections
	default:
		return nil, fmt.Errorf("a tokeniser of version %d: the file is damaged or from a later release", m.version)
	}
	parts, ok := sections.Split(data[headerSize:], count)
	if !ok {
		return nil, errDamaged
	}
	var affixErr, ruleErr error
	m.affixes, affixErr = keys.Open(parts[affixSection])
	m.rules, ruleErr = keys.Open(parts[ruleSection])
	if affixErr != nil || ruleErr != nil || m.affixes.Len() != m.rules.Len() {
		return nil, errDamaged
	}
	m.lexicon = parts[lexiconSection]
	m.joinWeights, m.rowWeights = parts[joinSection], parts[rowSection]
	m.multiwordWeights, m.sentenceWeights = parts[multiwordSection], parts[sentenceSection]
	language := ""
	if m.version >= version2 {
		m.vocabulary.table, language = parts[vocabularySection], string(parts[languageSection])
	}
	m.lists = listsOf(languages.Find(language))
	m.hasMultiwordTokens = mostlyMakeMultiwordTokens(&m.rules)
	return m, nil
}
