package spagomodel

import (
	"math"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// evidence is what is known of one decoded sentence. Slices are indexed by
// position, like a Tree, and pairs by direction.
type evidence struct {
	result   bidirectional.Result
	unguided [2]transition.Tree
	support  [2][]bidirectional.Support
	words    []wordEvidence
}

// wordEvidence is what the classifiers made of one word. A margin is the chosen class's
// score less the best other's.
type wordEvidence struct {
	labelMargins [2]float32
	tagMargin    float32 // of both directions together; 0 where tags were given
	tagged       bool
	known        bool
}

// features writes ConfidenceFeatures values for the word at a position.
// Saved models hold weights for them, so they must not change.
func (e *evidence) features(dst []float32, position int, sentenceUncertainty float32) {
	head, w := e.result.Tree[position], &e.words[position]
	f := dst[:0]
	for d, support := range e.support {
		own, heads := support[position], support[head]
		f = append(f, surprise(own.Attach), surprise(own.Shift), surprise(own.Wait), surprise(own.Adopt),
			surprise(heads.Attach), surprise(heads.Shift+heads.Wait), surprise(heads.Adopt),
			surprise(support[position-1].Attach+support[min(position+1, len(support)-1)].Attach),
			indicator(e.unguided[d][position] != head), closeness(w.labelMargins[d]))
	}
	length := max(head-position, position-head)
	_ = append(f, closeness((w.labelMargins[0]+w.labelMargins[1])/2), indicator(w.tagged), indicator(w.known),
		w.tagUncertainty(), e.words[head].tagUncertainty(), indicator(e.words[head].known),
		indicator(head == transition.Root), indicator(head > position), 1/float32(length),
		1/sqrt(float32(len(e.words))), indicator(e.result.Converged), sentenceUncertainty)
}

// uncertainty sums up how unlikely both parsers find the whole sentence.
func (e *evidence) uncertainty() float32 {
	var total float32
	for _, support := range e.support {
		for _, s := range support {
			total += s.Attach + s.Shift
		}
	}
	return surprise(total / float32(len(e.words)))
}

func (w *wordEvidence) tagUncertainty() float32 {
	if w.tagMargin == 0 {
		return 0
	}
	return closeness(w.tagMargin / 2)
}

// surprise turns a log-probability into a feature from 0 to 2. It spreads out the values
// near 0, where most of them are.
func surprise(logProbability float32) float32 { return sqrt(sqrt(min(max(-logProbability, 0), 16))) }

// closeness falls from 1 at a tie to 0 at a safe margin.
func closeness(margin float32) float32 { return min(max(1-float32(margin/8), 0), 2) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func indicator(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
