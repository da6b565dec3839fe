package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/transition"
)

// labeller holds the scores that are wanted once a batch's trees are fixed.
// Labelling last keeps labels out of the decoding rounds.
type labeller struct {
	arcs   [directions][]ops.Example // by row
	labels [directions]kernel.Matrix
	tags   [directions]kernel.Matrix
	words  []ops.Example
	sum    []float32
	lifted []int
	lifts  []int // by position, for the lifted words
}

// label writes the batch's trees, relations and missing tags into its words.
func (p *Parser) label() {
	l, classes := &p.labeller, &p.model.card.Classes
	tagging := len(classes.UPOS) > 0 && slices.ContainsFunc(p.sentences, func(words []conllu.Word) bool {
		return slices.ContainsFunc(words, func(w conllu.Word) bool { return w.UPOS == "" })
	})
	rows := p.batch.layout.Rows()
	for len(l.words) < rows {
		l.words = append(l.words, ops.Example{int32(len(l.words))})
	}
	for _, d := range p.directions {
		p.scorers[d].classify(&l.labels[d], labelHead, l.arcs[d])
		if tagging {
			p.scorers[d].classify(&l.tags[d], tagHead, l.words[:rows])
		}
	}
	for s := range p.sentences {
		p.labelSentence(s)
	}
}

func (p *Parser) labelSentence(s int) {
	l, classes, words, tree := &p.labeller, &p.model.card.Classes, p.sentences[s], p.trees[s]
	l.lifted, l.lifts = l.lifted[:0], append(l.lifts[:0], 0)
	for i := range words {
		w, row := &words[i], p.batch.layout.Row(s, i)
		var tagMargin float32
		if w.UPOS == "" && len(classes.UPOS) > 0 {
			scores := p.summed(&l.tags, row)[:len(classes.UPOS)]
			tag := argmax(scores)
			w.UPOS, tagMargin = classes.UPOS[tag], margin(scores, tag)
		}
		w.Deprel = card.RootLabel
		label, lift := -1, 0
		if tree[i+1] != transition.Root {
			scores := p.summed(&l.labels, row)
			label = argmax(scores[:len(classes.Deprels)])
			lift = argmax(scores[len(classes.Deprels):][:1+len(classes.Lifts)])
			w.Deprel = classes.Deprels[label]
		}
		if l.lifts = append(l.lifts, lift); lift > 0 {
			l.lifted = append(l.lifted, i+1)
		}
		if p.rater != nil {
			p.rater.observeWord(p, s, i, label, tagMargin)
		}
	}
	oracle.Deprojectivize(tree, l.lifted, func(dependent, candidate int) bool {
		return words[candidate-1].Deprel == classes.Lifts[l.lifts[dependent]-1]
	})
	for i := range words {
		words[i].Head = tree[i+1]
	}
}

// summed returns a row's scores added over the directions in use. Their maximum
// is that of the summed log-probabilities.
func (p *Parser) summed(scores *[directions]kernel.Matrix, row int) []float32 {
	if len(p.directions) == 1 {
		return scores[p.directions[0]].Row(row)
	}
	sum := append(p.labeller.sum[:0], scores[leftToRight].Row(row)...)
	kernel.Add(sum, scores[rightToLeft].Row(row))
	p.labeller.sum = sum
	return sum
}

func argmax(scores []float32) int {
	best, bestScore := 0, scores[0]
	for i, score := range scores {
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// safeMargin stands for the margin of a choice that has no rival.
const safeMargin = 100

// margin returns the chosen score less the best of the others.
func margin(scores []float32, chosen int) float32 {
	rival := scores[chosen] - safeMargin
	for i, score := range scores {
		if score > rival && i != chosen {
			rival = score
		}
	}
	return scores[chosen] - rival
}
