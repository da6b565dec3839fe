package lemma

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A formGroup is all the readings of one spelling in lower case.
type formGroup struct {
	samples []*sample
	entries []entry
	count   int
	gold    bool
	inBase  bool
}

// gatherForms groups the samples by form, and makes each form's entries. Each pos of
// a form goes to the gold words, or else to the base model, or else to the silver words.
func (t *trainer) gatherForms() {
	forms := map[uint32]*formGroup{}
	formOf := func(key uint32) *formGroup {
		if forms[key] == nil {
			forms[key] = &formGroup{}
		}
		return forms[key]
	}
	inherited := t.uncorrected(t.inherit(&t.base.formTable))
	taken := map[uint32]posSet{}
	for _, e := range inherited {
		taken[e.key] |= 1 << e.pos
	}
	for _, s := range t.samples { // the gold ones stand first
		if s.isGold() {
			taken[s.key] |= 1 << s.pos
		} else if taken[s.key].has(s.pos) && s.source != fromSecondWord {
			continue
		}
		f := formOf(s.key)
		f.samples = append(f.samples, s)
		f.count += s.count
		f.gold = f.gold || s.isGold()
	}
	for _, f := range forms {
		f.entries = entriesOf(f.samples)
	}
	for _, e := range inherited {
		f := formOf(e.key)
		f.inBase = true
		if !slices.Contains(f.entries, e) {
			f.entries = append(f.entries, e)
		}
	}
	t.forms = nil
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		t.forms = append(t.forms, forms[key])
	}
}

// entriesOf returns one form's readings, less those that a look-up would never need.
func entriesOf(samples []*sample) []entry {
	type analysis struct {
		pos  pos
		edit edit
	}
	counts, goldCounts := map[entry]int{}, map[analysis]int{}
	var all []entry
	for _, s := range samples {
		if counts[s.entry] == 0 {
			all = append(all, s.entry)
		}
		counts[s.entry] += s.count
		if s.isGold() {
			goldCounts[analysis{s.pos, s.edit}] += s.count
		}
	}
	commonerAnalysis := func(a, b entry) int { return goldCounts[analysis{b.pos, b.edit}] - goldCounts[analysis{a.pos, a.edit}] }
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Or(counts[b]-counts[a], commonerAnalysis(a, b)) })

	// Of readings with the same shape and tags, the commonest wins.
	var winners []entry
	for _, e := range all {
		if !slices.ContainsFunc(winners, func(w entry) bool { return w.pos == e.pos && w.shape == e.shape && w.tags == e.tags }) {
			winners = append(winners, e)
		}
	}
	slices.SortStableFunc(winners, commonerAnalysis)

	// Where a pos has only one lemma, one entry for each shape is enough.
	var entries []entry
	for _, e := range winners {
		ambiguous := slices.ContainsFunc(winners, func(w entry) bool { return w.pos == e.pos && w.differsFrom(e) })
		if ambiguous || !slices.ContainsFunc(entries, func(w entry) bool { return w.pos == e.pos && w.shape == e.shape }) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (t *trainer) setFormTable(forms []*formGroup) {
	t.formTable = nil
	for _, f := range forms {
		t.formTable = append(t.formTable, f.entries...)
	}
	sortByKey(t.formTable)
}

func sortByKey(entries []entry) {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
}

// headwordsOf returns the headword of a sample's lemma, or of its first morpheme, and
// without a pos those of its other morphemes or of a compound's parts.
func (t *trainer) headwordsOf(s *sample) []headword {
	lower := t.lowered(s.lemma)
	parts := strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(morphemeMark+compoundMarks, r) })
	if strings.Index(lower, morphemeMark) > 0 && len(parts) > 0 {
		lower, parts = parts[0], parts[1:]
	}
	headwords := []headword{headwordOf(lower, s.casing, s.pos)}
	for _, part := range parts {
		if part != lower {
			headwords = append(headwords, headwordOf(part, lowerCase, noPOS))
		}
	}
	return headwords
}

// mostHeadwords is the number past which only gold lemmas become headwords.
const mostHeadwords = 22_000

// gatherHeadwords takes the base model's, the lemmas of the gold forms, and those of
// the commonest silver forms.
func (t *trainer) gatherHeadwords() {
	const neverHeldOut = 2 // holdOut hides only a headword that a single form supports
	t.support = map[headword]int{}
	for row := range slices.Chunk(t.base.headwords.rows, headwordSize) {
		t.support[readHeadword(row)] = neverHeldOut
	}
	forms := slices.Clone(t.forms)
	slices.SortStableFunc(forms, func(a, b *formGroup) int { return cmp.Or(cmp.Compare(bit(b.gold), bit(a.gold)), b.count-a.count) })
	for _, f := range forms {
		t.supportHeadwords(f)
	}
	t.dropStrayPOS()
	for _, h := range t.listedHeadwords() {
		t.support[h] = neverHeldOut
	}
	t.gatherLetters()
	t.headwords = slices.Sorted(maps.Keys(t.support))
}

// dropStrayPOS drops a headword that only silver words support, if it has under a tenth of
// its lemma's occurrences. Such a pos is mostly the tagger's mistake.
func (t *trainer) dropStrayPOS() {
	counts, totals := map[headword]int{}, map[headword]int{}
	trusted := map[headword]bool{}
	for _, s := range t.samples {
		h := t.headwordsOf(s)[0]
		counts[h] += s.count
		trusted[h] = trusted[h] || s.isGold()
		if s.isGold() {
			totals[h&headwordKeyMask] += s.count
		}
	}
	for _, s := range t.silver {
		totals[t.headwordsOf(s)[0]&headwordKeyMask] += s.count
	}
	for row := range slices.Chunk(t.base.headwords.rows, headwordSize) {
		trusted[readHeadword(row)] = true
	}
	for h, n := range counts {
		if !trusted[h] && 10*n < totals[h&headwordKeyMask] {
			delete(t.support, h)
		}
	}
}

// dropImpliedHeadwords drops a headword without a pos if the same lemma is also a headword with
// one. Only training needs both, because it holds out the second.
func (t *trainer) dropImpliedHeadwords() {
	if len(t.listings) == 0 {
		return
	}
	var kept []headword
	for i, h := range t.headwords {
		// In sorted order, the same lemma with a pos comes next.
		isImplied := h.pos() == noPOS && i+1 < len(t.headwords) && t.headwords[i+1]&^posMask == h
		if !isImplied {
			kept = append(kept, h)
		}
	}
	t.headwords = kept
}

// supportHeadwords counts a form once for each headword that it gives.
func (t *trainer) supportHeadwords(f *formGroup) {
	var counted []headword
	for _, s := range f.samples {
		if !strings.ContainsFunc(s.lower, unicode.IsLetter) || isAddress(s.lower) {
			continue
		}
		for _, h := range t.headwordsOf(s) {
			if !slices.Contains(counted, h) && (s.isGold() || t.support[h] > 0 || len(t.support) < mostHeadwords) {
				counted = append(counted, h)
				t.support[h]++
			}
		}
	}
}

// gatherLetters takes a letter once it stands a few times in gold forms, since a
// treebank may quote a foreign word.
func (t *trainer) gatherLetters() {
	const formsPerSighting, mostSightings = 2000, 3
	fewest := min(1+len(t.forms)/formsPerSighting, mostSightings)
	letters := map[rune]int{}
	for _, f := range t.forms {
		if !f.gold {
			continue
		}
		for _, r := range f.samples[0].lower {
			letters[r]++
			if letters[r] == fewest {
				t.support[letterHeadword(r)]++
			}
		}
	}
}
