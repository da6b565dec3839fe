package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/portable"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
)

// An estimator gathers the evidence on a batch, and runs the model's calibrator
// on it for the probability that each word's head and label are both right.
type estimator struct {
	calibrator PackedClassifier

	sentences                []evidence
	features, hidden, scores kernel.Matrix // by row
}

func newEstimator(c *Calibrator) *estimator {
	e := &estimator{}
	e.calibrator.Pack(c.Classifier, ops.Arithmetic{Weights: kernel.Portable})
	return e
}

// observe must see each sentence of a batch in turn, right after its decoding.
func (r *estimator) observe(sentence int, decoder *bidirectional.Decoder, result bidirectional.Result) {
	if sentence == len(r.sentences) {
		r.sentences = append(r.sentences, evidence{})
	}
	e, size := &r.sentences[sentence], len(result.Tree)
	l2r, r2l := decoder.Unguided()
	result.Tree = append(e.result.Tree[:0], result.Tree...)
	e.result = result
	e.unguided[LeftToRight] = append(e.unguided[LeftToRight][:0], l2r...)
	e.unguided[RightToLeft] = append(e.unguided[RightToLeft][:0], r2l...)
	for d := range e.support {
		e.support[d] = resized(e.support[d], size)
	}
	decoder.Explain(result.Tree, e.support[LeftToRight], e.support[RightToLeft])
	e.words = resized(e.words, size)
}

func (r *estimator) observeWord(p *Parser, sentence, word int, choice *udrules.Choice) {
	row := p.batch.Layout.Row(sentence, word)
	input := &p.batch.Inputs.Words[p.batch.inputOf[row]]
	w := wordEvidence{
		labelMargins: [Directions]float32{safeMargin, safeMargin},
		tagged:       len(input.Tags) > 0,
		known:        input.Forms[0] != p.model.Lexicon.Unknown(),
	}
	if choice.UPOSScores != nil {
		w.tagMargin = margin(choice.UPOSScores, choice.UPOS) * Directions / float32(len(p.trunks))
	}
	if choice.RelationScores != nil {
		for d := range p.trunks {
			w.labelMargins[d] = margin(p.labelScores.each[d].Row(row)[:len(choice.RelationScores)], choice.Relation)
		}
		w.labelMargins[RightToLeft] = w.labelMargins[len(p.trunks)-1]
	}
	r.sentences[sentence].words[word+1] = w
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

func (r *estimator) estimate(p *Parser) {
	layout := &p.batch.Layout
	r.features.Resize(layout.Rows(), ConfidenceFeatures)
	for s, length := range p.batch.Lengths {
		uncertainty := r.sentences[s].uncertainty()
		for i := range length {
			r.sentences[s].features(r.features.Row(layout.Row(s, i)), i+1, uncertainty)
		}
	}
	r.calibrator.Apply(&r.scores, &r.hidden, r.features)
	for s, sentence := range p.sentences {
		for i := range sentence.words {
			scores := r.scores.Row(layout.Row(s, i))
			sentence.words[i].Confidence = float32(1 / (1 + portable.Exp(float64(scores[0]-scores[1]))))
		}
	}
}
