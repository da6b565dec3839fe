package spagomodel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
)

// UD lists the lemmas of each language's auxiliaries and copulas. Tags and relations are
// chosen before lemmas, so the labeller asks which lemmas a word could get. A word
// that could get none of the list is not made an AUX or a cop, and any other is given
// one of the list if the lemmatiser's own choice turns out not to be.

// permittedLemmas are a word's likeliest lemma among the auxiliaries and among the copulas, or "".
type permittedLemmas struct{ auxiliary, copula string }

type taggedForm struct{ form, upos string }

// mostCachedForms bounds the memory of a labeller. Few forms are ever taken for auxiliaries.
const mostCachedForms = 2000

// lemmaUse is the repairer's question about a word of the sentence that it is repairing.
func (p *Parser) lemmaUse(w *conllu.Word, upos string) udrules.LemmaUse {
	var lemmas permittedLemmas
	switch {
	case w.Lemma != "":
		lemmas.offer(p, w.Lemma)
	case p.filler.columns&conllu.Lemma != 0:
		lemmas = p.possibleLemmas(w.Form, upos)
	default:
		return udrules.LemmaUse{Auxiliary: true, Copula: true} // the validator passes a word without a lemma
	}
	return udrules.LemmaUse{Auxiliary: lemmas.auxiliary != "", Copula: lemmas.copula != ""}
}

// offer keeps a lemma if it is the first of its list.
func (l *permittedLemmas) offer(p *Parser, lemma string) {
	c := &p.model.Card
	if i := slices.Index(c.Auxiliaries, lemma); i >= 0 {
		l.auxiliary = cmp.Or(l.auxiliary, c.Auxiliaries[i])
	}
	if i := slices.Index(c.Copulas, lemma); i >= 0 {
		l.copula = cmp.Or(l.copula, c.Copulas[i])
	}
}

// possibleLemmas lemmatises a form with each of the commonest bundles of a UPOS. The
// lemmatiser may know an auxiliary's rarer forms only as those of a verb, so it tries that too.
func (p *Parser) possibleLemmas(form, upos string) permittedLemmas {
	const mostBundles = 24
	cache := p.labeller.possibleLemmas
	lemmas, known := cache[taggedForm{form, upos}]
	if known {
		return lemmas
	}
	try := func(upos string, b Bundle) {
		lemmas.offer(p, p.filler.lemmatiser.Lemma(&conllu.Word{Form: form, UPOS: upos, XPOS: b.XPOS, Feats: b.Feats}, true))
	}
	try(upos, Bundle{})
	if i := slices.Index(p.model.Card.Classes.UPOS, upos); i >= 0 && i < len(p.model.Bundles) {
		for _, b := range p.model.Bundles[i][:min(len(p.model.Bundles[i]), mostBundles)] {
			try(upos, b)
		}
	}
	if upos == "AUX" {
		try("VERB", Bundle{})
	}
	if len(cache) >= mostCachedForms {
		clear(cache)
	}
	cache[taggedForm{strings.Clone(form), upos}] = lemmas
	return lemmas
}

// permitLemma replaces the predicted lemma of an auxiliary or copula if it is not on the list.
func (p *Parser) permitLemma(w *conllu.Word) {
	var predicted permittedLemmas
	predicted.offer(p, w.Lemma)
	switch {
	case udrules.IsCopula(w.Deprel) && predicted.copula == "":
		w.Lemma = cmp.Or(p.possibleLemmas(w.Form, w.UPOS).copula, w.Lemma)
	case w.UPOS == "AUX" && predicted.auxiliary == "":
		w.Lemma = cmp.Or(p.possibleLemmas(w.Form, w.UPOS).auxiliary, w.Lemma)
	}
}
