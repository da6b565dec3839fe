package lemma

import (
	"math/bits"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// A ranking scores candidates one after another, each by the sum of its features' weights.
type ranking struct {
	table  []byte // the weights
	scores []int  // of the finished candidates
	score  int    // of the open one
	prior  int    // a part of its score that is not learned

	// In training, each candidate is also offered to the examples.
	examples *linear.Examples
	slots    []uint32 // of the open candidate's features, as linear wants them
}

// slotShift drops the badly mixed bits of a feature's hash.
const slotShift = 40

func (r *ranking) startChoice() { r.scores = r.scores[:0] }

// add gives the open candidate the feature that is the conjunction of a and b.
func (r *ranking) add(a, b uint64) {
	slot := uint32(combine(a, b)>>slotShift) & uint32(len(r.table)-1)
	r.score += int(int8(r.table[slot]))
	if r.examples != nil {
		r.slots = append(r.slots, slot)
	}
}

func (r *ranking) endCandidate() {
	r.scores = append(r.scores, r.score+r.prior)
	if r.examples != nil {
		// Package linear finds a feature's slot by the leading bits of its hash.
		for i := range r.slots {
			r.slots[i] <<= bits.LeadingZeros32(uint32(len(r.table) - 1))
		}
		r.examples.OfferHashes(r.slots, r.prior)
		r.slots = r.slots[:0]
	}
	r.score, r.prior = 0, 0
}

// best returns the first of the candidates with the highest score.
func (r *ranking) best() int { return slices.Index(r.scores, slices.Max(r.scores)) }
