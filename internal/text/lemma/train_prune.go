package lemma

import "slices"

// budget is the size in bytes past which the lexicon sheds what the rules can
// do without it. A gold form that they get wrong is always kept.
const budget = 400_000

// prune cuts the lexicon down to the budget. Forms that the rules get right are still
// worth room: they are quick, and proof against wrong tags.
func (t *trainer) prune() error {
	const irregular = 10 // how many sightings of a regular form one of another is worth
	t.lexicon = nil
	bare, err := t.model()
	if err != nil {
		return err
	}
	l := bare.NewLemmatiser()
	var kept, optional []*form
	room := budget - len(bare.data)
	for _, f := range t.forms {
		wrong := slices.ContainsFunc(f.samples, func(s *sample) bool { return s.verbatim || l.lemmatise(s.word(), s.first) != s.lemma })
		if wrong && f.gold || f.inBase {
			kept = append(kept, f)
			room -= entrySize * len(f.entries)
			continue
		}
		if wrong {
			f.count *= irregular
		}
		optional = append(optional, f)
	}
	slices.SortStableFunc(optional, func(a, b *form) int { return b.count - a.count })
	for _, f := range optional {
		room -= entrySize * len(f.entries)
		if room < 0 {
			break
		}
		kept = append(kept, f)
	}
	t.setLexicon(kept)
	return nil
}
