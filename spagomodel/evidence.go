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
func (e *evidence) features(dst []float32, position int, sentenceDoubt float32) {
	head, w := e.result.Tree[position], &e.words[position]
	f := dst[:0]
	for d, support := range e.support {
		own, heads := support[position], support[head]
		f = append(f, doubt(own.Attach), doubt(own.Shift), doubt(own.Wait), doubt(own.Adopt),
			doubt(heads.Attach), doubt(heads.Shift+heads.Wait), doubt(heads.Adopt),
			doubt(support[position-1].Attach+support[min(position+1, len(support)-1)].Attach),
			flag(e.unguided[d][position] != head), closeness(w.labelMargins[d]))
	}
	length := max(head-position, position-head)
	_ = append(f, closeness((w.labelMargins[0]+w.labelMargins[1])/2), flag(w.tagged), flag(w.known),
		w.tagDoubt(), e.words[head].tagDoubt(), flag(e.words[head].known),
		flag(head == transition.Root), flag(head > position), 1/float32(length),
		1/sqrt(float32(len(e.words))), flag(e.result.Converged), sentenceDoubt)
}

// doubt sums up the sentence, for features.
func (e *evidence) doubt() float32 {
	var total float32
	for _, support := range e.support {
		for _, s := range support {
			total += s.Attach + s.Shift
		}
	}
	return doubt(total / float32(len(e.words)))
}

func (w *wordEvidence) tagDoubt() float32 {
	if w.tagMargin == 0 {
		return 0
	}
	return closeness(w.tagMargin / 2)
}

// doubt spreads out the log-probabilities near 0, where most of them are.
func doubt(logProbability float32) float32 { return sqrt(sqrt(min(max(-logProbability, 0), 16))) }

// closeness falls from 1 at a tie to 0 at a safe margin.
func closeness(margin float32) float32 { return min(max(1-margin/8, 0), 2) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
