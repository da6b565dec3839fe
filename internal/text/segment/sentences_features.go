package segment

import (
	"math/bits"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// An endingKind says why a sentence might end after a unit. Each kind is also a
// group of features, and so has its own weights.
type endingKind uint8

const (
	noEnding      endingKind = iota
	afterTerminal            // perhaps with closing marks between
	afterAbbreviation
	afterMark // other punctuation, an emoji or an address
	beforeCapital
	atSpace   // any other space, with endsAtAnySpace
	atNothing // no space, with endsAnywhere

	// unpunctuatedGroup has the features that the kinds from afterMark on share.
	unpunctuatedGroup = 100
)

func (k endingKind) isPunctuated() bool { return k == afterTerminal || k == afterAbbreviation }

// isCloser reports what may stand between a terminal mark and the end of its sentence.
func isCloser(shape scan.Shape) bool {
	return shape == scan.ClosingBracket || shape == scan.ClosingQuote || shape == scan.Apostrophe || shape == scan.Emoji
}

// isFootnote reports the first atom of a mark such as "[12]".
func (s *Segmenter) isFootnote(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape == scan.OpeningBracket && atoms[i].Gap == scan.NoGap && s.firstRune(i) == '[' &&
		atoms[i+1].Shape.IsNumber() && atoms[i+2].Shape == scan.ClosingBracket
}

// lastBeforeClosers passes back over the closing marks and footnotes that end at an atom.
func (s *Segmenter) lastBeforeClosers(atom int) int {
	const mostClosers = 6
	for n := 0; n < mostClosers && isCloser(s.text.Atoms[atom].Shape); n++ {
		if s.isFootnote(atom - 2) {
			atom -= 2
		}
		atom--
	}
	return atom
}

// clingsToSentence reports an atom that cannot start a sentence, because it belongs
// to what stands before it.
func (s *Segmenter) clingsToSentence(i int) bool {
	a := &s.text.Atoms[i]
	return a.Shape == scan.Emoji || s.isFootnote(i) || !a.Spaced() && (a.Shape.IsTerminal() || a.Shape.IsPause() || isCloser(a.Shape))
}

// isInsidePhrase reports the commonest place where no sentence ends: after a unit that
// ends with a word, and before a word in lower case.
func (s *Segmenter) isInsidePhrase(i int) bool {
	next := s.units[i].end
	return s.text.Atoms[next].Shape == scan.Lower && s.text.Atoms[next-1].Shape.IsWord() && !s.model.has(endsAtAnySpace)
}

func (s *Segmenter) endingKind(i int) endingKind {
	atoms, u := s.text.Atoms, &s.units[i]
	left, right := &atoms[u.end-1], &atoms[u.end]
	if s.isInsidePhrase(i) || right.Shape == scan.Edge || s.clingsToSentence(u.end) {
		return noEnding
	}
	last := s.lastBeforeClosers(u.end - 1)
	switch {
	case atoms[last].Shape == scan.Stop && s.states[last].joined && atoms[last-1].Shape.IsAlphanumeric():
		return afterAbbreviation
	case atoms[last].Shape.IsTerminal():
		return afterTerminal
	case !right.Spaced() && s.model.has(endsAnywhere):
		return atNothing
	case !right.Spaced(), left.Shape == scan.Emoji && last < scan.Margin:
		return noEnding // inside a run of characters, or after emoji that open the text
	case left.Shape.IsMark() || left.Shape.IsWholeToken():
		return afterMark
	case right.Shape.IsCapital() || right.Shape.IsNumber() || right.Shape.IsMark() || right.Shape.IsWholeToken():
		return beforeCapital
	case s.model.has(endsAtAnySpace):
		return atSpace
	}
	return noEnding
}

// shapeOf is the shape of a unit's first atom and, if it has several, of its last.
func (s *Segmenter) shapeOf(u *unit) uint64 {
	shape := uint64(s.text.Atoms[u.first].Shape)
	if u.end > u.first+1 {
		shape |= uint64(s.text.Atoms[u.end-1].Shape) << scan.ShapeBits
	}
	return shape
}

// classOf is a unit's shape and commonest tag, in classBits bits.
func (s *Segmenter) classOf(u *unit) uint64 { return s.shapeOf(u)<<tagWidth | u.entry.tag() }

const classBits = 2*scan.ShapeBits + tagWidth

// logBucket is the binary length of n, up to 7.
func logBucket(n int) uint64 { return uint64(min(bits.Len(uint(n)), 7)) }

// setEndingFeatures describes the place after a unit as the end of a sentence.
func (s *Segmenter) setEndingFeatures(i int, kind endingKind, sent *sentence, prior int) {
	f, atoms := &s.features, s.text.Atoms
	l3, l2, l1, r1, r2, r3 := &s.units[i-2], &s.units[i-1], &s.units[i], &s.units[i+1], &s.units[i+2], &s.units[i+3]
	opener, terminal := &s.units[sent.first], s.lastBeforeClosers(l1.end-1)
	spaced := s.states[r1.first].spaced()
	if atoms[terminal].Shape == scan.WideStop {
		spaced = 1 // Chinese and Japanese treebanks differ in whether a space follows
	}
	nextShape := s.shapeOf(r1)<<1 | spaced
	nextCasing := r1.entry.casing()<<classBits | nextShape
	// The sentence's length so far is exact up to 3 units, and in steps that double after that.
	length := uint64(min(i-sent.first, 4)) + logBucket((i-sent.first)/4)
	content := uint64(min(sent.verbs, 2))<<2 | uint64(min(sent.lowerCaseWords, 2))
	nesting := bit(s.isInSocialPost(l1.end))<<2 | bit(sent.openBrackets > 0)<<1 | bit(sent.inQuotation)

	f.Reset(uint64(kind))
	f.Add(uint64(prior), 0)
	f.Add(nextShape, 0)
	f.Add(nextCasing, 0)
	f.Add(uint64(l1.key), 0)
	f.Add(uint64(l1.key), nextShape)
	f.Add(uint64(r1.key), nextShape)
	f.Add(uint64(l1.key), uint64(r1.key))
	f.Add(uint64(l2.key), uint64(l1.key))
	f.Add(uint64(r1.key), uint64(r2.key))
	f.Add(s.classOf(l1), nextCasing)
	f.Add(s.classOf(l2)<<classBits|s.classOf(l1), 0)
	f.Add(s.classOf(r1)<<classBits|s.classOf(r2), spaced)
	f.Add(s.classOf(l1)<<classBits|s.classOf(r1), spaced)
	f.Add(s.spacedShapes(r1.first-2, r1.first+2), 0)
	f.Add(s.spacedShapes(r1.first-4, r1.first), 0)
	f.Add(s.spacedShapes(r1.first, r1.first+4), 0)
	f.Add(length, content)
	f.Add(length, s.classOf(l1))
	f.Add(uint64(opener.key), length)
	f.Add(nesting, s.shapeOf(l1)<<classBits|nextShape)
	f.Add(s.shapeOf(r1)<<classBits|s.shapeOf(r2), r2.entry.casing())
	if kind.isPunctuated() {
		word, e := &atoms[terminal-1], s.states[terminal-1].entry
		f.Add(uint64(word.Key), 0)
		f.Add(uint64(e&abbreviation)|e.frequency(), uint64(min(word.Len(), 5))<<8|uint64(word.Shape))
		f.Add(uint64(l1.key), nextCasing)
		f.Add(uint64(l1.key), content)
		return
	}

	verbAhead, terminalAhead := s.lookAhead(i)
	f.Add(s.classOf(l3)<<classBits|s.classOf(l2), s.classOf(l1))
	f.Add(s.classOf(r1)<<classBits|s.classOf(r2), s.classOf(r3))
	f.Add(content, nextCasing)
	f.Add(verbAhead, content)
	f.Add(verbAhead, s.classOf(r1))
	f.Add(terminalAhead, content)
	f.Add(uint64(l1.key), nextCasing)
	f.Add(uint64(r1.key), s.classOf(l1))
	f.Add(uint64(opener.key), s.classOf(l1))
	f.Add(s.classOf(opener), length<<classBits|s.shapeOf(l1))
	f.Add(l1.entry.casing()<<classBits|s.shapeOf(l1), nextCasing)
	f.Add(s.suffixKey(l1, 1), spaced)
	f.Add(s.suffixKey(l1, 2), spaced)
	f.Group(unpunctuatedGroup)
	f.Add(nextCasing, 0)
	f.Add(uint64(r1.key), s.shapeOf(r1))
	f.Add(uint64(l1.key), 0)
	f.Add(uint64(l2.key), 0)
	f.Add(uint64(r2.key), 0)
	f.Add(s.classOf(l1), 0)
	f.Add(s.classOf(r1), 0)
	f.Add(length, 0)
}

// lookAhead returns the distance from a unit to the next verb, and the distance to the
// next terminal mark together with its shape. Each is 0 if there is none nearby.
func (s *Segmenter) lookAhead(i int) (verb, terminal uint64) {
	const reach = 24
	for n := 1; n <= reach; n++ {
		u := &s.units[i+n]
		if shape := s.text.Atoms[u.first].Shape; shape == scan.Edge || shape.IsTerminal() {
			return verb, logBucket(n)<<8 | uint64(shape)
		}
		if verb == 0 && u.entry.isVerb() {
			verb = logBucket(n)
		}
	}
	return verb, 0
}

// isInSocialPost reports a mention or a hashtag near an atom. Treebanks of social media
// often keep a whole post as one sentence.
func (s *Segmenter) isInSocialPost(i int) bool {
	const reach = 30
	nearby := s.text.Atoms[max(i-reach, 0):min(i+reach, len(s.text.Atoms))]
	return s.hasHandle && slices.ContainsFunc(nearby, func(a scan.Atom) bool { return a.Shape == scan.Handle })
}
