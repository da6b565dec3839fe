package segment

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// Expand returns the words of a lone token if the model takes it for a multiword
// token, and otherwise nil.
func (s *Segmenter) Expand(form string) []string {
	if s.model.affixes.Len() == 0 || len(form) > scan.LongestAtom {
		return nil
	}
	if isASCIIWord(form) && s.model.lexicon.find(keyOf(form)).isOneWord() {
		return nil
	}
	s.reading.lineEdits = s.reading.lineEdits[:0]
	s.segment(form, Spaced, 0)
	if len(s.units)-2*unitMargin != 1 { // the form is not one token
		return nil
	}
	return s.units[unitMargin].words
}

func isASCIIWord(form string) bool {
	for i := range len(form) {
		const lowerCaseBit = 'a' - 'A'
		small := form[i] | lowerCaseBit
		if small < 'a' || small > 'z' {
			return false
		}
	}
	return true
}

// isOneWord reports a token that was seen several times, and never as a multiword one.
func (e entry) isOneWord() bool { return e&multiword == 0 && e.frequency() >= sometimes }

// expandUnit decides whether a unit is several words. The treebank decides on a token
// that it had as a multiword one; for any other, the language's lists come first. With
// mayCut, the words may become tokens of their own.
func (s *Segmenter) expandUnit(i int, mayCut bool) {
	u := &s.units[i]
	useLists := s.model.hasMultiwordTokens
	if useLists && u.entry&multiword == 0 {
		s.expandListed(i)
	}
	if u.words == nil && s.mayExpand(i) {
		s.expand(i, mayCut)
		if s.hasNoRealHost(u) {
			u.words, u.wordsAreTokens = nil, false
		}
	}
	if useLists && u.words == nil && u.entry&multiword != 0 && u.end > u.first+1 {
		s.expandListed(i)
	}
}

// mayExpand reports whether rules apply to a unit, and lists its analyses in s.analyses.
func (s *Segmenter) mayExpand(i int) bool {
	return !s.units[i].entry.isOneWord() && s.findAnalyses(&s.units[i])
}

// mostAnalyses bounds the work for one token.
const mostAnalyses = 48

// findAnalyses lists the rules for a whole unit, and then every pair of a prefix rule
// and a suffix rule that leaves a stem. It reports whether there are any.
func (s *Segmenter) findAnalyses(u *unit) bool {
	first, end := s.cellsOf(u)
	cells := s.text.Cells[first:end]
	s.analyses = s.analyses[:0]
	holdsSpace := u.end > u.first+1 && slices.ContainsFunc(cells, func(c scan.Cell) bool { return c.Shape == scan.Space })
	if len(cells) > longestForm || s.text.Atoms[u.first].Shape.IsWholeToken() || holdsSpace {
		return false
	}
	if u.entry&multiword != 0 {
		s.affix = appendAffix(s.affix[:0], wholeSide, cells)
		s.prefixes, _ = s.appendRules(s.prefixes[:0], len(cells))
		for _, whole := range s.prefixes { // s.prefixes is only borrowed as scratch memory here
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

// findRules appends the empty rule, and then the rules for one side of a token.
func (s *Segmenter) findRules(rules []rule, side byte, cells []scan.Cell) []rule {
	rules = append(rules, rule{})
	s.affix = append(s.affix[:0], side)
	for n, found := 1, true; found && n < len(cells); n++ {
		s.affix = utf8.AppendRune(s.affix, runeFromEdge(cells, side, n-1))
		rules, found = s.appendRules(rules, n)
	}
	return rules
}

// appendRules appends the rules of s.affix, which has so many cells. If found is
// false, no longer affix has rules either.
func (s *Segmenter) appendRules(rules []rule, cells int) (_ []rule, found bool) {
	number := s.model.affixes.FindBytes(s.affix)
	if number < 0 {
		return rules, false
	}
	list := s.model.rules.Key(number)
	for len(list) > 0 && int(list[0]) < len(list) && len(rules) < mostAnalyses {
		code := list[1 : 1+int(list[0])] // it follows a byte with its length
		id := scan.Key(number)
		for i := range len(code) {
			id = id.Add(rune(code[i]))
		}
		rules = append(rules, rule{code, cells, uint64(id)})
		list = list[1+len(code):]
	}
	return rules, true
}

// expand gives a unit the words of its best analysis, if that scores above 0. Unless
// mayCut is set, the unit stays one token.
func (s *Segmenter) expand(i int, mayCut bool) {
	var best *analysis
	bestScore := 0
	for j := range s.analyses {
		a := &s.analyses[j]
		prior := s.setAnalysisFeatures(i, a)
		if score := prior + s.model.multiwordWeights.Score(&s.features); score > bestScore {
			best, bestScore = a, score
		}
	}
	if best == nil || best.has(makesTokens) && !mayCut {
		return
	}
	first, end := s.cellsOf(&s.units[i])
	s.setWords(&s.units[i], s.appendWords(s.newWords(), best, first, end), best.has(makesTokens))
}

// newWords returns an empty list with room for the words of a token. Lists are cut
// from a shared array to save allocations.
func (s *Segmenter) newWords() []string {
	const arraySize, room = 256, 8
	if cap(s.spareWords) < room {
		s.spareWords = make([]string, 0, arraySize)
	}
	return s.spareWords
}

// setWords gives a unit the words in a list from newWords, unless they are unsound.
func (s *Segmenter) setWords(u *unit, words []string, areTokens bool) {
	first, end := s.cellsOf(u)
	if len(words) < 2 || areTokens && !isDivision(s.reading.source[s.sourceAt(first):s.sourceAt(end)], words) {
		return
	}
	u.words, u.wordsAreTokens = slices.Clip(words), areTokens
	s.spareWords = words[len(words):]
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
