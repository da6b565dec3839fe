package modelfile

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// Encode returns the file of a model. Its tables of forms are folded, so the
// words that have only a pretrained vector join the vocabulary, and the vectors
// themselves are left out.
func Encode(m *spagomodel.Model) ([]byte, error) {
	header, err := json.Marshal(&m.Card)
	if err != nil {
		return nil, err
	}
	words, extra := m.Lexicon.Words, vectorWords(m.Lexicon)
	if len(extra) > 0 {
		words = keys.New(slices.Concat(words.Keys(), extra))
	}
	var s Sections
	s.Add(cardSection, header)
	s.Add(wordsSection, words.Bytes())
	s.Add(spellingsSection, m.Lexicon.Spellings.Bytes())
	s.Add(tagsSection, m.Lexicon.Tags.Bytes())
	if len(m.Bundles) > 0 {
		s.Add(bundlesSection, encodeBundles(m.Bundles))
	}
	if m.Segmenter != nil {
		s.Add(segmenterSection, m.Segmenter.Bytes())
	}
	if m.Lemmas != nil {
		s.Add(lemmasSection, m.Lemmas.Bytes())
	}
	for i, n := range m.Networks {
		for _, p := range n.Params() {
			switch name := networkName(i) + "." + p.Name; {
			case p.Name == spagomodel.FormsName:
				s.addForms(name, m, n.Embedding, extra)
			case strings.HasPrefix(p.Name, spagomodel.PretrainedName):
			case p.Kind == ops.Table || p.Kind == ops.Weight && m.Card.Recipe.EightBit && !scoresClasses(n, p):
				s.AddTensor(name, ops.Values(p.Param), Int8)
			default:
				s.AddTensor(name, ops.Values(p.Param), Float16)
			}
		}
	}
	for _, p := range m.Calibrator.Params() {
		s.AddTensor(calibratorName+"."+p.Name, ops.Values(p.Param), Float16)
	}
	return s.Encode()
}

// scoresClasses reports whether a parameter is a classifier's last matrix. Long training drives the
// columns of classes that never occur towards -100, which in 8 bits would drown the rest of each row.
func scoresClasses(n *spagomodel.Network, p spagomodel.Param) bool {
	return slices.ContainsFunc(n.Heads, func(h *ops.Head) bool { return h.Output.W == p.Param })
}

// vectorWords lists the words that have a pretrained vector and no row of their own.
func vectorWords(words *lexicon.Lexicon) []string {
	if words.Vectors == nil {
		return nil
	}
	return slices.DeleteFunc(words.Vectors.Words.Keys(), func(key string) bool { return words.Words.Find(key) >= 0 })
}

func (s *Sections) addForms(name string, m *spagomodel.Model, e *ops.Embedding, extra []string) {
	encoding := Int8
	if m.Card.Recipe.FourBit {
		encoding = Int4
	}
	if e.Forms == nil {
		s.addEncoded(name, e.Stored.Len(), e.Stored.Cols, encoding, e.Stored.Data)
		return
	}
	var packed ops.PackedEmbedding
	packed.Pack(e, kernel.Float32)
	s.AddTensor(name, spagomodel.Fold(&packed, m.Lexicon, extra), encoding)
}
