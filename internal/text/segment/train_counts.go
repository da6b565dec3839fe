package segment

import (
	"cmp"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// stringCounts say how often a string was seen in each role. An entry sums them up.
type stringCounts struct {
	occurrences           int32 // of its atoms in a row, as a token or not
	token, multiword      int32
	startsLonger          int32 // as the first atoms of a longer token
	inside, capitalInside int32 // as a word away from the start of a sentence; and of those, with a capital
	couldOpen, opened     int32 // not in lower case; and of those, at the start of a sentence
	dotted, dottedInside  int32 // before a full stop; and of those, with the sentence going on
	tags                  [len(tags)]int32
}

func (c *stringCounts) add(other *stringCounts) {
	c.occurrences += other.occurrences
	c.token += other.token
	c.multiword += other.multiword
	c.startsLonger += other.startsLonger
	c.inside += other.inside
	c.capitalInside += other.capitalInside
	c.opened += other.opened
	c.couldOpen += other.couldOpen
	c.dotted += other.dotted
	c.dottedInside += other.dottedInside
	for i, n := range other.tags {
		c.tags[i] += n
	}
}

// shareLevel grades part/whole as seldom, sometimes or often by two thresholds, in percent.
func shareLevel(part, whole, low, high int32) entry {
	switch {
	case whole == 0:
		return 0
	case 100*part >= high*whole:
		return often
	case 100*part >= low*whole:
		return sometimes
	}
	return seldom
}

// The thresholds of each share, in percent.
const (
	tokenSometimes, tokenOften     = 35, 80
	capitalSometimes, capitalOften = 15, 70
	openerSometimes, openerOften   = 15, 60
)

func frequencyLevel(count int32) entry {
	const leastOften = 6
	if count >= leastOften {
		return often
	}
	return entry(min(count, sometimes))
}

func (c *stringCounts) entry() entry {
	tag, words := 0, int32(0)
	for i, n := range c.tags {
		words += n
		if n > c.tags[tag] {
			tag = i
		}
	}
	e := entry(tag) | frequencyLevel(c.token)<<frequencyShift
	if c.token > 0 {
		e |= shareLevel(c.token, max(c.occurrences, c.token), tokenSometimes, tokenOften) << tokenShareShift
	}
	e |= shareLevel(c.capitalInside, c.inside, capitalSometimes, capitalOften) << capitalShareShift
	e |= shareLevel(c.opened, c.couldOpen, openerSometimes, openerOften) << openerShareShift
	if c.startsLonger > 0 {
		e |= startsLongerToken
	}
	if c.multiword > 0 {
		e |= multiword
	}
	sentenceOftenGoesOn := 3*c.dottedInside > c.dotted // after more than a third of its full stops
	isMostlyDotted := c.dotted > words-c.dottedInside
	if sentenceOftenGoesOn && isMostlyDotted {
		e |= abbreviation
	}
	return e
}

// corpusCounts count the strings of a corpus, fold by fold.
type corpusCounts struct {
	numbers map[scan.Key]int // of the records
	records []record         // in the order first seen
}

type record struct {
	key    scan.Key
	byFold []foldCounts // only of the folds that have the string
	listed entry        // what the language's lists say of it
}

type foldCounts struct {
	stringCounts
	fold int
}

// record returns the record of a string, which it adds if need be.
func (c *corpusCounts) record(key scan.Key) *record {
	n, found := c.numbers[key]
	if !found {
		n = len(c.records)
		c.numbers[key] = n
		c.records = append(c.records, record{key: key})
	}
	return &c.records[n]
}

// inFold returns the counts of a string in one fold, which it adds if need be.
func (c *corpusCounts) inFold(key scan.Key, fold int) *stringCounts {
	r := c.record(key)
	for i := range r.byFold {
		if r.byFold[i].fold == fold {
			return &r.byFold[i].stringCounts
		}
	}
	r.byFold = append(r.byFold, foldCounts{fold: fold})
	return &r.byFold[len(r.byFold)-1].stringCounts
}

func (c *corpusCounts) total(key scan.Key) stringCounts {
	if n, found := c.numbers[key]; found {
		return c.records[n].sumWithout(noFold)
	}
	return stringCounts{}
}

func (r *record) sumWithout(fold int) stringCounts {
	var sum stringCounts
	for i := range r.byFold {
		if r.byFold[i].fold != fold {
			sum.add(&r.byFold[i].stringCounts)
		}
	}
	return sum
}

func (r *record) entryWithout(fold int) entry {
	sum := r.sumWithout(fold)
	e := sum.entry()
	if r.listed.tag() != noTag {
		e &^= tagBits
	}
	return e | r.listed
}

// countUnits counts the gold units that s holds.
func (c *corpusCounts) countUnits(s *Segmenter, golds []goldUnit, fold int) {
	atoms, opening := s.text.Atoms, true
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u, gold := &s.units[i], &golds[i]
		if u.end-u.first <= longestMatch {
			for key, next := atoms[u.first].Key, u.first+1; next < u.end; next++ {
				c.inFold(key, fold).startsLonger++
				key = s.extendKey(key, next)
			}
		}
		for _, word := range gold.words {
			c.inFold(keyOf(word.form), fold).tags[word.tag]++
		}
		counts := c.inFold(u.key, fold)
		counts.token++
		if gold.words != nil {
			counts.multiword++
		}
		counts.tags[mainTag(gold)]++
		shape := atoms[u.first].Shape
		if !shape.StartsLower() {
			counts.couldOpen++
			counts.opened += int32(bit(opening))
		}
		if !opening && shape.IsWord() {
			counts.inside++
			counts.capitalInside += int32(bit(shape.IsCapital()))
		}
		if s.isDottedWord(u.first) {
			const longestAbbreviation = 5 // whose full stop is a token of its own
			goesOn := u.end > u.first+1 || !s.units[i+1].endsSentence && atoms[u.first].Len() <= longestAbbreviation
			counts := c.inFold(atoms[u.first].Key, fold)
			counts.dotted++
			counts.dottedInside += int32(bit(goesOn))
		}
		opening = u.endsSentence || opening && shape.IsMark()
	}
}

// isDottedWord reports a word that is followed by a full stop and then by white space.
func (s *Segmenter) isDottedWord(i int) bool {
	atoms := s.text.Atoms
	return atoms[i].Shape.IsWord() && atoms[i+1].Shape == scan.Stop && atoms[i+1].Gap == scan.NoGap && atoms[i+2].Gap != scan.NoGap
}

// mainTag is the tag by which a token is known. That of a multiword token is its first word's,
// unless a later word is a verb or is more than twice as long.
func mainTag(gold *goldUnit) uint8 {
	tag := gold.tag
	for _, word := range gold.words {
		if word.tag == verbTag || word.tag == auxiliaryTag || len(word.form) > 2*len(gold.words[0].form) {
			tag = word.tag
		}
	}
	return tag
}

// countOccurrences counts where the atoms of known strings stand in a row in s.
func (c *corpusCounts) countOccurrences(s *Segmenter, fold int) {
	atoms := s.text.Atoms
	for first := scan.Margin; first < len(atoms)-scan.Margin; first++ {
		key := atoms[first].Key
		for next := first + 1; next-first <= longestMatch; next++ {
			if _, known := c.numbers[key]; !known {
				break
			}
			c.inFold(key, fold).occurrences++
			if atoms[next].Shape == scan.Edge {
				break
			}
			key = s.extendKey(key, next)
		}
	}
}

// compareKeys breaks ties by the keys' low halves. Their high halves choose their slots, so
// a list that was cut in that order would crowd one end of a lexicon.
func compareKeys(a, b scan.Key) int { return cmp.Or(cmp.Compare(a<<32, b<<32), cmp.Compare(a, b)) }

// mostEntries bounds a lexicon at 180 KB.
const mostEntries = 30_000

// lexicons returns the lexicon without each fold, and at noFold the whole one.
func (c *corpusCounts) lexicons() (lexicons [jackknifeFolds + 1]lexicon) {
	type ranked struct {
		*record
		uses int32
	}
	order := make([]ranked, len(c.records))
	for i := range c.records {
		r := &c.records[i]
		sum := r.sumWithout(noFold)
		// Multiword tokens and abbreviations count for more.
		order[i] = ranked{r, sum.token + sum.startsLonger + 2*sum.multiword + 2*sum.dottedInside}
		if r.listed != 0 {
			order[i].uses += mostTokens // so that no listed string is dropped
		}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.uses, a.uses), compareKeys(a.key, b.key)) })
	order = order[:min(len(order), mostEntries)]
	for fold := range lexicons {
		lexicons[fold] = newLexicon(len(order))
		for _, r := range order {
			if e := r.entryWithout(fold); e != 0 {
				lexicons[fold].insert(r.key, e)
			}
		}
	}
	return lexicons
}
