package segment

import "github.com/conllu-parse/conllu-parse/internal/text/linear"

// The groups of features in a row.
const (
	cutGroup         = 0
	knownWordGroup   = 1
	unknownWordGroup = 2
	cutUsageGroup    = 3
	wordUsageGroup   = 4
)

// setCutFeatures describes a cut before an atom.
func (s *Segmenter) setCutFeatures(i int) {
	f, left, right, farRight := &s.features, &s.states[i-1], &s.states[i], &s.states[i+1]
	l2, l1, r1, r2 := s.spacedKey(i-2), uint64(s.text.Atoms[i-1].Key), s.spacedKey(i), s.spacedKey(i+1)
	spanned := func(state *atomState) uint64 { return bit(state.across != 0) }
	f.Reset(cutGroup)
	f.Add(s.spacedShapes(i-1, i+1), uint64(right.across))
	f.Add(s.spacedShapes(i-2, i+2), 0)
	f.Add(l1, uint64(right.spacedShape))
	f.Add(r1, uint64(left.spacedShape))
	f.Add(linear.Pair(l1, r1), 0)
	f.Add(l2, l1)
	f.Add(r1, r2)
	f.Add(l2, 0)
	f.Add(r2, 0)
	f.Add(uint64(right.ending)<<8|uint64(right.starting), uint64(right.across))
	f.Add(uint64(left.across)<<8|uint64(farRight.across), uint64(right.across))
	f.Add(l1, spanned(right)<<2|spanned(left)<<1|bit(right.starting != 0))
	f.Add(r1, spanned(right)<<2|spanned(farRight)<<1|bit(right.ending != 0))
	f.Add(left.entry.tagAndTokenShare(), right.entry.tagAndTokenShare())
	f.Add(left.entry.tagAndTokenShare(), left.ending.length()<<8|left.across.length()<<4|right.across.length())
	f.Add(right.entry.tagAndTokenShare(), farRight.starting.length()<<8|farRight.across.length()<<4|right.across.length())
	if s.model.hasVocabulary() {
		before, across, after := s.states[i-2].pair, left.pair, right.pair
		shapes := s.spacedShapes(i-1, i+1)
		f.Group(cutUsageGroup)
		f.Add(shapes, across.leftVariety()<<4|across.rightVariety())
		f.Add(before.rightVariety()<<4|after.leftVariety(), min(across.leftVariety(), across.rightVariety()))
		f.Add(shapes, before.isListed()<<2|across.isListed()<<1|after.isListed())
	}
}

// setWordFeatures describes a candidate word.
func (s *Segmenter) setWordFeatures(w *rowWord) {
	s.setLexiconFeatures(w)
	if w.end > w.first+1 && s.model.hasVocabulary() {
		f, u := &s.features, s.states[w.first].pair
		if w.end > w.first+2 { // only pairs were looked up beforehand
			u = s.model.vocabulary.find(w.key)
		}
		kind := uint64(min(w.end-w.first, 5))<<1 | bit(w.entry.frequency() > 0) // its length, and whether the treebank had it
		least := min(u.leftVariety(), u.rightVariety())
		f.Group(wordUsageGroup)
		f.Add(kind, u.leftVariety()<<4|u.rightVariety())
		f.Add(kind, least<<1|u.isListed())
		f.Add(kind<<8|uint64(s.text.Atoms[w.first].Shape), bit(least > 0)<<1|u.isListed())
		f.Add(uint64(s.text.Atoms[w.end-1].Key), kind<<1|bit(u != 0))
	}
}

// setLexiconFeatures describes a candidate word by what the treebank had.
func (s *Segmenter) setLexiconFeatures(w *rowWord) {
	f, length := &s.features, uint64(min(w.end-w.first, 5))
	before, first, last, after := &s.states[w.first-1], &s.states[w.first], &s.states[w.end-1], &s.states[w.end]
	if w.entry.frequency() > 0 {
		lengthAndTag := length<<8 | w.entry.tag()
		f.Reset(knownWordGroup)
		f.Add(length, w.entry.frequency()<<2|w.entry.tokenShare())
		f.Add(uint64(w.key), 0)
		f.Add(lengthAndTag, uint64(before.spacedShape)<<8|uint64(after.spacedShape))
		f.Add(w.entry.tag(), s.spacedKey(w.first-1))
		f.Add(w.entry.tag(), s.spacedKey(w.end))
		f.Add(lengthAndTag, after.entry.tagAndTokenShare()<<8|after.starting.length())
		f.Add(lengthAndTag, before.entry.tagAndTokenShare()<<8|first.ending.length())
		return
	}
	firstKey, lastKey := uint64(s.text.Atoms[w.first].Key), uint64(s.text.Atoms[w.end-1].Key)
	f.Reset(unknownWordGroup)
	f.Add(length, s.spacedShapes(w.first, w.end+1))
	f.Add(length, firstKey)
	f.Add(length, lastKey)
	f.Add(length<<16|w.shorter.tagAndTokenShare(), bit(firstKey == lastKey)<<8|after.ending.length())
	f.Add(length<<16|first.entry.tagAndTokenShare(), last.entry.tagAndTokenShare())
	f.Add(length, s.spacedKey(w.first-1))
	f.Add(length, s.spacedKey(w.end))
}
