package segment

import (
	"math"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// LongestSentence is the most words that a sentence of running text can have.
const LongestSentence = 300

// A sentence is what is known of the one in progress.
type sentence struct {
	first          int // its first unit
	words          int
	verbs          int
	lowerCaseWords int
	openBrackets   int
	inQuotation    bool
}

func (u *unit) wordCount() int { return max(len(u.words), 1) }

// advance adds a unit to the sentence.
func (s *Segmenter) advance(sent *sentence, i int) {
	u := &s.units[i]
	sent.words += u.wordCount()
	if u.entry.isVerb() {
		sent.verbs++
	}
	switch shape := s.text.Atoms[u.first].Shape; shape {
	case scan.Lower, scan.Letter:
		sent.lowerCaseWords++
	case scan.OpeningBracket:
		if r := s.firstRune(u.first); r != '¿' && r != '¡' {
			sent.openBrackets++
		}
	case scan.ClosingBracket:
		sent.openBrackets = max(sent.openBrackets-1, 0)
	case scan.OpeningQuote, scan.ClosingQuote:
		sent.inQuotation = shape == scan.OpeningQuote
	}
}

// endSentences decides from left to right which units end a sentence.
func (s *Segmenter) endSentences(maxWords int, score func(unit int, kind endingKind, sent *sentence) int) {
	if maxWords <= 0 || maxWords > LongestSentence {
		maxWords = LongestSentence
	}
	sent := &s.sentence
	*sent = sentence{first: unitMargin}
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		if u.wordCount() > maxWords { // its words would fit in no sentence, so it stays one word
			u.words, u.wordsAreTokens = nil, false
		}
		for sent.words+u.wordCount() > maxWords {
			*sent = s.forceEnd(sent.first, i)
		}
		s.advance(sent, i)
		if s.isInsidePhrase(i) {
			u.endScore = unscored
			continue
		}
		u.endScore = int32(score(i, s.endingKind(i), sent))
		if u.endScore > 0 {
			u.endsSentence = true
			*sent = sentence{first: i + 1}
		}
	}
}

// unscored is the endScore of a unit after which no sentence ends. See rankAsEnd.
const unscored = math.MinInt32

// rankAsEnd returns the score for a sentence to end after a unit, which most units need
// only if a break must be forced.
func (s *Segmenter) rankAsEnd(i int) int32 {
	if s.units[i].endScore == unscored {
		return int32(s.fallbackScore(i))
	}
	return s.units[i].endScore
}

// scoreEnding returns the score for the sentence to end after a unit.
func (s *Segmenter) scoreEnding(i int, kind endingKind, sent *sentence) int {
	if kind == beforeCapital && s.isBeforeComplement(i) {
		return s.fallbackScore(i)
	}
	// A place before an item such as "b)" has the kind noEnding, but a certainty may end a sentence there.
	next := s.units[i].end
	if kind != noEnding || s.text.Atoms[next].Shape == scan.Letter && s.text.Atoms[next+1].Shape.IsMark() {
		v := s.certainEnding(i, sent)
		if v == mustEnd || v == mustGoOn && kind != noEnding {
			return int(v) * certain
		}
	}
	score := s.learnedEndingScore(i, kind, sent)
	if kind == beforeCapital && score > 0 && !s.model.lists.RunInHeadings && s.isNameInLine(next) {
		return score - likely
	}
	return score
}

// isNameInLine reports a capital that may be a name's, with no line end before it. Treebanks
// run their headings into the text, so the weights end a sentence there too readily.
func (s *Segmenter) isNameInLine(atom int) bool {
	word := s.afterOpeners(atom)
	return s.text.Atoms[atom].Gap == scan.OneSpace && s.text.Atoms[word].Shape.IsCapital() &&
		!s.hasSentenceCapital(word) && !s.model.has(endsAtAnySpace)
}

// isBeforeComplement reports a place such as that in "the Times" or "in Paris". Such places
// are common, so sparing them the features saves time.
func (s *Segmenter) isBeforeComplement(i int) bool {
	e := s.units[i].entry
	if !e.needsComplement() || s.model.lists.Postpositions || s.model.has(endsAtAnySpace) {
		return false
	}
	// An adposition may be a verb's particle, and then ends a headline.
	return e.tag() != adpositionTag || s.units[i+1].entry.capitalShare() == often
}

// learnedEndingScore is scoreEnding without the certainties.
func (s *Segmenter) learnedEndingScore(i int, kind endingKind, sent *sentence) int {
	if kind == noEnding {
		return s.fallbackScore(i)
	}
	score := s.endingPrior(i, kind, sent)
	if !isCertain(score) {
		s.setEndingFeatures(i, kind, sent, score)
		score += s.model.sentenceWeights.Score(&s.features)
	}
	return score
}

// forceEnd breaks a sentence that has grown too long, at the best place in the later
// two thirds of units[first:end], and returns the rest.
func (s *Segmenter) forceEnd(first, end int) sentence {
	best := end - 1
	for i := best - 1; i >= first+(end-first)/3; i-- {
		if s.forcedEndScore(i) > s.forcedEndScore(best) {
			best = i
		}
	}
	s.units[best].endsSentence = true
	rest := sentence{first: best + 1}
	for i := rest.first; i < end; i++ {
		s.advance(&rest, i)
	}
	return rest
}

// forcedEndScore favours punctuation over a capital, which is mostly a name's.
func (s *Segmenter) forcedEndScore(i int) int32 {
	u := &s.units[i]
	if s.text.Atoms[u.end-1].Shape.IsPause() {
		return s.rankAsEnd(i) + 2*likely
	}
	return s.rankAsEnd(i)
}

// fallbackScore ranks a place where no sentence would end, in case a break must be forced.
func (s *Segmenter) fallbackScore(i int) int {
	u := &s.units[i]
	left, right := &s.text.Atoms[u.end-1], &s.text.Atoms[u.end]
	switch {
	case left.Shape.IsPause() && !right.Shape.IsMark():
		return -3 * likely
	case right.Shape.IsMark() || left.Shape == scan.OpeningBracket || left.Shape == scan.OpeningQuote:
		return -4 * certain
	case s.units[i+1].entry.tag() == conjunctionTag:
		return -certain
	case right.Spaced():
		return -2 * certain
	}
	return -3 * certain
}
