package segment

import "github.com/conllu-parse/conllu-parse/internal/text/linear"

// The groups of features for a join.
const (
	joinContextGroup = 0
	joinLexiconGroup = 2
)

// spacedShapes packs the shapes and spacing of Atoms[first:end], of which there are at most 8.
func (s *Segmenter) spacedShapes(first, end int) uint64 {
	var packed uint64
	for i := first; i < end; i++ {
		packed = packed<<8 | uint64(s.states[i].spacedShape)
	}
	return packed
}

// spacedKey is an atom's key, and whether a space precedes it.
func (s *Segmenter) spacedKey(i int) uint64 {
	return uint64(s.text.Atoms[i].Key) + s.states[i].spaced()
}

// setJoinFeatures describes the boundary before an atom.
func (s *Segmenter) setJoinFeatures(i, prior int) {
	f, atoms := &s.features, s.text.Atoms
	farLeft, left, right, farRight := &s.states[i-2], &s.states[i-1], &s.states[i], &s.states[i+1]
	l3, l2, l1 := s.spacedKey(i-3), s.spacedKey(i-2), uint64(atoms[i-1].Key)
	r1, r2, r3 := s.spacedKey(i), s.spacedKey(i+1), s.spacedKey(i+2)
	leftShape := uint64(atoms[i-1].Shape)
	pair := linear.Pair(l1, r1)
	shapes := leftShape<<8 | uint64(right.spacedShape)

	f.Reset(joinContextGroup)
	f.Add(shapes, 0)
	f.Add(s.spacedShapes(i-2, i+1), 0)
	f.Add(s.spacedShapes(i-1, i+2), 0)
	f.Add(s.spacedShapes(i-2, i+2), 0)
	f.Add(l1, uint64(right.spacedShape))
	f.Add(r1, leftShape)
	f.Add(pair, 0)
	f.Add(l2, l1)
	f.Add(r1, r2)
	f.Add(pair, l2)
	f.Add(pair, r2)
	f.Add(shapes, uint64(right.across))

	leftLength := uint64(min(atoms[i-1].Len(), 6))
	leftKnown := uint64(left.entry&abbreviation) | left.entry.frequency()
	lastRune, firstRune := s.text.Cells[atoms[i-1].End-1].Rune, s.text.Cells[atoms[i].First].Rune
	f.Group(joinLexiconGroup)
	f.Add(uint64(prior), 0)
	f.Add(uint64(prior), shapes)
	f.Add(r1, uint64(prior))
	f.Add(r1, uint64(right.across))
	f.Add(l1, uint64(right.across))
	f.Add(s.spacedShapes(i-3, i+3), 0)
	f.Add(r1, s.spacedShapes(i-1, i+2))
	f.Add(l1, s.spacedShapes(i-2, i+2))
	f.Add(pair, uint64(farRight.spacedShape))
	f.Add(pair, uint64(farLeft.spacedShape))
	f.Add(linear.Pair(r1, r2), r3)
	f.Add(linear.Pair(l3, l2), l1)
	f.Add(r1, leftKnown<<16|leftLength<<8|leftShape)
	f.Add(r1, leftKnown<<16|farRight.entry.casing()<<8|uint64(farRight.spacedShape))
	f.Add(r1, left.entry.tag()<<16|farRight.entry.tag()<<8|uint64(farRight.spacedShape))
	f.Add(l1, farLeft.entry.tag()<<16|right.entry.tag()<<8|uint64(right.spacedShape))
	f.Add(r1, uint64(lastRune)<<2|bit(atoms[i].Quoted)<<1|farRight.spaced())
	f.Add(l1, uint64(firstRune))
	f.Add(l1, bit(left.joined)<<8|uint64(atoms[i].Shape))
}
