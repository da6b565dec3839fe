package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// The tuned engine never makes a batch's whole projection, which would leave the cache before
// it was read. It multiplies a few rows by one head's slots just when they are needed. A row's
// result does not depend on the other rows, so the bits are the same.

// headScratch is what the tuned engine's classifiers work in.
type headScratch struct {
	encoded kernel.Factor // the trunk's output
	words   int           // its rows

	rows     []int32
	gathered kernel.Factor
	terms    [len(ops.Example{})]kernel.Matrix
	scorers  [Directions]moveScorer // by head

	// tagHidden is the hidden layer that the tagger shares with the classifiers of
	// bundles. It is made for the whole batch, when the first of them needs it.
	tagHidden        kernel.Matrix
	roundedTagHidden kernel.Factor
	hasTagHidden     bool
}

// start turns to the trunk's output for a batch.
func (s *headScratch) start(x kernel.Matrix, p *Packed) {
	s.encoded.Set(x, &p.tagSlot.weights)
	s.words, s.hasTagHidden = x.Rows, false
}

func (e *tunedEngine) scorer(head int, features *FeatureExtractor) transition.Scorer {
	s, rows := &e.scratch.heads, features.wordRows()
	scorer, slots := &s.scorers[head], &e.packed.moveSlots[head]
	scorer.classifier = &e.packed.Moves[head]
	scorer.projection.Resize(ExtraRows+len(rows), len(slots.bias))
	for i := range ExtraRows {
		copy(scorer.projection.Row(i), slots.extra.Row(i))
	}
	s.gathered.Gather(&s.encoded, rows)
	slots.apply(scorer.projection.RowRange(ExtraRows, len(rows)), &s.gathered)
	return scorer
}

func (e *tunedEngine) classify(scores *kernel.Matrix, head int, examples []ops.Example) {
	const examplesAtOnce = 48
	packed := &e.packed.Heads[head]
	scores.Resize(len(examples), len(packed.Output.Bias))
	for first := 0; first < len(examples); first += examplesAtOnce {
		some := examples[first:min(first+examplesAtOnce, len(examples))]
		if head == e.net.LabelHead() {
			e.scratch.heads.setLabelHidden(e.packed.labelSlots, packed, some)
		} else {
			e.scratch.heads.setTagHidden(&e.packed.tagSlot, packed, some)
		}
		packed.Output.ApplyRounded(scores.RowRange(first, len(some)), &e.scratch.heads.gathered)
	}
}

// setLabelHidden leaves the labeller's hidden layer in s.gathered.
func (s *headScratch) setLabelHidden(slots []packedSlots, head *ops.PackedHead, examples []ops.Example) {
	for slot := range s.terms {
		term := &s.terms[slot]
		term.Resize(len(examples), head.Slots.Width)
		switch {
		case slot < len(slots):
			s.project(term, &slots[slot], examples, slot)
		case slot == ops.OffsetSlot && head.Offsets.Data != nil:
			for i, example := range examples {
				copy(term.Row(i), head.Offsets.Row(int(example[slot])))
			}
		default:
			clear(term.Data)
		}
	}
	hidden := s.terms[0]
	kernel.SumReLU(hidden.Data, hidden.Data, s.terms[1].Data, s.terms[2].Data, s.terms[3].Data)
	head.Output.Round(&s.gathered, hidden)
}

// project sets term to what one slot adds to each example's hidden layer.
func (s *headScratch) project(term *kernel.Matrix, weights *packedSlots, examples []ops.Example, slot int) {
	s.gather(&s.encoded, examples, slot)
	weights.apply(*term, &s.gathered)
	for i, example := range examples {
		if extra := int(example[slot]) - s.words; extra >= 0 {
			copy(term.Row(i), weights.extra.Row(extra))
		}
	}
}

// gather takes the row that each example has in a slot, or the last word's if it has no word there.
func (s *headScratch) gather(from *kernel.Factor, examples []ops.Example, slot int) {
	s.rows = s.rows[:0]
	for _, example := range examples {
		s.rows = append(s.rows, min(example[slot], int32(s.words-1)))
	}
	s.gathered.Gather(from, s.rows)
}

// setTagHidden leaves in s.gathered the hidden layer of examples that are words.
func (s *headScratch) setTagHidden(slot *packedSlots, head *ops.PackedHead, examples []ops.Example) {
	if !s.hasTagHidden {
		s.tagHidden.Resize(s.words, len(slot.bias))
		slot.apply(s.tagHidden, &s.encoded)
		kernel.MaskInactive(s.tagHidden.Data, s.tagHidden.Data) // the ReLU
		head.Output.Round(&s.roundedTagHidden, s.tagHidden)
		s.hasTagHidden = true
	}
	s.gather(&s.roundedTagHidden, examples, 0)
}

// A moveScorer is one direction's parser looking at one sentence.
type moveScorer struct {
	classifier *MoveClassifier
	// projection has that parser's slots, in a row for each position from transition.None on.
	projection kernel.Matrix
}

// Score is MoveClassifier.Score of FeatureExtractor.Move, without the steps between them.
func (s *moveScorer) Score(f transition.Focus) transition.Scores {
	head := s.classifier.head
	data, stride, width := s.projection.Data, s.projection.Stride, head.Slots.Width
	term := func(position, slot int) []float32 {
		return data[(position-transition.None)*stride+slot*width:][:width]
	}
	var last []float32
	switch {
	case head.Offsets.Data != nil:
		last = head.Offsets.Row(int(distancesOf(f)))
	case head.Slots.Count > ops.OffsetSlot:
		last = term(f.S2, ops.OffsetSlot)
	default:
		last = noTerm[:width]
	}
	shift, left, right := kernel.Score3(s.classifier.weights, term(f.S1, 0), term(f.S0, 1), term(f.B0, 2), last)
	return s.classifier.biased(shift, left, right)
}

var noTerm [ops.MaxWidth]float32
