package segment

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// isOrdinary reports a token that was seen several times, and never as a multiword one.
func isOrdinary(e entry) bool { return e&expandable == 0 && e.frequency() >= 2 }

// mayExpand reports whether rules apply to a unit, and lists them in s.analyses.
func (s *Segmenter) mayExpand(u int) bool {
	return !isOrdinary(s.units[u].entry) && s.findAnalyses(&s.units[u])
}

// mostAnalyses bounds the work for one token.
const mostAnalyses = 48

func (s *Segmenter) findAnalyses(u *unit) bool {
	first, end := s.cellsOf(u)
	cells := s.text.Cells[first:end]
	s.analyses = s.analyses[:0]
	if len(cells) > longestForm || s.text.Atoms[u.first].Shape >= scan.Emoji ||
		u.end > u.first+1 && slices.ContainsFunc(cells, func(c scan.Cell) bool { return c.Shape == scan.Space }) {
		return false
	}
	if u.entry&expandable != 0 {
		s.affix = appendAffix(s.affix[:0], wholeSide, cells)
		s.prefixes, _ = s.appendRules(s.prefixes[:0], len(cells))
		for _, whole := range s.prefixes[:min(len(s.prefixes), mostAnalyses)] {
			s.analyses = append(s.analyses, analysis{prefix: whole})
		}
	}
	s.prefixes = s.findRules(s.prefixes[:0], prefixSide, cells)
	s.suffixes = s.findRules(s.suffixes[:0], suffixSide, cells)
	for _, prefix := range s.prefixes {
		for _, suffix := range s.suffixes {
			if n := prefix.cells + suffix.cells; n > 0 && n < len(cells) && len(s.analyses) < mostAnalyses {
				s.analyses = append(s.analyses, analysis{prefix, suffix})
			}
		}
	}
	return len(s.analyses) > 0
}

func appendAffix(key []byte, side byte, cells []scan.Cell) []byte {
	key = append(key, side)
	for i := range cells {
		key = utf8.AppendRune(key, inward(cells, side, i))
	}
	return key
}

func inward(cells []scan.Cell, side byte, i int) rune {
	if side == suffixSide {
		i = len(cells) - 1 - i
	}
	return cells[i].Rune
}

// findRules appends the lack of a rule, and then the rules for one side of a token.
func (s *Segmenter) findRules(rules []rule, side byte, cells []scan.Cell) []rule {
	rules, s.affix = append(rules, rule{}), append(s.affix[:0], side)
	for n, found := 1, true; found && n < len(cells); n++ {
		s.affix = utf8.AppendRune(s.affix, inward(cells, side, n-1))
		rules, found = s.appendRules(rules, n)
	}
	return rules
}

// appendRules appends the rules of s.affix.
func (s *Segmenter) appendRules(rules []rule, cells int) (_ []rule, found bool) {
	i := s.model.affixes.FindBytes(s.affix)
	if i < 0 {
		return rules, false
	}
	for list := s.model.rules.Key(i); len(list) > 0 && int(list[0]) < len(list) && len(rules) < mostAnalyses; {
		text := list[1 : 1+int(list[0])]
		id := scan.Key(i)
		for j := range len(text) {
			id = id.Add(rune(text[j]))
		}
		rules, list = append(rules, rule{text, cells, uint64(id)}), list[1+len(text):]
	}
	return rules, true
}

// expand gives a unit the words of its best analysis, if that beats none.
func (s *Segmenter) expand(i int, mayCut bool) {
	var best *analysis
	bestScore := 0
	for j := range s.analyses {
		a := &s.analyses[j]
		if score := s.describeAnalysis(i, a) + s.model.expansions.Score(&s.features); score > bestScore {
			best, bestScore = a, score
		}
	}
	if best == nil || best.has(makesTokens) && !mayCut {
		return
	}
	const slab, room = 256, 8
	if cap(s.words) < room {
		s.words = make([]string, 0, slab)
	}
	u := &s.units[i]
	first, end := s.cellsOf(u)
	words := s.appendWords(s.words, best, first, end)
	if len(words) < 2 || best.has(makesTokens) && !isDivision(s.text.Slice(first, end), words) {
		return
	}
	u.words, u.apart, s.words = slices.Clip(words), best.has(makesTokens), words[len(words):]
}

// isDivision reports whether the words are the text end to end.
func isDivision(text string, words []string) bool {
	for _, word := range words {
		if !strings.HasPrefix(text, word) || !utf8.ValidString(word) {
			return false
		}
		text = text[len(word):]
	}
	return text == ""
}

// analysisKey is the lexicon's key for a token with a given analysis.
func analysisKey(token scan.Key, a *analysis) scan.Key { return (token + scan.Key(a.id())).Add(0) }

// describeAnalysis sets the features of an analysis of a unit, and returns its prior.
func (s *Segmenter) describeAnalysis(i int, a *analysis) (prior int) {
	f, u, previous, next := &s.features, &s.units[i], &s.units[i-1], &s.units[i+1]
	first, end := s.cellsOf(u)
	ending, _ := a.suffix.cutPiece(1)
	stemCells := s.text.Cells[first+a.prefix.cells : end-a.suffix.cells+ending.end]
	stemKey := scan.Key(0).Extend(stemCells).ExtendString(ending.literal)
	id, sides := a.id(), flag(a.prefix.cells > 0)<<2|flag(a.suffix.cells > 0)<<1|flag(len(stemCells) > 0)
	seen := s.model.lexicon.find(analysisKey(u.key, a))
	history := seen.cohesion()<<8 | seen.frequency()<<4 | u.entry.frequency()

	f.Reset(0)
	f.Add(id, 0)
	f.Add(id, uint64(u.key))
	f.Add(sides, history)
	f.Add(id, uint64(s.text.Atoms[u.first].Shape)<<8|uint64(s.places[previous.first].look>>1))
	f.Add(id, uint64(previous.key))
	f.Add(id, uint64(next.key))
	f.Add(id, previous.entry.tag())
	f.Add(id, next.entry.tag())
	f.Add(id, previous.entry.tag()<<8|next.entry.tag())
	f.Add(id, s.ending(previous, 2))
	if len(stemCells) == 0 {
		f.Group(1)
		f.Add(id, s.ending(previous, 1))
		f.Add(id, s.ending(previous, 3))
		f.Add(id, s.ending(next, 2))
		f.Add(id, s.units[i-2].entry.tag()<<8|previous.entry.tag())
		f.Add(id, uint64(s.units[i-2].key))
		f.Add(id, uint64(s.places[next.first].look))
		return guessAnalysis(a.has(presumed), seen)
	}

	stem, n := s.model.lexicon.find(stemKey), len(stemCells)
	known := flag(stem.tag() != 0)<<1 | flag(u.entry.tag() != 0)
	head, tail := scan.Key(0).Extend(stemCells[:min(n, 2)]), scan.Key(0).Extend(stemCells[max(n-2, 0):])
	f.Group(2)
	f.Add(sides, uint64(stemKey))
	f.Add(sides, stem.tag()<<8|u.entry.tag())
	f.Add(sides, known<<16|stem.frequency()<<8|uint64(min(n, 7)))
	f.Add(sides, linear.Pair(uint64(head), uint64(min(n, 7))))
	f.Add(sides, s.pattern(stemCells))
	for drop := 1; drop <= 2; drop++ {
		f.Add(sides<<1|flag(stem != 0), s.tagWithout(stemCells, drop)<<8|s.tagWithout(s.text.Cells[first:end], drop))
	}
	for side, affix := range [...]*rule{&a.prefix, &a.suffix} {
		if affix.cells == 0 {
			continue
		}
		near, nearer, far := head, stemCells[0].Rune, tail
		if side == 1 {
			near, nearer, far = tail, stemCells[n-1].Rune, head
		}
		f.Group(uint64(3 + side))
		f.Add(affix.id, 0)
		f.Add(affix.id, stem.tag())
		f.Add(affix.id, known)
		f.Add(affix.id, uint64(min(n, 7)))
		f.Add(affix.id, uint64(nearer))
		f.Add(affix.id, uint64(near))
		f.Add(affix.id, uint64(far))
		f.Add(uint64(nearer), known)
		f.Add(uint64(near), 0)
		f.Add(uint64(far), 0)
		if side == 1 {
			f.Add(uint64(scan.Key(0).Extend(stemCells[max(n-3, 0):])), 0)
			f.Add(stem.tag(), uint64(s.places[next.first].look))
		} else {
			f.Add(affix.id, uint64(s.text.Cells[s.text.Atoms[previous.first].First].Rune))
		}
	}
	isName := s.text.Atoms[u.first].Shape == scan.Title && s.text.Atoms[previous.end-1].Shape.IsWord()
	return guessAnalysis(a.has(reliable) || a.has(presumed) && !isName && u.entry.frequency() == 0 && n+len(ending.literal) >= 3, seen)
}

func guessAnalysis(isPresumed bool, seen entry) int {
	switch {
	case isPresumed:
		return 3 * likely
	case seen.cohesion() == 3:
		return likely
	}
	return -likely
}

// ending returns the key of a unit's last cells.
func (s *Segmenter) ending(u *unit, cells int) uint64 {
	first, end := s.cellsOf(u)
	return uint64(scan.Key(0).Extend(s.text.Cells[max(first, end-cells):end]))
}

// tagWithout returns the tag of a word less its last cells, which may be an inflection.
func (s *Segmenter) tagWithout(cells []scan.Cell, drop int) uint64 {
	const shortestStem = 3
	if len(cells)-drop < shortestStem {
		return 0
	}
	return 1 + s.model.lexicon.find(scan.Key(0).Extend(cells[:len(cells)-drop])).tag()
}

// pattern is a stem's first rune and length, and where it has Hebrew's or Arabic's
// vowel letters, which together show whether it is built like a word.
func (s *Segmenter) pattern(cells []scan.Cell) uint64 {
	pattern := uint64(cells[0].Rune)
	for _, c := range cells[1:] {
		pattern = pattern*5 + 1 + flag(c.Rune == 'ו' || c.Rune == 'و') + 2*flag(c.Rune == 'י' || c.Rune == 'ي') + 3*flag(c.Rune == 'ת' || c.Rune == 'ا')
	}
	return pattern
}
