package spagomodel

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
)

// An ensemble holds each trunk's scores for some examples, and their sum. The class with
// the highest sum also has the highest product of probabilities.
type ensemble struct {
	each [Directions]kernel.Matrix
	sum  kernel.Matrix
}

func (e *ensemble) classify(trunks []*trunk, head func(*Network) int, examples func(trunk int) []ops.Example) {
	for i, t := range trunks {
		t.engine.classify(&e.each[i], head(t.Network), examples(i))
	}
	if len(trunks) == 1 {
		e.sum = e.each[0]
		return
	}
	e.sum.Resize(e.each[0].Rows, e.each[0].Cols)
	copy(e.sum.Data, e.each[0].Data)
	kernel.Add(e.sum.Data, e.each[1].Data)
}

// labeller holds what is wanted once a batch's trees are fixed.
// Labelling last keeps labels out of the decoding rounds.
type labeller struct {
	arcs     [][]ops.Example   // by trunk and row
	words    []ops.Example     // by row
	choices  []udrules.Choice  // by word
	repairer *udrules.Repairer // nil for a model without rules
	// A lifted word's arc was made projective in training, and is now to be lowered again.
	lifted []int
	lifts  []int // by position: 0, or 1 plus the index in Classes.Lifts of the true head's relation

	discourse      int                            // the index of that relation, or -1
	possibleLemmas map[taggedForm]permittedLemmas // nil unless the model limits auxiliaries' lemmas
	// These words are corrected once their FEATS and lemmas have been predicted.
	auxiliaries, featureless []*conllu.Word
}

func (l *labeller) start(p *Parser) {
	c := &p.model.Card
	l.arcs = make([][]ops.Example, len(p.trunks))
	l.discourse = slices.Index(c.Classes.Deprels, "discourse")
	if len(c.Rules) == 0 {
		return
	}
	var bundles []udrules.Bundle
	for upos, list := range p.filler.traits[:min(len(p.filler.traits), len(c.Classes.UPOS))] {
		for _, traits := range list {
			bundles = append(bundles, udrules.Bundle{UPOS: c.Classes.UPOS[upos], Traits: traits})
		}
	}
	l.repairer = udrules.NewRepairer(c.Rules, c.Classes.Deprels, c.Classes.UPOS, bundles)
	if l.repairer.CheckLemmas(p.lemmaUse) {
		l.possibleLemmas = map[taggedForm]permittedLemmas{}
	}
}

// label writes the batch's trees, relations and missing UPOS into its words.
func (p *Parser) label() {
	l, rows := &p.labeller, p.batch.Layout.Rows()
	p.labelScores.classify(p.trunks, (*Network).LabelHead, func(t int) []ops.Example { return l.arcs[t] })
	untagged := func(s sentence) bool {
		return slices.ContainsFunc(s.words, func(w conllu.Word) bool { return w.UPOS == "" })
	}
	if p.options.Fill != 0 || p.graphs.borrowsFeats || slices.ContainsFunc(p.sentences, untagged) {
		for len(l.words) < rows {
			l.words = append(l.words, ops.Example{int32(len(l.words))})
		}
		p.tagScores.classify(p.trunks, (*Network).UPOSHead, func(int) []ops.Example { return l.words[:rows] })
	}
	p.filler.needs = resized(p.filler.needs, rows)
	for s := range p.sentences {
		p.labelSentence(s)
	}
}

func (p *Parser) labelSentence(s int) {
	l, classes, words := &p.labeller, &p.model.Card.Classes, p.sentences[s].words
	checksLemmas := l.possibleLemmas != nil && p.filler.columns&conllu.Lemma != 0
	p.chooseGreedily(s)
	if l.repairer != nil {
		l.repairer.Repair(words, l.choices)
	}
	for i := range words {
		w, choice := &words[i], &l.choices[i]
		if choice.UPOSScores != nil {
			w.UPOS = classes.UPOS[choice.UPOS]
		}
		if w.Head == transition.Root {
			w.Deprel = classes.RootLabel()
		} else {
			w.Deprel = classes.Deprels[choice.Relation]
		}
		if checksLemmas && w.Lemma == "" && (w.UPOS == "AUX" || udrules.IsCopula(w.Deprel)) {
			l.auxiliaries = append(l.auxiliaries, w)
		}
		if l.repairer != nil && p.filler.columns != 0 {
			p.filler.needs[p.batch.Layout.Row(s, i)] = l.repairer.Need(i)
		}
		if p.estimator != nil {
			p.estimator.observeWord(p, s, i, choice)
		}
	}
}

// chooseGreedily sets a sentence's choices and, once lifted arcs are lowered again, its heads.
func (p *Parser) chooseGreedily(s int) {
	l, classes, words, tree := &p.labeller, &p.model.Card.Classes, p.sentences[s].words, p.trees[s]
	l.choices = resized(l.choices, len(words))
	l.lifted = l.lifted[:0]
	l.lifts = append(l.lifts[:0], 0)
	for i := range words {
		choice, row, lift := &l.choices[i], p.batch.Layout.Row(s, i), 0
		*choice = udrules.Choice{FillFeats: p.filler.columns&conllu.Feats != 0 && words[i].Feats == "", Joined: words[i].Joined}
		if words[i].UPOS == "" && len(classes.UPOS) > 0 {
			choice.UPOSScores = p.tagScores.sum.Row(row)[:len(classes.UPOS)]
			choice.UPOS = kernel.Argmax(choice.UPOSScores)
		}
		if tree[i+1] != transition.Root {
			scores := p.labelScores.sum.Row(row)
			choice.RelationScores = scores[:len(classes.Deprels)]
			choice.Relation = kernel.Argmax(choice.RelationScores)
			lift = bestLift(scores[len(classes.Deprels):][:1+len(classes.Lifts)])
		}
		l.lifts = append(l.lifts, lift)
		if lift > 0 {
			l.lifted = append(l.lifted, i+1)
		}
	}
	oracle.Deprojectivize(tree, l.lifted, func(dependent, candidate int) bool {
		return classes.Deprels[l.choices[candidate-1].Relation] == classes.Lifts[l.lifts[dependent]-1]
	})
	for i := range words {
		words[i].Head = tree[i+1]
		if l.choices[i].UPOSScores != nil && isEmoji(words[i].Form, p.sentences[s].spelled[i]) {
			p.tagEmoji(&words[i], &l.choices[i])
		}
	}
}

// bestLift is like Argmax, but quicker if the first score wins. It does for nearly every
// word, since few arcs were lifted.
func bestLift(scores []float32) int {
	for _, score := range scores[1:] {
		if score > scores[0] {
			return kernel.Argmax(scores)
		}
	}
	return 0
}

// isEmoji takes what the spelling rules read as one, the four emoji that they miss, and
// any sign such as ‼ or © that asks to be shown as one.
func isEmoji(form, spelled string) bool {
	const asEmoji = "\ufe0f"
	switch {
	case spelled == spelling.Emoticon:
		return !strings.Contains(form, ")")
	case form == "◽" || form == "◾" || form == "➰" || form == "➿":
		return true
	}
	return strings.HasSuffix(form, asEmoji) && !strings.ContainsFunc(form, unicode.IsLetter)
}

// tagEmoji makes a word a SYM, as UD asks, although most treebanks have no emoji to learn
// that from. Where the tagger did not know it, the relation is a blind guess too.
func (p *Parser) tagEmoji(w *conllu.Word, choice *udrules.Choice) {
	const symbol = "SYM"
	l, tags := &p.labeller, p.model.Card.Classes.UPOS
	if !slices.Contains(tags, "PUNCT") {
		return // the model's tags are not UD's
	}
	isPunct := w.Head != transition.Root && p.model.Card.Classes.Deprels[choice.Relation] == "punct"
	if l.discourse >= 0 && (tags[choice.UPOS] != symbol || isPunct) {
		choice.Relation = l.discourse
	}
	w.UPOS, choice.UPOSScores = symbol, nil
	if choice.FillFeats && !slices.Contains(tags, symbol) {
		l.featureless = append(l.featureless, w)
	}
}

// correctFilled applies the rules that concern predicted FEATS and lemmas.
func (p *Parser) correctFilled() {
	l := &p.labeller
	for _, w := range l.auxiliaries {
		p.permitLemma(w)
	}
	for _, w := range l.featureless {
		w.Feats = ""
	}
	clear(l.auxiliaries)
	clear(l.featureless)
	l.auxiliaries, l.featureless = l.auxiliaries[:0], l.featureless[:0]
}
