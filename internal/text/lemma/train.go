package lemma

import "context"

// A trainer is the state of one Train.
type trainer struct {
	contents
	base                         *Model // an empty one unless it is fine-tuned
	samples                      []*sample
	prefixNumbers, suffixNumbers map[change]int
	forms                        []*form
	support                      map[headword]int // the number of forms that each is known from
}

// Train makes a model; the same counts always give the same bytes. What base, if
// not nil, knows is kept wherever the gold words do not contradict it. If no word
// had a lemma the result is base.
func Train(ctx context.Context, counts *Counts, base *Model) (*Model, error) {
	t := trainer{base: base, samples: append(samples(counts.gold, 1, true), counts.attestedSilver()...)}
	if len(counts.gold) == 0 && base == nil {
		t.samples = samples(counts.silver, 1, true)
	}
	if len(t.samples) == 0 {
		return base, ctx.Err()
	}
	if base == nil {
		t.base = &Model{alphabet: alphabetOf(t.samples)}
	}
	t.alphabet = t.base.alphabet
	t.learnRules()
	t.gatherForms()
	t.gatherHeadwords()
	t.setLexicon(t.forms)
	if err := t.learnWeights(ctx); err != nil {
		return nil, err
	}
	if err := t.prune(); err != nil {
		return nil, err
	}
	return t.model()
}
