package segment

import (
	"cmp"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A tally counts what was seen of a string in one fold.
type tally struct {
	met, token, multiword, continued int32
	inside, capitalInside            int32 // away from the start of a sentence
	opened, couldOpen                int32
	dotted, dottedInside             int32 // before a full stop; and with the sentence going on
	tags                             [len(tags)]int32
}

func (t *tally) add(other *tally) {
	t.met += other.met
	t.token += other.token
	t.multiword += other.multiword
	t.continued += other.continued
	t.inside += other.inside
	t.capitalInside += other.capitalInside
	t.opened += other.opened
	t.couldOpen += other.couldOpen
	t.dotted += other.dotted
	t.dottedInside += other.dottedInside
	for i, n := range other.tags {
		t.tags[i] += n
	}
}

// level grades a share from 1 to 3 by two thresholds, in hundredths.
func level(part, whole, low, high int32) entry {
	if whole == 0 {
		return 0
	}
	return entry(1 + flag(100*part >= low*whole) + flag(100*part >= high*whole))
}

func (t *tally) entry() entry {
	var e entry
	words := int32(0)
	for i, n := range t.tags {
		if words += n; n > t.tags[e] {
			e = entry(i)
		}
	}
	if t.token > 0 {
		e |= entry(1+flag(t.token >= 2)+flag(t.token >= 6)) << frequencyShift
		e |= level(t.token, max(t.met, t.token), 35, 80) << cohesionShift
	}
	e |= level(t.capitalInside, t.inside, 15, 70)<<capitalShift | level(t.opened, t.couldOpen, 15, 60)<<starterShift
	if t.continued > 0 {
		e |= continued
	}
	if t.multiword > 0 {
		e |= expandable
	}
	if 3*t.dottedInside > t.dotted && 2*t.dotted > t.dotted+words-t.dottedInside {
		e |= abbreviation
	}
	return e
}

// A census counts the strings of a corpus, fold by fold.
type census struct {
	numbers map[scan.Key]int
	records []record // in the order first seen
}

type record struct {
	key     scan.Key
	tallies []foldTally
	listed  entry // what a language says of the string
}

type foldTally struct {
	tally
	fold int
}

func (c *census) record(key scan.Key) *record {
	n, found := c.numbers[key]
	if !found {
		n = len(c.records)
		c.numbers[key], c.records = n, append(c.records, record{key: key})
	}
	return &c.records[n]
}

func (c *census) total(key scan.Key) tally {
	if n, found := c.numbers[key]; found {
		return c.records[n].sum(folds)
	}
	return tally{}
}

// sum adds up all the folds but one.
func (r *record) sum(without int) (sum tally) {
	for i := range r.tallies {
		if r.tallies[i].fold != without {
			sum.add(&r.tallies[i].tally)
		}
	}
	return sum
}

func (r *record) entry(without int) entry {
	sum := r.sum(without)
	e := sum.entry()
	if r.listed.tag() != 0 {
		e &^= tagBits
	}
	return e | r.listed
}

func (c *census) tally(key scan.Key, fold int) *tally {
	r := c.record(key)
	for i := range r.tallies {
		if r.tallies[i].fold == fold {
			return &r.tallies[i].tally
		}
	}
	r.tallies = append(r.tallies, foldTally{fold: fold})
	return &r.tallies[len(r.tallies)-1].tally
}

// countUnits counts the right units that s holds.
func (c *census) countUnits(s *Segmenter, golds []goldUnit, fold int) {
	atoms, opening := s.text.Atoms, true
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u, gold := &s.units[i], &golds[i]
		if u.end-u.first <= longestMatch {
			for key, next := atoms[u.first].Key, u.first+1; next < u.end; next++ {
				c.tally(key, fold).continued++
				key = s.extend(key, next)
			}
		}
		for _, word := range gold.words {
			c.tally(scan.Key(0).ExtendString(word.form), fold).tags[word.tag]++
		}
		t := c.tally(u.key, fold)
		t.token++
		if gold.words != nil {
			t.multiword++
		}
		t.tags[mainTag(gold)]++
		shape := atoms[u.first].Shape
		if !shape.IsSmall() {
			t.couldOpen++
			t.opened += int32(flag(opening))
		}
		if !opening && shape.IsWord() {
			t.inside++
			t.capitalInside += int32(flag(shape.IsCapital()))
		}
		if shape.IsWord() && atoms[u.first+1].Shape == scan.Stop && atoms[u.first+1].Gap == scan.NoGap && atoms[u.first+2].Gap != scan.NoGap {
			t := c.tally(atoms[u.first].Key, fold)
			t.dotted++
			t.dottedInside += int32(flag(u.end > u.first+1 || !s.units[i+1].ends && atoms[u.first].End-atoms[u.first].First <= 5))
		}
		opening = u.ends || opening && shape.IsMark()
	}
}

// mainTag is the tag by which a token is known: a verb's if it holds one.
func mainTag(gold *goldUnit) uint8 {
	tag := gold.tag
	for _, word := range gold.words {
		if word.tag == verbTag || word.tag == auxiliaryTag || len(word.form) > 2*len(gold.words[0].form) {
			tag = word.tag
		}
	}
	return tag
}

// countMeetings counts where the atoms of known tokens stand in a row in s.
func (c *census) countMeetings(s *Segmenter, fold int) {
	atoms := s.text.Atoms
	for first := scan.Margin; first < len(atoms)-scan.Margin; first++ {
		key := atoms[first].Key
		for next := first + 1; next-first <= longestMatch; next++ {
			if _, known := c.numbers[key]; !known {
				break
			}
			if c.tally(key, fold).met++; atoms[next].Shape == scan.Edge {
				break
			}
			key = s.extend(key, next)
		}
	}
}

// mostEntries bounds a lexicon at 180 KB.
const mostEntries = 30_000

// lexicons returns the lexicon without each fold, and then the whole one.
func (c *census) lexicons() (lexicons [folds + 1]lexicon) {
	type ranked struct {
		*record
		uses int32
	}
	order := make([]ranked, len(c.records))
	for i := range c.records {
		order[i] = ranked{&c.records[i], int32(min(c.records[i].listed, 1)) * mostTokens}
		for _, t := range c.records[i].tallies {
			order[i].uses += t.token + t.continued + 2*t.multiword + 2*t.dottedInside
		}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.uses, a.uses), cmp.Compare(a.key<<32, b.key<<32), cmp.Compare(a.key, b.key))
	})
	order = order[:min(len(order), mostEntries)]
	for without := range lexicons {
		lexicons[without] = newLexicon(len(order))
		for _, r := range order {
			if e := r.entry(without); e != 0 {
				lexicons[without].insert(r.key, e)
			}
		}
	}
	return lexicons
}

func (c *census) isExpandable(key scan.Key) bool {
	n, found := c.numbers[key]
	return found && slices.ContainsFunc(c.records[n].tallies, func(t foldTally) bool { return t.multiword > 0 })
}
