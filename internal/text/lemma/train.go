package lemma

import (
	"context"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// A trainer is the state of one Train.
type trainer struct {
	contents
	base     *Model // an empty one unless it is fine-tuned
	spelling spelling.Rules
	folds    spelling.Folds // those of them that suit lemmas
	list     list
	samples  []*sample // the gold ones first
	silver   []*sample // all that a model labelled, believed or not

	prefixNumbers, suffixNumbers map[change]int
	forms                        []*formGroup
	baseListings                 []entry
	support                      map[headword]int // the number of forms that each is known from
}

func (t *trainer) isFineTuning() bool { return t.base.parts != nil }

// Train makes a model; the same counts always give the same bytes. What base, if
// not nil, knows is kept wherever the gold words do not contradict it. If no word
// had a lemma the result is base, except in a language whose lemmas are its forms.
func Train(ctx context.Context, counts *Counts, base *Model, rules spelling.Rules) (*Model, error) {
	if base == nil && counts.lemmasAreForms() {
		// A model that knows no letter leaves every word as it is.
		empty := contents{prefixes: []rule{{}}, suffixes: []rule{{}}, weights: []byte{0}}
		return empty.model()
	}
	if len(counts.gold)+len(counts.silver)+len(counts.listed) == 0 {
		return base, ctx.Err()
	}
	t := &trainer{base: base, spelling: rules, folds: rules.Folds.ForLemmas()}
	if err := t.learn(ctx, counts); err != nil {
		return nil, err
	}
	if err := t.prune(ctx, sizeBudget); err != nil {
		return nil, err
	}
	return t.model()
}

// learn sets the contents to all that the counts teach, however large.
func (t *trainer) learn(ctx context.Context, counts *Counts) error {
	gold, silver := t.readSamples(counts)
	t.silver = silver
	t.readList(counts.listed, slices.Concat(gold, silver))
	t.joinsParticles = counts.particleVotes > 0 || counts.particleVotes == 0 && t.base.joinsParticles
	if !t.isFineTuning() {
		t.repairGold(gold, t.findCitations(gold, silver))
	}
	cited := t.findCitations(gold, silver) // anew, since the repairs change which tags mark a citation form
	t.convertLemmas(gold)
	believed, disputed := t.checkSilver(gold, silver, cited)
	t.samples = slices.Concat(gold, believed)
	if len(disputed) > 0 {
		// A first model decides between the list and the silver lemmas that it contradicts.
		if err := t.fit(ctx, firstExamples); err != nil {
			return err
		}
		relabelled, err := t.relabel(disputed, cited)
		if err != nil {
			return err
		}
		t.samples = slices.Concat(gold, believed, relabelled)
	}
	return t.fit(ctx, mostExamples)
}

// readSamples describes the counted words. If nothing better is known of lemmas, the
// silver words stand in for gold ones.
func (t *trainer) readSamples(counts *Counts) (gold, silver []*sample) {
	if len(counts.gold) == 0 && t.base == nil {
		gold = samples(counts.silver, fromTreebank)
	} else {
		gold, silver = samples(counts.gold, fromTreebank), samples(counts.silver, fromModel)
	}
	if t.base == nil {
		t.base = &Model{alphabet: alphabetOf(gold)}
	}
	t.alphabet = t.base.alphabet
	all := slices.Concat(gold, silver)
	t.foldSamples(all)
	for _, s := range all {
		t.describe(s)
	}
	return gold, silver
}

// fit makes rules, tables and weights of the samples and the list.
func (t *trainer) fit(ctx context.Context, examples int) error {
	t.learnRules()
	t.gatherForms()
	t.setFormTable(t.forms)
	t.gatherListings()
	t.gatherHeadwords()
	return t.learnWeights(ctx, examples)
}

// foldSamples spells the samples as a Lemmatiser reads forms. Lemmas keep their marks
// where that is the treebank's convention, as with the vowels of Arabic.
func (t *trainer) foldSamples(all []*sample) {
	marked := 0
	for _, s := range all {
		marked += int(bit(t.folds.Apply(s.lemma) != s.lemma))
	}
	keepsMarks := 4*marked > len(all) // over a quarter of the lemmas have them
	for _, s := range all {
		s.form = t.folds.Apply(s.form)
		if !keepsMarks {
			s.lemma = t.folds.Apply(s.lemma)
		}
	}
}
