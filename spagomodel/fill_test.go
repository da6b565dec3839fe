package spagomodel_test

import (
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// The network is made to prefer a FEATS that UD forbids on a word with the relation det.
func TestFeatsThatBreakTheRulesArePassedOver(t *testing.T) {
	const forbidden = "ExtPos=VERB"
	for hasRules, want := range map[bool]string{true: "PronType=Art", false: forbidden} {
		m := load()
		upos, n := slices.Index(m.Card.Classes.UPOS, "DET"), m.Networks[0]
		ops.Values(n.Heads[n.BundleHead(upos)].Output.B).Data[len(m.Bundles[upos])] = 100
		m.Bundles[upos] = append(m.Bundles[upos], spagomodel.Bundle{XPOS: "DE", Feats: forbidden})
		if !hasRules {
			m.Card.Rules = nil
		}
		words, _ := parse(m, conllu.Feats, forms("the|goat|sees|a|pilot|.")...)
		if w := words[0]; w.Deprel != "det" || w.Feats != want {
			t.Errorf("with rules %v: %+v", hasRules, w)
		}
	}
}

// The network is made to prefer the first of two bundles, for a word with Case=Acc.
func TestXPOSFollowsTheNearestFeats(t *testing.T) {
	for preferred, want := range map[string]string{
		"PrepCase=Acc": "other",     // it merely contains the given feature
		"":             "preferred", // it differs by one feature, as the other does
	} {
		m := load()
		upos, n := slices.Index(m.Card.Classes.UPOS, "DET"), m.Networks[0]
		ops.Values(n.Heads[n.BundleHead(upos)].Output.B).Data[len(m.Bundles[upos])] = 100
		m.Bundles[upos] = append(m.Bundles[upos],
			spagomodel.Bundle{XPOS: "preferred", Feats: preferred},
			spagomodel.Bundle{XPOS: "other", Feats: "Case=Acc|Number=Sing"})
		given := forms("the|goat|sees|a|pilot|.")
		given[0].UPOS, given[0].Feats = "DET", "Case=Acc"
		words, _ := parse(m, conllu.XPOS, given...)
		if words[0].XPOS != want {
			t.Errorf("preferring %q: %+v", preferred, words[0])
		}
	}
}
