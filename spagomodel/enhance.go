package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/enhanced"
)

// A graphMaker is the part of a Parser that makes enhanced graphs.
type graphMaker struct {
	enhancer *enhanced.Enhancer
	// FEATS shows which words are relative pronouns, and their case. If a sentence has
	// none and the user wants none, this filler predicts it for the graph alone.
	featsFiller  filler
	borrowsFeats bool // in the current call of Parse
}

// ParseAndEnhance is like Parse, and gives the same trees. It also sets each word's Deps.
func (p *Parser) ParseAndEnhance(sentences [][]conllu.Word) Stats {
	if len(sentences) == 0 {
		return Stats{}
	}
	g := &p.graphs
	if g.enhancer == nil {
		g.enhancer = enhanced.NewEnhancer(p.model.enhancedModel(), p.model.Card.Classes.Deprels)
		g.featsFiller.start(p.model, conllu.Feats&^p.filler.columns)
	}
	var ordinary, borrowers [][]conllu.Word
	for _, words := range sentences {
		if g.featsFiller.columns != 0 && !slices.ContainsFunc(words, func(w conllu.Word) bool { return w.Feats != "" }) {
			borrowers = append(borrowers, words)
		} else {
			ordinary = append(ordinary, words)
		}
	}
	stats := p.Parse(ordinary)
	g.borrowsFeats = true
	stats.Add(p.Parse(borrowers))
	g.borrowsFeats = false
	for _, words := range sentences {
		g.enhancer.Enhance(words)
	}
	for _, words := range borrowers {
		for i := range words {
			words[i].Feats = ""
		}
	}
	return stats
}

// borrowFeats fills in the batch's FEATS, which ParseAndEnhance removes again.
func (p *Parser) borrowFeats() {
	own := p.filler
	p.filler = p.graphs.featsFiller
	p.filler.needs = own.needs
	p.fill()
	p.filler = own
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
