// Package segment cuts text into tokens and sentences and expands multiword
// tokens, in the way of the treebank that it learned from. docs/tokens.md has the
// method.
package segment

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// version stands for the layout and for every rule and feature that weights depend on.
const version = 1

// A Model is immutable, and may be shared by goroutines.
type Model struct {
	data []byte

	habits  habits
	lexicon lexicon
	// affixes and rules are numbered alike: an affix's rules are a key of the second.
	affixes, rules keys.Table

	joins, words, expansions, endings linear.Weights
}

// A model is its version, its habits, and these sections, each after its length.
// The numbers are 32 bits and little-endian.
const (
	lexiconSection = iota
	affixSection
	ruleSection
	joinSection
	wordSection
	expansionSection
	endingSection
	sectionCount
)

func (m *Model) encode() []byte {
	data := binary.LittleEndian.AppendUint32(nil, version)
	data = binary.LittleEndian.AppendUint32(data, uint32(m.habits))
	for _, section := range [sectionCount][]byte{m.lexicon, m.affixes.Bytes(), m.rules.Bytes(), m.joins, m.words, m.expansions, m.endings} {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(section))), section...)
	}
	return data
}

// Bytes returns the model as a file holds it. The caller must not change them.
func (m *Model) Bytes() []byte { return m.data }

// Open uses the result of Bytes in place; it must not change afterwards. Damage
// that Open does not see can spoil the tokens, but cause no panic or hang.
func Open(data []byte) (*Model, error) {
	damaged := errors.New("the tokeniser is damaged")
	if len(data) < 8 {
		return nil, damaged
	}
	if v := binary.LittleEndian.Uint32(data); v != version {
		return nil, fmt.Errorf("a tokeniser of version %d: the file is damaged or from a later release", v)
	}
	var sections [sectionCount][]byte
	rest := data[8:]
	for i := range sections {
		if len(rest) < 4 || int64(binary.LittleEndian.Uint32(rest)) > int64(len(rest)-4) {
			return nil, damaged
		}
		end := 4 + int(binary.LittleEndian.Uint32(rest))
		sections[i], rest = rest[4:end], rest[end:]
	}
	affixes, affixErr := keys.Open(sections[affixSection])
	rules, ruleErr := keys.Open(sections[ruleSection])
	if len(rest) > 0 || affixErr != nil || ruleErr != nil || affixes.Len() != rules.Len() {
		return nil, damaged
	}
	return &Model{
		data: data, habits: habits(binary.LittleEndian.Uint32(data[4:])),
		lexicon: sections[lexiconSection], affixes: affixes, rules: rules,
		joins: sections[joinSection], words: sections[wordSection],
		expansions: sections[expansionSection], endings: sections[endingSection],
	}, nil
}
