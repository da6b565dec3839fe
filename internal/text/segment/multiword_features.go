package segment

import (
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// The groups of features of an analysis.
const (
	analysisGroup   = 0
	wholeTokenGroup = 1
	stemGroup       = 2
	prefixGroup     = 3
	suffixGroup     = 4
	stemUsageGroup  = 5
)

// analysisKey is the lexicon's key for a token with a given analysis. The tokenShare
// of its entry says how often that analysis was the right one.
func analysisKey(token scan.Key, a *analysis) scan.Key { return (token + scan.Key(a.id())).Add(0) }

// setAnalysisFeatures describes an analysis of a unit, and returns its prior.
func (s *Segmenter) setAnalysisFeatures(i int, a *analysis) (prior int) {
	f, u, previous, next := &s.features, &s.units[i], &s.units[i-1], &s.units[i+1]
	first, end := s.cellsOf(u)
	stemEnding, _ := a.suffix.pieceAt(firstPiece)
	stem := s.text.Cells[first+a.prefix.cells : end-a.suffix.cells+stemEnding.end]
	id := a.id()
	parts := bit(a.prefix.cells > 0)<<2 | bit(a.suffix.cells > 0)<<1 | bit(len(stem) > 0) // which of the three it has
	seen := s.model.lexicon.find(analysisKey(u.key, a))

	f.Reset(analysisGroup)
	f.Add(id, 0)
	f.Add(id, uint64(u.key))
	f.Add(parts, seen.tokenShare()<<8|seen.frequency()<<4|u.entry.frequency())
	f.Add(id, uint64(s.text.Atoms[u.first].Shape)<<8|uint64(s.text.Atoms[previous.first].Shape))
	f.Add(id, uint64(previous.key))
	f.Add(id, uint64(next.key))
	f.Add(id, previous.entry.tag())
	f.Add(id, next.entry.tag())
	f.Add(id, previous.entry.tag()<<8|next.entry.tag())
	f.Add(id, s.suffixKey(previous, 2))
	if len(stem) == 0 {
		f.Group(wholeTokenGroup)
		f.Add(id, s.suffixKey(previous, 1))
		f.Add(id, s.suffixKey(previous, 3))
		f.Add(id, s.suffixKey(next, 2))
		f.Add(id, s.units[i-2].entry.tag()<<8|previous.entry.tag())
		f.Add(id, uint64(s.units[i-2].key))
		f.Add(id, uint64(s.states[next.first].spacedShape))
		return analysisPrior(a.has(presumed), seen)
	}
	s.addStemFeatures(i, a, parts, stem, keyOfCells(stem).ExtendString(stemEnding.literal))

	const shortestStem = 3
	isName := s.text.Atoms[u.first].Shape == scan.Title && s.text.Atoms[previous.end-1].Shape.IsWord()
	isNewWord := !isName && u.entry.frequency() == 0 && len(stem)+len(stemEnding.literal) >= shortestStem
	return analysisPrior(a.has(reliable) || a.has(presumed) && isNewWord, seen)
}

// addStemFeatures describes the stem that an analysis leaves, alone and with each affix.
func (s *Segmenter) addStemFeatures(i int, a *analysis, parts uint64, stem []scan.Cell, stemKey scan.Key) {
	f, u := &s.features, &s.units[i]
	first, end := s.cellsOf(u)
	e, n := s.model.lexicon.find(stemKey), len(stem)
	length := uint64(min(n, 7))
	known := bit(e.tag() != noTag)<<1 | bit(u.entry.tag() != noTag) // whether the stem and the token are known words
	head, tail := uint64(keyOfCells(stem[:min(n, 2)])), uint64(keyOfCells(stem[max(n-2, 0):]))
	f.Group(stemGroup)
	f.Add(parts, uint64(stemKey))
	f.Add(parts, e.tag()<<8|u.entry.tag())
	f.Add(parts, known<<16|e.frequency()<<8|length)
	f.Add(parts, linear.Pair(head, length))
	f.Add(parts, vowelPattern(stem))
	for drop := 1; drop <= 2; drop++ {
		f.Add(parts<<1|bit(e != 0), s.tagWithout(stem, drop)<<8|s.tagWithout(s.text.Cells[first:end], drop))
	}

	// touching is the stem's rune beside the affix, near its two runes there, and far the two at its other end.
	addAffix := func(affix *rule, touching rune, near, far uint64) {
		f.Add(affix.id, 0)
		f.Add(affix.id, e.tag())
		f.Add(affix.id, known)
		f.Add(affix.id, length)
		f.Add(affix.id, uint64(touching))
		f.Add(affix.id, near)
		f.Add(affix.id, far)
		f.Add(uint64(touching), known)
		f.Add(near, 0)
		f.Add(far, 0)
	}
	if a.prefix.cells > 0 {
		f.Group(prefixGroup)
		addAffix(&a.prefix, stem[0].Rune, head, tail)
		f.Add(a.prefix.id, uint64(s.firstRune(s.units[i-1].first)))
	}
	if a.suffix.cells > 0 {
		f.Group(suffixGroup)
		addAffix(&a.suffix, stem[n-1].Rune, tail, head)
		f.Add(uint64(keyOfCells(stem[max(n-3, 0):])), 0)
		f.Add(e.tag(), uint64(s.states[s.units[i+1].first].spacedShape))
	}
	if s.model.hasVocabulary() {
		// A real stem is commoner than the token that holds it.
		stemUsage, tokenUsage := s.model.vocabulary.find(stemKey), s.model.vocabulary.find(u.key)
		logRatio := max(-4, min(4, int(stemUsage.logCount())-int(tokenUsage.logCount())))
		listed := stemUsage.isListed()<<1 | tokenUsage.isListed()
		found := bit(stemUsage != 0)<<1 | bit(tokenUsage != 0)
		f.Group(stemUsageGroup)
		f.Add(parts<<8|known, uint64(logRatio))
		f.Add(parts<<8|length, stemUsage.logCount()/2)
		f.Add(parts<<8|known, found<<2|listed)
		f.Add(a.id(), found<<2|listed)
		f.Add(a.id(), uint64(logRatio/2))
		f.Add(parts<<8|known, stemUsage.leftVariety()<<4|tokenUsage.leftVariety())
		f.Add(parts<<8|known, stemUsage.rightVariety()<<4|tokenUsage.rightVariety())
		f.Add(a.prefix.id, min(stemUsage.leftVariety(), 3)<<4|min(tokenUsage.leftVariety(), 3))
	}
}

// analysisPrior favours an analysis that a rule presumes, or that this token mostly had.
func analysisPrior(isPresumed bool, seen entry) int {
	switch {
	case isPresumed:
		return 3 * likely
	case seen.tokenShare() == often:
		return likely
	}
	return -likely
}

// suffixKey returns the key of a unit's last cells.
func (s *Segmenter) suffixKey(u *unit, cells int) uint64 {
	first, end := s.cellsOf(u)
	return uint64(keyOfCells(s.text.Cells[max(first, end-cells):end]))
}

// tagWithout returns 1 plus the tag of a word less its last cells, which may be an
// inflection, or 0 if too little is left.
func (s *Segmenter) tagWithout(cells []scan.Cell, drop int) uint64 {
	const shortestStem = 3
	if len(cells)-drop < shortestStem {
		return 0
	}
	return 1 + s.model.lexicon.find(keyOfCells(cells[:len(cells)-drop])).tag()
}

// vowelPattern hashes a stem's first rune, and where the rest has Hebrew's or Arabic's
// vowel letters. In those languages that shows whether it is built like a word.
func vowelPattern(stem []scan.Cell) uint64 {
	const consonant, waw, yod, tavOrAlif, base = 1, 2, 3, 4, 5
	pattern := uint64(stem[0].Rune)
	for _, c := range stem[1:] {
		class := uint64(consonant)
		switch c.Rune {
		case 'ו', 'و':
			class = waw
		case 'י', 'ي':
			class = yod
		case 'ת', 'ا':
			class = tavOrAlif
		}
		pattern = pattern*base + class
	}
	return pattern
}
