package lemma

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode"
)

const (
	// budget is the size in bytes past which the lexicon sheds what the rules can
	// do without it. A gold form that they get wrong is always kept.
	budget = 400_000
	// mostLemmas is the number of known lemmas past which model-labelled ones are left out.
	mostLemmas = 22_000
)

type trainer struct {
	contents
	base                         *Model
	samples                      []*sample
	prefixNumbers, suffixNumbers map[change]int
	forms                        []*form
	support                      map[record]int // the forms that each lemma is known from
}

// A form is all the readings of one spelling in lower case.
type form struct {
	samples []*sample
	entries []entry
	count   int
	gold    bool
	based   bool // the base model has it
}

// Train makes a model; the same counts always give the same bytes. What base, if
// not nil, knows is kept wherever the gold words do not contradict it. If no word
// had a lemma the result is base.
func Train(ctx context.Context, counts *Counts, base *Model) (*Model, error) {
	t := trainer{base: base, samples: append(samples(counts.gold, 1, true), counts.believed()...)}
	if len(counts.gold) == 0 && base == nil {
		t.samples = samples(counts.labelled, 1, true)
	}
	if len(t.samples) == 0 {
		return base, ctx.Err()
	}
	if base == nil {
		t.base = &Model{alphabet: alphabetOf(t.samples)}
	}
	t.alphabet, t.weights = t.base.alphabet, []byte{0}
	t.learnRules()
	t.gatherForms()
	t.gatherLemmas()
	t.setLexicon(t.forms)
	m, err := t.model()
	if err != nil {
		return nil, err
	}
	if t.weights, err = t.learnWeights(ctx, m); err != nil {
		return nil, err
	}
	t.lexicon = nil
	if m, err = t.model(); err != nil {
		return nil, err
	}
	t.setLexicon(t.worthKeeping(m))
	return t.model()
}

// gatherForms gives each class of each form to the gold words, or else to the
// base model, or else to the model-labelled words.
func (t *trainer) gatherForms() {
	forms := map[uint32]*form{}
	formOf := func(key uint32) *form {
		if forms[key] == nil {
			forms[key] = &form{}
		}
		return forms[key]
	}
	taken := map[uint32]uint32{}
	take := func(gold bool) {
		for _, s := range t.samples {
			if s.gold == gold && taken[s.key]>>s.class&1 == 0 {
				f := formOf(s.key)
				f.samples, f.count, f.gold = append(f.samples, s), f.count+s.count, f.gold || gold
			}
		}
	}
	take(true)
	for _, s := range t.samples {
		taken[s.key] |= uint32(one(s.gold)) << s.class
	}
	var inherited []entry
	for row := range slices.Chunk(t.base.lexicon.rows, entrySize) {
		e := readEntry(row)
		prefix, suffix := t.base.prefixes[e.prefix], t.base.suffixes[e.suffix]
		var ok bool
		if e.edit, ok = t.editOf([2]change{{prefix.strip, prefix.add}, {suffix.strip, suffix.add}}); ok {
			inherited = append(inherited, e)
		}
	}
	for _, e := range inherited {
		taken[e.key] |= 1 << e.class
	}
	take(false)
	for _, f := range forms {
		f.entries = entriesOf(f.samples)
	}
	for _, e := range inherited {
		f := formOf(e.key)
		// A reading with other tags than the gold words had is no contradiction.
		if !slices.ContainsFunc(f.samples, func(s *sample) bool { return s.class == e.class && s.detail == e.detail }) && !slices.Contains(f.entries, e) {
			f.entries = append(f.entries, e)
		}
		f.based = true
	}
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		t.forms = append(t.forms, forms[key])
	}
}

// entriesOf returns one form's readings, less those that a look-up would never need.
func entriesOf(samples []*sample) []entry {
	type reading struct {
		class class
		edit  edit
	}
	counts, totals := map[entry]int{}, map[reading]int{}
	var all []entry
	for _, s := range samples {
		if counts[s.entry] == 0 {
			all = append(all, s.entry)
		}
		counts[s.entry] += s.count
		if s.gold {
			totals[reading{s.class, s.edit}] += s.count
		}
	}
	total := func(e entry) int { return totals[reading{e.class, e.edit}] }
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Or(counts[b]-counts[a], total(b)-total(a)) })
	var winners []entry
	for _, e := range all {
		if !slices.ContainsFunc(winners, func(w entry) bool { return w.class == e.class && w.shape == e.shape && w.detail == e.detail }) {
			winners = append(winners, e)
		}
	}
	slices.SortStableFunc(winners, func(a, b entry) int { return total(b) - total(a) })
	var entries []entry
	for _, e := range winners {
		ambiguous := slices.ContainsFunc(winners, func(w entry) bool { return w.class == e.class && w.differsFrom(e) })
		if ambiguous || !slices.ContainsFunc(entries, func(w entry) bool { return w.class == e.class && w.shape == e.shape }) {
			entries = append(entries, e)
		}
	}
	return entries
}

// recordsOf describes a sample's lemma, or its first morpheme, and with no class its other parts.
func (t *trainer) recordsOf(s *sample) []record {
	lower := t.folded(s.lemma)
	parts := strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(morphemeMark+compoundMarks, r) })
	if strings.Index(lower, morphemeMark) > 0 && len(parts) > 0 {
		lower, parts = parts[0], parts[1:]
	}
	records := []record{recordOf(lower, s.casing, s.class)}
	for _, part := range parts {
		if part != lower {
			records = append(records, recordOf(part, inLower, 0))
		}
	}
	return records
}

func (t *trainer) gatherLemmas() {
	t.support = map[record]int{}
	for row := range slices.Chunk(t.base.known.rows, recordSize) {
		t.support[record(binary.LittleEndian.Uint32(row))] = 2
	}
	forms := slices.Clone(t.forms)
	slices.SortStableFunc(forms, func(a, b *form) int { return cmp.Or(cmp.Compare(one(b.gold), one(a.gold)), b.count-a.count) })
	for _, f := range forms {
		var counted []record
		for _, s := range f.samples {
			if !strings.ContainsFunc(s.lower, unicode.IsLetter) || isAddress(s.lower) {
				continue
			}
			for _, r := range t.recordsOf(s) {
				if !slices.Contains(counted, r) && (s.gold || t.support[r] > 0 || len(t.support) < mostLemmas) {
					counted = append(counted, r)
					t.support[r]++
				}
			}
		}
	}
	// A letter counts once it is in a few forms: a treebank may quote a foreign word.
	letters, fewest := map[rune]int{}, 1+min(len(t.forms)/2000, 2)
	for _, f := range t.forms {
		if f.gold {
			for _, r := range f.samples[0].lower {
				if letters[r]++; letters[r] == fewest {
					t.support[letterRecord(r)]++
				}
			}
		}
	}
	t.known = slices.Sorted(maps.Keys(t.support))
}

func (t *trainer) setLexicon(forms []*form) {
	t.lexicon = nil
	for _, f := range forms {
		t.lexicon = append(t.lexicon, f.entries...)
	}
	slices.SortStableFunc(t.lexicon, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
}

// worthKeeping picks the forms of the lexicon, given a model that has none. Those
// that the rules get right are still worth room: they are quick, and proof against wrong tags.
func (t *trainer) worthKeeping(bare *Model) []*form {
	const irregular = 10 // how many sightings of a regular form one of another is worth
	l := bare.NewLemmatiser()
	var kept, optional []*form
	room := budget - len(bare.data)
	for _, f := range t.forms {
		wrong := slices.ContainsFunc(f.samples, func(s *sample) bool { return s.respelled || l.find(s.word(), s.first) != s.lemma })
		if wrong && f.gold || f.based {
			kept, room = append(kept, f), room-entrySize*len(f.entries)
			continue
		}
		if wrong {
			f.count *= irregular
		}
		optional = append(optional, f)
	}
	slices.SortStableFunc(optional, func(a, b *form) int { return b.count - a.count })
	for _, f := range optional {
		if room -= entrySize * len(f.entries); room < 0 {
			break
		}
		kept = append(kept, f)
	}
	return kept
}
