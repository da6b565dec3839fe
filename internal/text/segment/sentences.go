package segment

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// longestSentence is in words.
const longestSentence = 300

// A sentence is what is known of the one in progress.
type sentence struct {
	first    int // its first unit
	words    int
	verbs    int
	small    int // words in lower case
	brackets int // that are open
	quoted   bool
}

func (u *unit) wordCount() int { return max(len(u.words), 1) }

func (s *Segmenter) advance(sent *sentence, i int) {
	u := &s.units[i]
	sent.words += u.wordCount()
	if isVerb(u.entry) {
		sent.verbs++
	}
	switch shape := s.text.Atoms[u.first].Shape; shape {
	case scan.Lower, scan.Letter:
		sent.small++
	case scan.Opening:
		if r := s.text.Cells[s.text.Atoms[u.first].First].Rune; r != '¿' && r != '¡' {
			sent.brackets++
		}
	case scan.Closing:
		sent.brackets = max(sent.brackets-1, 0)
	case scan.OpeningQuote, scan.ClosingQuote:
		sent.quoted = shape == scan.OpeningQuote
	}
}

// endSentences decides from left to right which units end a sentence.
func (s *Segmenter) endSentences(maxWords int) {
	if maxWords <= 0 || maxWords > longestSentence {
		maxWords = longestSentence
	}
	sent := sentence{first: unitMargin}
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		if u.wordCount() > maxWords {
			u.words, u.apart = nil, false
		}
		for sent.words+u.wordCount() > maxWords {
			sent = s.forceEnd(sent.first, i)
		}
		s.advance(&sent, i)
		if u.score = int32(s.scoreEnding(i, &sent)); u.score > 0 {
			u.ends, sent = true, sentence{first: i + 1}
		}
	}
}

func (s *Segmenter) scoreEnding(i int, sent *sentence) int {
	kind := s.endingKind(i)
	if kind == noEnding {
		return s.fallbackScore(i)
	}
	score := s.guessEnding(i, kind, sent)
	if !isCertain(score) {
		s.describeEnding(i, kind, sent, score)
		score += s.model.endings.Score(&s.features)
	}
	return score
}

// forceEnd ends a sentence at the best place in the later two thirds of
// units[first:end], and returns the rest.
func (s *Segmenter) forceEnd(first, end int) sentence {
	best := end - 1
	for i := best - 1; i >= first+(end-first)/3; i-- {
		if s.breakScore(i) > s.breakScore(best) {
			best = i
		}
	}
	s.units[best].ends = true
	rest := sentence{first: best + 1}
	for i := rest.first; i < end; i++ {
		s.advance(&rest, i)
	}
	return rest
}

// breakScore favours punctuation over a capital, which is mostly a name's.
func (s *Segmenter) breakScore(i int) int32 {
	u := &s.units[i]
	if shape := s.text.Atoms[u.end-1].Shape; shape == scan.Comma || shape == scan.Colon {
		return u.score + 2*likely
	}
	return u.score
}

// fallbackScore ranks a place that is no candidate, for when a break must be made.
func (s *Segmenter) fallbackScore(i int) int {
	u := &s.units[i]
	switch left, right := &s.text.Atoms[u.end-1], &s.text.Atoms[u.end]; {
	case (left.Shape == scan.Comma || left.Shape == scan.Colon) && !right.Shape.IsMark():
		return -3 * likely
	case right.Shape.IsMark() || left.Shape == scan.Opening || left.Shape == scan.OpeningQuote:
		return -4 * certain
	case s.units[i+1].entry.tag() == conjunctionTag:
		return -certain
	case right.Spaced():
		return -2 * certain
	}
	return -3 * certain
}

// An endingKind says why a sentence might end after a unit.
type endingKind uint8

const (
	noEnding      endingKind = iota
	afterTerminal            // perhaps with closing marks between
	afterAbbreviation
	afterMark // other punctuation, an emoji or an address
	beforeCapital
	atSpace
	atNothing
)

func closes(shape scan.Shape) bool {
	return shape == scan.Closing || shape == scan.ClosingQuote || shape == scan.Apostrophe || shape == scan.Emoji
}

// isFootnote reports the first atom of a mark such as "[12]".
func (s *Segmenter) isFootnote(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.Opening && atoms[i].Gap == scan.NoGap && s.text.Cells[atoms[i].First].Rune == '[' &&
		atoms[i+1].Shape.IsNumber() && atoms[i+2].Shape == scan.Closing
}

// lastBeforeClosers passes back over the closing marks and footnotes that end at an atom.
func (s *Segmenter) lastBeforeClosers(atom int) int {
	const mostClosers = 6
	for n := 0; n < mostClosers && closes(s.text.Atoms[atom].Shape); n++ {
		if s.isFootnote(atom - 2) {
			atom -= 2
		}
		atom--
	}
	return atom
}

func (s *Segmenter) endingKind(i int) endingKind {
	atoms, u := s.text.Atoms, &s.units[i]
	left, right := &atoms[u.end-1], &atoms[u.end]
	if left.Shape <= scan.Caseless && right.Shape == scan.Lower && s.model.habits&endsAtAnySpace == 0 {
		return noEnding
	}
	if right.Shape == scan.Edge || right.Shape == scan.Emoji || s.isFootnote(u.end) ||
		!right.Spaced() && (right.Shape.IsTerminal() || right.Shape == scan.Comma || right.Shape == scan.Colon || closes(right.Shape)) {
		return noEnding
	}
	last := s.lastBeforeClosers(u.end - 1)
	switch {
	case atoms[last].Shape == scan.Stop && s.places[last].joined && atoms[last-1].Shape.IsAlphanumeric():
		return afterAbbreviation
	case atoms[last].Shape.IsTerminal():
		return afterTerminal
	case !right.Spaced():
		if s.model.habits&endsAnywhere != 0 {
			return atNothing
		}
	case left.Shape == scan.Emoji && last < scan.Margin:
	case left.Shape > scan.Syllable:
		return afterMark
	case right.Shape.IsCapital() || right.Shape.IsNumber() || right.Shape > scan.Syllable:
		return beforeCapital
	case s.model.habits&endsAtAnySpace != 0:
		return atSpace
	}
	return noEnding
}

// outline is a unit's first shape and, if it has several atoms, its last.
func (s *Segmenter) outline(u *unit) uint64 {
	outline := uint64(s.text.Atoms[u.first].Shape)
	if u.end > u.first+1 {
		outline |= uint64(s.text.Atoms[u.end-1].Shape) << 6
	}
	return outline
}

// class is a unit's outline and commonest tag.
func (s *Segmenter) class(u *unit) uint64 { return s.outline(u)<<5 | u.entry.tag() }

func magnitude(n int) uint64 { return uint64(min(bits.Len(uint(n)), 7)) }

// describeEnding sets the features for a sentence to end after a unit.
func (s *Segmenter) describeEnding(i int, kind endingKind, sent *sentence, prior int) {
	const width = 17 // of a class
	f, atoms := &s.features, s.text.Atoms
	l3, l2, l1, r1, r2, r3 := &s.units[i-2], &s.units[i-1], &s.units[i], &s.units[i+1], &s.units[i+2], &s.units[i+3]
	opener := &s.units[sent.first]
	gap := uint64(s.places[r1.first].look & 1)
	if atoms[s.lastBeforeClosers(l1.end-1)].Shape == scan.WideStop {
		gap = 1
	}
	next := s.outline(r1)<<1 | gap
	length := uint64(min(i-sent.first, 4)) + magnitude((i-sent.first)/4)
	state := uint64(min(sent.verbs, 2))<<2 | uint64(min(sent.small, 2))
	nesting := flag(s.isInPost(l1.end))<<2 | flag(sent.brackets > 0)<<1 | flag(sent.quoted)
	start := r1.entry.casing()<<width | next

	f.Reset(uint64(kind))
	f.Add(uint64(prior), 0)
	f.Add(next, 0)
	f.Add(start, 0)
	f.Add(uint64(l1.key), 0)
	f.Add(uint64(l1.key), next)
	f.Add(uint64(r1.key), next)
	f.Add(uint64(l1.key), uint64(r1.key))
	f.Add(uint64(l2.key), uint64(l1.key))
	f.Add(uint64(r1.key), uint64(r2.key))
	f.Add(s.class(l1), start)
	f.Add(s.class(l2)<<width|s.class(l1), 0)
	f.Add(s.class(r1)<<width|s.class(r2), gap)
	f.Add(s.class(l1)<<width|s.class(r1), gap)
	f.Add(s.looks(r1.first-2, r1.first+2), 0)
	f.Add(s.looks(r1.first-4, r1.first), 0)
	f.Add(s.looks(r1.first, r1.first+4), 0)
	f.Add(length, state)
	f.Add(length, s.class(l1))
	f.Add(uint64(opener.key), length)
	f.Add(nesting, s.outline(l1)<<width|next)
	f.Add(s.outline(r1)<<width|s.outline(r2), r2.entry.casing())
	if kind <= afterAbbreviation {
		word := s.lastBeforeClosers(l1.end-1) - 1
		f.Add(uint64(atoms[word].Key), 0)
		f.Add(uint64(s.places[word].entry&abbreviation)|s.places[word].entry.frequency(), uint64(min(atoms[word].End-atoms[word].First, 5))<<8|uint64(atoms[word].Shape))
		f.Add(uint64(l1.key), start)
		f.Add(uint64(l1.key), state)
		return
	}

	verbAhead, stopAhead := s.lookAhead(i)
	f.Add(s.class(l3)<<width|s.class(l2), s.class(l1))
	f.Add(s.class(r1)<<width|s.class(r2), s.class(r3))
	f.Add(state, start)
	f.Add(verbAhead, state)
	f.Add(verbAhead, s.class(r1))
	f.Add(stopAhead, state)
	f.Add(uint64(l1.key), start)
	f.Add(uint64(r1.key), s.class(l1))
	f.Add(uint64(opener.key), s.class(l1))
	f.Add(s.class(opener), length<<width|s.outline(l1))
	f.Add(l1.entry.casing()<<width|s.outline(l1), start)
	f.Add(s.ending(l1, 1), gap)
	f.Add(s.ending(l1, 2), gap)
	f.Group(100) // shared by the kinds that lack punctuation
	f.Add(start, 0)
	f.Add(uint64(r1.key), s.outline(r1))
	f.Add(uint64(l1.key), 0)
	f.Add(uint64(l2.key), 0)
	f.Add(uint64(r2.key), 0)
	f.Add(s.class(l1), 0)
	f.Add(s.class(r1), 0)
	f.Add(length, 0)
}

// lookAhead says how soon after a unit a verb comes, and how soon and how the
// sentence would end.
func (s *Segmenter) lookAhead(i int) (verb, stop uint64) {
	const reach = 24
	for n := 1; n <= reach; n++ {
		u := &s.units[i+n]
		if shape := s.text.Atoms[u.first].Shape; shape == scan.Edge || shape.IsTerminal() {
			return verb, magnitude(n)<<8 | uint64(shape)
		}
		if verb == 0 && isVerb(u.entry) {
			verb = magnitude(n)
		}
	}
	return verb, 0
}

// plainlyEnds reports a full stop that any reader takes for the end of a sentence
// before an atom. A treebank that goes on there has a speaker's turn as its unit.
func (s *Segmenter) plainlyEnds(stop, next int) bool {
	atoms := s.text.Atoms
	if !atoms[next].Spaced() || s.places[stop].joined || s.isInPost(stop) {
		return false
	}
	if atoms[next].Shape == scan.OpeningQuote {
		next++
	}
	before := &atoms[stop-1]
	if atoms[next-1].Shape == scan.ClosingQuote && before.Shape.IsNumber() {
		return atoms[next].Shape.IsCapital() // a quotation does not end on an ordinal
	}
	isWhole := before.End-before.First > 4 || s.places[stop-1].entry.frequency() >= 2
	return atoms[next].Shape.IsCapital() && (before.Shape == scan.ClosingQuote || isWhole && (before.Shape == scan.Lower || before.Shape == scan.Title))
}

// isInPost reports a mention or a hashtag near an atom.
func (s *Segmenter) isInPost(i int) bool {
	const reach = 30
	return s.hasHandle && slices.ContainsFunc(s.text.Atoms[max(i-reach, 0):min(i+reach, len(s.text.Atoms))], func(a scan.Atom) bool {
		return a.Shape == scan.Handle
	})
}

// namesSpeaker reports a name and a verb that close a clause, as after the quotation
// in `"Why?" Ann asked.`
func (s *Segmenter) namesSpeaker(first int) bool {
	const longestName = 3
	atoms, verb := s.text.Atoms, first
	for verb-first < longestName && atoms[s.units[verb].first].Shape.IsCapital() && (s.units[verb].entry.capital() != 1 || atoms[s.units[verb].first].Shape == scan.Initial) {
		verb++
	}
	u := &s.units[verb]
	if verb == first || atoms[u.first].Shape != scan.Lower || u.entry.tag() != verbTag && u.entry.tag() != 0 {
		return false
	}
	return atoms[u.end].Shape.IsMark() || atoms[u.end].Shape == scan.Lower && atoms[u.end+1].Shape.IsMark()
}

// quotativeParticles start the words that carry a Japanese sentence on after a quotation.
const quotativeParticles = "とっをの"

// guessEnding is the prior for a sentence to end after a unit.
func (s *Segmenter) guessEnding(i int, kind endingKind, sent *sentence) int {
	atoms, next := s.text.Atoms, &s.units[i+1]
	right, last := &atoms[next.first], s.lastBeforeClosers(next.first-1)
	switch {
	case kind > afterAbbreviation:
		return -2 * likely
	case right.Shape == scan.Closing || right.Shape == scan.ClosingQuote || right.Shape == scan.Comma || right.Shape == scan.Colon:
		return -2 * likely
	case atoms[last].Shape != scan.Stop && (right.Shape == scan.Dash || right.Shape == scan.Hyphen) && atoms[next.end].Shape.IsSmall():
		return -4 * likely // "— Why? — she asked."
	case last < next.first-1 && strings.ContainsRune(quotativeParticles, s.text.Cells[right.First].Rune):
		return -certain
	case atoms[last].Shape == scan.WideStop:
		return likely
	}
	if atoms[last].Shape == scan.Stop {
		if atoms[last-1].Shape.IsNumber() && atoms[last-1].Shape < scan.ThreeDigits && right.Shape.IsSmall() && s.model.habits&endsAtAnySpace == 0 {
			return -4 * likely // an ordinal
		}
		if atoms[last-1].Shape.IsNumber() && (i == sent.first+1 || !right.Spaced() && !right.Shape.IsCapital()) {
			return -3 * likely // the number of an item, or part of a date
		}
		if i <= sent.first+1 && s.isRomanNumeral(last-1) {
			return -certain // "II. Dünya Savaşı"
		}
		switch s.stopKind(last) {
		case innerStop:
			return -certain
		case doubtfulStop:
			return -2 * likely
		case finalStop:
			return 3 * likely
		case plainStop:
			if sent.words > 3 && sent.brackets == 0 && !sent.quoted && s.plainlyEnds(last, next.first) {
				return certain
			}
		}
	}
	if atoms[last].Shape != scan.Stop && last < next.first-1 && s.namesSpeaker(i+1) {
		return -4 * likely
	}
	if right.Shape.IsSmall() {
		return -likely
	}
	return 2 * likely
}
