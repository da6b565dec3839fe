package lemma

import "slices"

// inherit returns the entries in a table of the base model, with the rules' new numbers.
func (t *trainer) inherit(from *table) []entry {
	var entries []entry
	for row := range slices.Chunk(from.rows, entrySize) {
		e := readEntry(row)
		if renumbered, ok := t.editOf(t.base.scriptOf(e.edit)); ok {
			e.edit = renumbered
			entries = append(entries, e)
		}
	}
	return entries
}

// uncorrected returns the base model's entries, less those that a gold word or a row
// of the list with a pos corrects.
func (t *trainer) uncorrected(inherited []entry) []entry {
	type reading struct {
		key uint32
		pos pos
	}
	base, given := map[reading][]entry{}, map[reading][]*sample{}
	for _, e := range inherited {
		base[reading{e.key, e.pos}] = append(base[reading{e.key, e.pos}], e)
	}
	for _, s := range t.samples {
		if s.isGold() {
			given[reading{s.key, s.pos}] = append(given[reading{s.key, s.pos}], s)
		}
	}
	for _, f := range t.list.forms {
		for _, row := range f.rows {
			if r := (reading{fingerprint(row.lower), row.pos}); row.pos != noPOS {
				given[r] = append(given[r], row)
			}
		}
	}
	return slices.DeleteFunc(inherited, func(e entry) bool {
		r := reading{e.key, e.pos}
		return t.isCorrected(e, slices.ContainsFunc(base[r], e.differsFrom), given[r])
	})
}

// isCorrected reports whether samples of an entry's form and pos overrule it. One that
// gives another lemma does, unless its tags show it to be another word, as "saw" with
// VB is beside "saw" with VBD. FEATS can show that only if the base model has two lemmas
// for the form: otherwise the entry stands for all of the form's FEATS.
func (t *trainer) isCorrected(e entry, ambiguous bool, given []*sample) bool {
	entryScript := script{t.prefixes[e.prefix].change, t.suffixes[e.suffix].change}
	return slices.ContainsFunc(given, func(s *sample) bool {
		agrees := s.script == entryScript && t.givesLemma(s, e.casing)
		otherXPOS := s.xpos != "" && s.tags.xpos() != e.tags.xpos()
		otherFeats := s.feats != "" && s.tags.feats() != e.tags.feats()
		return !agrees && !otherXPOS && (!otherFeats || !ambiguous)
	})
}
