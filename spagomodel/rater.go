package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/annotate/confidence"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// A rater gathers the evidence on a batch and turns it into confidences.
type rater struct {
	estimator *confidence.Estimator
	sentences []confidence.Evidence
	features  kernel.Matrix // by row
}

func newRater(c *confidence.Calibrator) *rater { return &rater{estimator: confidence.NewEstimator(c)} }

// observe must see each sentence of a batch in turn, right after its decoding.
func (r *rater) observe(sentence int, decoder *bidirectional.Decoder, result bidirectional.Result) {
	if sentence == len(r.sentences) {
		r.sentences = append(r.sentences, confidence.Evidence{})
	}
	e, size := &r.sentences[sentence], len(result.Tree)
	l2r, r2l := decoder.Unguided()
	result.Tree = append(e.Result.Tree[:0], result.Tree...)
	e.Result = result
	e.Unguided[leftToRight] = append(e.Unguided[leftToRight][:0], l2r...)
	e.Unguided[rightToLeft] = append(e.Unguided[rightToLeft][:0], r2l...)
	for d := range e.Support {
		e.Support[d] = resized(e.Support[d], size)
	}
	decoder.Explain(result.Tree, e.Support[leftToRight], e.Support[rightToLeft])
	e.Words = resized(e.Words, size)
}

// observeWord takes the word's relation as an index, or -1 for the root.
func (r *rater) observeWord(p *Parser, sentence, word, label int, tagMargin float32) {
	row := p.batch.layout.Row(sentence, word)
	input := &p.batch.inputs.Words[row]
	w := confidence.Word{
		LabelMargins: [directions]float32{safeMargin, safeMargin},
		TagMargin:    tagMargin,
		Tagged:       len(input.Tags) > 0,
		Known:        input.Forms[0] != p.model.lexicon.Unknown(),
	}
	if label >= 0 {
		for d := range w.LabelMargins {
			w.LabelMargins[d] = margin(p.labeller.labels[d].Row(row)[:len(p.model.card.Classes.Deprels)], label)
		}
	}
	r.sentences[sentence].Words[word+1] = w
}

func (r *rater) rate(p *Parser) {
	layout := &p.batch.layout
	r.features.Resize(layout.Rows(), confidence.Width)
	for s, words := range p.sentences {
		doubt := r.sentences[s].Doubt()
		for i := range words {
			r.sentences[s].Features(r.features.Row(layout.Row(s, i)), i+1, doubt)
		}
	}
	r.estimator.Run(r.features)
	for s, words := range p.sentences {
		for i := range words {
			words[i].Confidence = r.estimator.Probability(layout.Row(s, i))
		}
	}
}
