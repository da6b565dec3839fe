package modelfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// The sections that are not tensors. The last four may be absent, and a reader
// passes over any that it does not know.
const (
	cardSection      = "card"
	wordsSection     = "words"
	spellingsSection = "spellings"
	tagsSection      = "tags"
	bundlesSection   = "bundles"
	segmenterSection = "segmenter"
	lemmasSection    = "lemmas"
	enhancedSection  = "enhanced"
)

const calibratorName = "confidence"

func networkName(i int) string { return fmt.Sprint("network", i) }

// readVersion2 reads version 3 too, which may have compressed sections, lists of keys
// in place of their hash tables, and tables of forms in several blocks.
func readVersion2(file []byte) (*spagomodel.Model, error) {
	s, err := OpenSections(file)
	if err != nil {
		return nil, err
	}
	s.expandAll()
	m, err := s.cardAndLexicon()
	if err != nil {
		return nil, err
	}
	if s.Has(bundlesSection) {
		m.Bundles = open(s, bundlesSection, decodeBundles)
		if len(m.Bundles) != max(len(m.Card.Classes.UPOS), 1) {
			s.fail(bundlesSection, errors.New("not one list for each UPOS"))
		}
	}
	if s.Has(segmenterSection) {
		m.Segmenter = open(s, segmenterSection, segment.Open)
	}
	if m.Segmenter != nil {
		m.Segmenter = m.Segmenter.WithSpelling(m.Lexicon.Rules)
	}
	if s.Has(lemmasSection) {
		m.Lemmas = open(s, lemmasSection, lemma.Open)
	}
	if s.Has(enhancedSection) {
		m.Enhanced = open(s, enhancedSection, enhanced.Decode)
	}
	return m, s.build(m, true)
}

func (s *Sections) cardAndLexicon() (*spagomodel.Model, error) {
	m := &spagomodel.Model{}
	s.fail(cardSection, json.Unmarshal(s.Bytes(cardSection), &m.Card))
	if s.err != nil {
		return nil, s.err
	}
	if err := m.Card.Validate(); err != nil {
		return nil, err
	}
	m.Lexicon = &lexicon.Lexicon{
		Rules: m.Card.Spelling, Words: s.keys(wordsSection),
		Spellings: s.keys(spellingsSection), Tags: s.keys(tagsSection),
	}
	m.Lexicon.Rules = m.Card.Spelling.Adapted(&m.Lexicon.Words)
	return m, s.err
}

func open[T keys.Table | [][]spagomodel.Bundle | *segment.Model | *lemma.Model | *enhanced.Model](s *Sections, name string, decode func([]byte) (T, error)) T {
	part, err := decode(s.Bytes(name))
	s.fail(name, err)
	return part
}

// build gives m its networks. A folded table of forms is used where it lies.
func (s *Sections) build(m *spagomodel.Model, folded bool) error {
	var source ops.Source = func(spec ops.Spec) *nn.Param {
		if folded && strings.HasSuffix(spec.Name, "."+spagomodel.FormsName) {
			return nil
		}
		rows, cols := spec.Shape()
		if values := s.Tensor(spec.Name, rows, cols); s.err == nil {
			return ops.NewParam(values)
		}
		return nil
	}
	for i := range m.Card.Recipe.Networks() {
		n := m.NewNetwork(i, source.Within(networkName(i)))
		if forms := n.Params()[0]; folded {
			rows, cols := forms.Shape()
			n.Embedding.Stored = s.forms(networkName(i)+"."+forms.Name, rows, cols)
		}
		m.Networks = append(m.Networks, n)
	}
	m.Calibrator = spagomodel.NewCalibrator(source.Within(calibratorName))
	return s.err
}

// encodeBundles writes a line for each list, with a tab after every XPOS and FEATS.
func encodeBundles(lists [][]spagomodel.Bundle) []byte {
	var text []byte
	for _, bundles := range lists {
		for _, b := range bundles {
			text = fmt.Appendf(text, "%s\t%s\t", b.XPOS, b.Feats)
		}
		text = append(text, '\n')
	}
	return text
}

func decodeBundles(data []byte) ([][]spagomodel.Bundle, error) {
	var lists [][]spagomodel.Bundle
	for line := range strings.Lines(string(data)) {
		var bundles []spagomodel.Bundle
		for line != "\n" {
			var b spagomodel.Bundle
			var complete bool
			b.XPOS, line, _ = strings.Cut(line, "\t")
			b.Feats, line, complete = strings.Cut(line, "\t")
			if !complete || !card.IsCell(b.XPOS) || !card.IsCell(b.Feats) {
				return nil, errors.New("not pairs of XPOS and FEATS")
			}
			bundles = append(bundles, b)
		}
		lists = append(lists, bundles)
	}
	return lists, nil
}
