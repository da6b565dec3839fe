package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
)

// Enhance sets the Deps of each word of a parsed sentence.
func (p *Parser) Enhance(words []conllu.Word) {
	if p.enhancer == nil {
		p.enhancer = enhanced.NewEnhancer(p.model.enhancedModel(), p.model.Card.Classes.Deprels)
	}
	p.enhancer.Enhance(words)
}

// enhancedModel returns nil for a model that learned nothing of enhanced graphs,
// unless it is English. No older file names its language, but only English models
// have the Penn Treebank's tags for wh-words.
func (m *Model) enhancedModel() *enhanced.Model {
	if xpos := m.Card.Classes.XPOS; m.Enhanced == nil && slices.Contains(xpos, "WDT") && slices.Contains(xpos, "WRB") {
		return enhanced.English()
	}
	return m.Enhanced
}
