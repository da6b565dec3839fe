package spagomodel

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/lemma"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
)

// A filler predicts XPOS, FEATS and lemmas. The two tags come as one of the
// bundles that the treebank has for the word's UPOS, so they never contradict
// each other or it, and few of all bundles need a score.
type filler struct {
	columns    conllu.Columns
	lemmatiser *lemma.Lemmatiser
	groups     []group            // by UPOS
	traits     [][]udrules.Traits // like the model's Bundles, if FEATS is filled
	needs      []udrules.Need     // by row
	requests   []lemma.Request    // for the batch's lemmas
	requested  []place            // like requests
}

// A group is the words of a batch that have one UPOS.
type group struct {
	places   []place
	examples []ops.Example
}

type place struct{ sentence, word int }

func (f *filler) start(m *Model, wanted conllu.Columns) {
	if wanted != 0 {
		f.columns, f.groups = wanted&m.Columns(), make([]group, max(len(m.Card.Classes.UPOS), 1))
	}
	if f.columns != 0 && m.Lemmas != nil {
		f.lemmatiser = m.Lemmas.NewLemmatiser(m.Lexicon.Rules)
	}
	if f.columns&conllu.Feats != 0 {
		f.traits = make([][]udrules.Traits, len(m.Bundles))
		for upos, bundles := range m.Bundles {
			for _, b := range bundles {
				f.traits[upos] = append(f.traits[upos], udrules.TraitsOf(b.Feats))
			}
		}
	}
}

func (p *Parser) fill() {
	f := &p.filler
	if f.columns == 0 {
		return
	}
	for s, sentence := range p.sentences {
		for i := range sentence.words {
			row := p.batch.Layout.Row(s, i)
			g := &f.groups[p.uposOf(&sentence.words[i], row)]
			g.places, g.examples = append(g.places, place{s, i}), append(g.examples, ops.Example{int32(row)})
		}
	}
	for upos := range f.groups {
		g := &f.groups[upos]
		p.fillGroup(upos, g)
		g.places, g.examples = g.places[:0], g.examples[:0]
	}
	p.fillLemmas()
}

// uposOf returns the tagger's choice for a word whose UPOS is not one of the model's.
func (p *Parser) uposOf(w *conllu.Word, row int) int {
	names := p.model.Card.Classes.UPOS
	if len(names) == 0 {
		return 0
	}
	if own := slices.Index(names, w.UPOS); own >= 0 {
		return own
	}
	return kernel.Argmax(p.tagScores.sum.Row(row)[:len(names)])
}

func (p *Parser) fillGroup(upos int, g *group) {
	f := &p.filler
	var bundles []Bundle
	if len(p.model.Bundles) > 0 {
		bundles = p.model.Bundles[upos]
	}
	if len(bundles) > 1 && len(g.places) > 0 {
		p.bundleScores.classify(p.trunks, func(n *Network) int { return n.BundleHead(upos) }, func(int) []ops.Example { return g.examples })
	}
	for i, at := range g.places {
		w := &p.sentences[at.sentence].words[at.word]
		xpos, feats, need := w.XPOS, w.Feats, f.needs[g.examples[i][0]]
		if len(bundles) > 0 {
			choice := 0
			if len(bundles) > 1 {
				choice = p.chooseBundle(upos, p.bundleScores.sum.Row(i)[:len(bundles)], at, need)
			}
			fillIn(&xpos, bundles[choice].XPOS)
			fillIn(&feats, bundles[choice].Feats)
		}
		if f.columns&conllu.XPOS != 0 {
			w.XPOS = xpos
		}
		if f.columns&conllu.Feats != 0 {
			w.Feats = feats
		}
		if f.columns&conllu.Lemma != 0 && w.Lemma == "" && !need.NoLemma {
			f.requests = append(f.requests, lemma.Request{Word: w, XPOS: xpos, Feats: feats, FirstInSentence: at.word == 0})
			f.requested = append(f.requested, at)
		}
	}
}

// fillLemmas answers the filler's requests.
func (p *Parser) fillLemmas() {
	f := &p.filler
	if len(f.requests) == 0 {
		return
	}
	f.lemmatiser.SetLemmas(f.requests)
	for i, at := range f.requested {
		w := f.requests[i].Word
		w.Lemma = f.lemmatiser.WithParticle(w.Lemma, p.sentences[at.sentence].words, at.word)
	}
	clear(f.requests)
	f.requests, f.requested = f.requests[:0], f.requested[:0]
}

// disagreement is what a bundle loses for each given value that it contradicts:
// more than any two scores differ.
const disagreement = 1000

// chooseBundle takes the best of the bundles that agree most with the word's
// given columns and with UD's rules. It changes the scores.
func (p *Parser) chooseBundle(upos int, scores []float32, at place, need udrules.Need) int {
	f, bundles, w := &p.filler, p.model.Bundles[upos], &p.sentences[at.sentence].words[at.word]
	if w.XPOS != "" || w.Feats != "" {
		for i, b := range bundles {
			if w.XPOS != "" && b.XPOS != w.XPOS {
				scores[i] -= disagreement
			}
			if w.Feats != "" && b.Feats != w.Feats {
				scores[i] -= float32(disagreement * (lacking(w.Feats, b.Feats) + lacking(b.Feats, w.Feats)))
			}
		}
	}
	best := kernel.Argmax(scores)
	if f.traits != nil && !need.Allows(f.traits[upos][best]) {
		for i, traits := range f.traits[upos] {
			if !need.Allows(traits) {
				scores[i] -= disagreement / 2
			}
		}
		best = kernel.Argmax(scores)
	}
	if w.Lemma == "" || f.lemmatiser == nil {
		return best
	}
	// A given lemma can tell "found" of "find" from that of "found".
	const plausible = 5
	for i, least := best, scores[best]-plausible; scores[i] > least; i = kernel.Argmax(scores) {
		tagged := conllu.Word{Form: w.Form, UPOS: w.UPOS, XPOS: bundles[i].XPOS, Feats: bundles[i].Feats}
		if f.lemmatiser.Lemma(&tagged, at.word == 0) == w.Lemma {
			return i
		}
		scores[i] = least
	}
	return best
}

// lacking counts the features of one FEATS that another does not have.
func lacking(feats, other string) int {
	n := 0
	for feature := range strings.SplitSeq(feats, "|") {
		name, value, _ := strings.Cut(feature, "=")
		own, found := conllu.MiscValue(other, name) // the two columns have one syntax
		if feature != "" && (!found || own != value) {
			n++
		}
	}
	return n
}
