package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
)

// An ensemble holds each trunk's scores for some examples, and their sum, whose
// maximum is that of the summed log-probabilities.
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

// labeller holds the scores that are wanted once a batch's trees are fixed.
// Labelling last keeps labels out of the decoding rounds.
type labeller struct {
	arcs         [][]ops.Example // by trunk and row
	words        []ops.Example   // by row
	labels, tags ensemble
	choices      []udrules.Choice // by word
	chooser      *udrules.Chooser // nil for a model without rules
	lifted       []int
	lifts        []int // by position, for the lifted words
}

func (l *labeller) start(p *Parser) {
	l.arcs = make([][]ops.Example, len(p.trunks))
	if c := &p.model.Card; len(c.Rules) > 0 {
		var bundles []udrules.Bundle
		for upos, list := range p.filler.traits[:min(len(p.filler.traits), len(c.Classes.UPOS))] {
			for _, traits := range list {
				bundles = append(bundles, udrules.Bundle{UPOS: c.Classes.UPOS[upos], Traits: traits})
			}
		}
		l.chooser = udrules.NewChooser(c.Rules, c.Classes.Deprels, c.Classes.UPOS, bundles)
	}
}

// label writes the batch's trees, relations and missing UPOS into its words.
func (p *Parser) label() {
	l, rows := &p.labeller, p.batch.Layout.Rows()
	l.labels.classify(p.trunks, (*Network).LabelHead, func(t int) []ops.Example { return l.arcs[t] })
	untagged := func(s sentence) bool {
		return slices.ContainsFunc(s.words, func(w conllu.Word) bool { return w.UPOS == "" })
	}
	if p.options.Fill != 0 || slices.ContainsFunc(p.sentences, untagged) {
		for len(l.words) < rows {
			l.words = append(l.words, ops.Example{int32(len(l.words))})
		}
		l.tags.classify(p.trunks, (*Network).UPOSHead, func(int) []ops.Example { return l.words[:rows] })
	}
	p.filler.needs = resized(p.filler.needs, rows)
	for s := range p.sentences {
		p.labelSentence(s)
	}
}

func (p *Parser) labelSentence(s int) {
	l, classes, words := &p.labeller, &p.model.Card.Classes, p.sentences[s].words
	p.chooseGreedily(s)
	if l.chooser != nil {
		l.chooser.Repair(words, l.choices)
	}
	for i := range words {
		w, choice := &words[i], &l.choices[i]
		if choice.UPOSScores != nil {
			w.UPOS = classes.UPOS[choice.UPOS]
		}
		if w.Deprel = classes.RootLabel(); w.Head != transition.Root {
			w.Deprel = classes.Deprels[choice.Relation]
		}
		if l.chooser != nil && p.filler.columns != 0 {
			p.filler.needs[p.batch.Layout.Row(s, i)] = l.chooser.Need(i)
		}
		if p.estimator != nil {
			p.estimator.observeWord(p, s, i, choice)
		}
	}
}

// chooseGreedily sets a sentence's choices and, once lifted arcs are lowered again, its heads.
func (p *Parser) chooseGreedily(s int) {
	l, classes, words, tree := &p.labeller, &p.model.Card.Classes, p.sentences[s].words, p.trees[s]
	l.choices, l.lifted, l.lifts = resized(l.choices, len(words)), l.lifted[:0], append(l.lifts[:0], 0)
	for i := range words {
		choice, row, lift := &l.choices[i], p.batch.Layout.Row(s, i), 0
		*choice = udrules.Choice{FillFeats: p.filler.columns&conllu.Feats != 0 && words[i].Feats == ""}
		if words[i].UPOS == "" && len(classes.UPOS) > 0 {
			choice.UPOSScores = l.tags.sum.Row(row)[:len(classes.UPOS)]
			choice.UPOS = kernel.Argmax(choice.UPOSScores)
		}
		if tree[i+1] != transition.Root {
			scores := l.labels.sum.Row(row)
			choice.RelationScores = scores[:len(classes.Deprels)]
			choice.Relation = kernel.Argmax(choice.RelationScores)
			lift = kernel.Argmax(scores[len(classes.Deprels):][:1+len(classes.Lifts)])
		}
		if l.lifts = append(l.lifts, lift); lift > 0 {
			l.lifted = append(l.lifted, i+1)
		}
	}
	oracle.Deprojectivize(tree, l.lifted, func(dependent, candidate int) bool {
		return classes.Deprels[l.choices[candidate-1].Relation] == classes.Lifts[l.lifts[dependent]-1]
	})
	for i := range words {
		words[i].Head = tree[i+1]
	}
}
