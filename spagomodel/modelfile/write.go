package modelfile

import (
	"encoding/json"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// Encode returns the file of a model. Its tables of forms are folded, so the
// words that have only a pretrained vector join the vocabulary, and the vectors
// themselves are left out.
func Encode(m *spagomodel.Model) ([]byte, error) {
	header, err := json.Marshal(&m.Card)
	if err != nil {
		return nil, err
	}
	vocabulary := vocabularyOf(m)
	var s Sections
	s.Add(cardSection, header)
	s.addKeys(wordsSection, &vocabulary.words)
	s.addKeys(spellingsSection, &vocabulary.spellings)
	s.addKeys(tagsSection, &m.Lexicon.Tags)
	if len(m.Bundles) > 0 {
		s.Add(bundlesSection, encodeBundles(m.Bundles))
	}
	if m.Segmenter != nil {
		s.Add(segmenterSection, m.Segmenter.Bytes())
	}
	if m.Lemmas != nil {
		s.Add(lemmasSection, m.Lemmas.Bytes())
	}
	if m.Enhanced != nil {
		s.Add(enhancedSection, m.Enhanced.Bytes())
	}
	for i, n := range m.Networks {
		for _, p := range n.Params() {
			switch name := networkName(i) + "." + p.Name; {
			case p.Name == spagomodel.FormsName:
				s.addForms(name, vocabulary.table(m, n.Embedding))
			case strings.HasPrefix(p.Name, spagomodel.PretrainedName):
			case p.Kind == ops.Table || p.Kind == ops.Weight && m.Card.Recipe.EightBit && !n.ScoresClasses(p):
				// Long training drives the columns of classes that never occur towards -100,
				// which in 8 bits would drown the rest of each row.
				s.AddTensor(name, ops.Values(p.Param), Int8)
			default:
				s.AddTensor(name, ops.Values(p.Param), Float16)
			}
		}
	}
	for _, p := range m.Calibrator.Params() {
		s.AddTensor(calibratorName+"."+p.Name, ops.Values(p.Param), Float16)
	}
	if err := s.compress(); err != nil {
		return nil, err
	}
	return s.Encode()
}
