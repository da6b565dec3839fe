// Package confidence estimates the probability that a word's head and label
// are both right, from what the two parsers made of it.
package confidence

import (
	"math"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/transition"
)

// Width is the number of features of a word. Model files hold weights for them:
// a change to the features needs a new format version.
const Width = 32

// Evidence is what is known of one decoded sentence. Slices are indexed by
// position, like a Tree, and pairs by direction.
type Evidence struct {
	Result   bidirectional.Result
	Unguided [2]transition.Tree
	Support  [2][]bidirectional.Support
	Words    []Word
}

// Word is what the classifiers made of one word. A margin is the chosen class's
// score less the best other's.
type Word struct {
	LabelMargins [2]float32
	TagMargin    float32 // of both directions together; 0 where tags were given
	Tagged       bool
	Known        bool
}

// Features writes Width values for the word at a position.
func (e *Evidence) Features(dst []float32, position int, sentenceDoubt float32) {
	head, w := e.Result.Tree[position], &e.Words[position]
	f := dst[:0]
	for d, support := range e.Support {
		own, heads := support[position], support[head]
		f = append(f, doubt(own.Attach), doubt(own.Shift), doubt(own.Wait), doubt(own.Adopt),
			doubt(heads.Attach), doubt(heads.Shift+heads.Wait), doubt(heads.Adopt),
			doubt(support[position-1].Attach+support[min(position+1, len(support)-1)].Attach),
			flag(e.Unguided[d][position] != head), closeness(w.LabelMargins[d]))
	}
	length := max(head-position, position-head)
	_ = append(f, closeness((w.LabelMargins[0]+w.LabelMargins[1])/2), flag(w.Tagged), flag(w.Known),
		w.tagDoubt(), e.Words[head].tagDoubt(), flag(e.Words[head].Known),
		flag(head == transition.Root), flag(head > position), 1/float32(length),
		1/sqrt(float32(len(e.Words))), flag(e.Result.Converged), sentenceDoubt)
}

// Doubt sums up the sentence, for Features.
func (e *Evidence) Doubt() float32 {
	var total float32
	for _, support := range e.Support {
		for _, s := range support {
			total += s.Attach + s.Shift
		}
	}
	return doubt(total / float32(len(e.Words)))
}

func (w *Word) tagDoubt() float32 {
	if w.TagMargin == 0 {
		return 0
	}
	return closeness(w.TagMargin / 2)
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
