package segment

import (
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// A vocabulary holds what raw text and a list of full forms show of a string. It is
// laid out as a lexicon. A model of version 1 has an empty one.
type vocabulary struct{ table lexicon }

// A usage is a vocabulary's entry. It is 0 for an unknown string.
type usage uint16

// The fields of a usage.
const (
	logCountBits usage = 1<<4 - 1

	usageCapitalsShift = 4 // of a level of two bits; see capitalShare

	listedForm usage = 1 << 6 // the list of full forms has it
	cliticHost usage = 1 << 7 // it is a form of a verb, and may take clitics
	unsplit    usage = 1 << 8 // it only looks like a host with clitics

	// How many different neighbours a string had in rows, or how many different prefixes and
	// suffixes it had in tokens. Each is the binary length of that count.
	varietyBits       usage = 1<<3 - 1
	leftVarietyShift        = 9
	rightVarietyShift       = 12
)

func (v vocabulary) find(key scan.Key) usage { return usage(v.table.find(key)) }

// logCount is the binary length of the string's count in the raw text: 1 for once, 2 for two or three times.
func (u usage) logCount() uint64 { return uint64(u & logCountBits) }

// capitalShare is how often the raw text had the word with a capital, of the times that it was inside a sentence.
func (u usage) capitalShare() uint64 { return uint64(u >> usageCapitalsShift & levelBits) }

func (u usage) leftVariety() uint64 { return uint64(u >> leftVarietyShift & varietyBits) }

func (u usage) rightVariety() uint64 { return uint64(u >> rightVarietyShift & varietyBits) }

func (u usage) isListed() uint64 { return bit(u&listedForm != 0) }

// hasVocabulary reports whether the features of the vocabulary are used. They came with
// version 2, as the vocabulary did.
func (m *Model) hasVocabulary() bool { return len(m.vocabulary.table) > 0 }

// foldedKey takes a word as the source spells it, and returns the key of the model's spelling.
func (s *Segmenter) foldedKey(word string) scan.Key {
	return keyOf(s.model.folds.Apply(spelling.Plain(word)))
}

func (s *Segmenter) entryOf(word string) entry { return s.model.lexicon.find(s.foldedKey(word)) }

// isKnown reports a word that the treebank, the raw text or the list of forms has.
func (s *Segmenter) isKnown(word string) bool {
	key := s.foldedKey(word)
	return s.model.lexicon.find(key).tag() != noTag || s.model.vocabulary.find(key) != 0
}

// isMostlyLowerCase reports a word that seldom has a capital inside a sentence, given its entry.
func (s *Segmenter) isMostlyLowerCase(key scan.Key, e entry) bool {
	if share := s.model.vocabulary.find(key).capitalShare(); share != 0 {
		return share == seldom
	}
	return e.capitalShare() == seldom
}

// hasSentenceCapital reports an atom whose capital shows that it opens a sentence.
func (s *Segmenter) hasSentenceCapital(i int) bool {
	a := &s.text.Atoms[i]
	isCapitalised := a.Shape == scan.Title || a.Shape == scan.Initial && s.text.Atoms[i+1].Shape != scan.Stop
	return isCapitalised && s.isMostlyLowerCase(a.Key, s.states[i].entry)
}
