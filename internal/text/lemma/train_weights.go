package lemma

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

const (
	fewestWeights, mostWeights = 1 << 10, 1 << 17
	weightsPerSample           = 20
	// mostExamples bounds the samples that the weights learn from, and so time and memory.
	mostExamples  = 45_000
	firstExamples = 12_000 // for the model that only checks silver lemmas
	// The shares of samples that are also shown with another word's tags, and with tags missing.
	wrongTagShare, missingTagShare = 0.12, 0.12
)

// learnWeights trains on each regular sample as if its form were new to the model.
func (t *trainer) learnWeights(ctx context.Context, most int) error {
	regular := slices.DeleteFunc(slices.Clone(t.samples), func(s *sample) bool { return !s.isRegular() })
	settings := linear.Settings{Size: max(fewestWeights, len(t.base.weights)), Epochs: 6, Rate: 0.09, Damping: 0.1}
	for settings.Size < min(mostWeights, weightsPerSample*len(regular)) {
		settings.Size *= 2
	}
	settings.Start = make(linear.Weights, settings.Size)
	if t.base.weights != nil {
		// A feature's slot in a table twice as long is its old one, or that in the second half.
		settings.Start = bytes.Repeat(t.base.weights, settings.Size/len(t.base.weights))
		settings.Damping = 2 // short first steps keep what the base model knows
	}
	t.weights = settings.Start
	m, err := t.model()
	if err != nil {
		return err
	}
	maker := t.newExampleMaker(m, regular)
	for _, s := range maker.choose(regular, most) {
		if err := ctx.Err(); err != nil {
			return err
		}
		maker.addSample(s)
	}
	t.weights, err = maker.l.examples.Learn(ctx, settings, 1)
	return err
}

// An exampleMaker puts samples to a Lemmatiser, which records the choices that it meets.
type exampleMaker struct {
	*trainer
	l        *Lemmatiser
	random   *rand.Rand
	byEnding map[string][]*sample // a tagger's mistakes are the tags of words that end alike
}

const endingLength = 2

func (t *trainer) newExampleMaker(m *Model, samples []*sample) *exampleMaker {
	maker := &exampleMaker{trainer: t, l: m.NewLemmatiser(t.spelling), random: rand.New(rand.NewPCG(1, 1)), byEnding: map[string][]*sample{}}
	maker.l.examples = new(linear.Examples)
	for _, s := range samples {
		ending := tail(s.lower, endingLength)
		maker.byEnding[ending] = append(maker.byEnding[ending], s)
	}
	return maker
}

// choose returns about so many samples. The gold ones come first, but leave some room
// for silver ones. Those are taken for each set of tags in turn, so that tags which the
// treebank lacks are well seen.
func (m *exampleMaker) choose(samples []*sample, most int) []*sample {
	m.random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	var gold, silver []*sample
	turns, seen := map[*sample]int{}, map[[2]string]int{}
	for _, s := range samples {
		if s.isGold() {
			gold = append(gold, s)
			continue
		}
		tags := [2]string{s.upos, s.feats}
		seen[tags]++
		turns[s] = seen[tags]
		silver = append(silver, s)
	}
	slices.SortStableFunc(silver, func(a, b *sample) int { return turns[a] - turns[b] })
	room := max(most-len(gold), most/3)
	return append(gold[:min(len(gold), most)], silver[:min(len(silver), room)]...)
}

// addSample adds a sample's choices with its own tags, and now and then with wrong or missing ones.
func (m *exampleMaker) addSample(s *sample) {
	w := s.word()
	withOwnTags := func() {
		m.l.setQuery(s.form, w, s.first)
		m.addChoices(s, func(e entry) bool { return e.pos == s.pos })
	}
	// The rules must do without the list, and only gold lemmas can show where it is wrong.
	m.l.ignoresListings = true
	withOwnTags()
	if m.list.byLower[s.lower] != nil && s.isGold() {
		m.l.ignoresListings = false
		withOwnTags()
		m.l.ignoresListings = m.random.IntN(2) == 0
	}
	dice := m.random.Float64()
	switch {
	case dice < wrongTagShare:
		alike := m.byEnding[tail(s.lower, endingLength)]
		other := alike[m.random.IntN(len(alike))]
		m.l.setQuery(s.form, other.word(), s.first)
		formIsKnown := other.pos != s.pos && m.random.IntN(2) == 0
		m.addChoices(s, func(e entry) bool { return !formIsKnown || e.pos == other.pos })
	case dice < wrongTagShare+missingTagShare:
		w.XPOS, w.Feats = "", ""
		if m.random.IntN(2) == 0 {
			w.UPOS = ""
		}
		m.l.setQuery(s.form, w, s.first)
		m.addChoices(s, func(entry) bool { return true })
	}
}

// addChoices adds the query's choices of an edit, a joint and a casing, with some of
// the form's entries hidden.
func (m *exampleMaker) addChoices(s *sample, hidden func(entry) bool) {
	l := m.l
	l.entries = slices.DeleteFunc(l.entries, hidden)
	l.findListings()
	if len(l.entries)+len(l.listed) == 0 && !l.isWord() {
		return
	}
	m.holdOut(s)
	lemma := m.lowered(s.lemma)
	undivided := m.addEditChoice(s, lemma)
	if !s.isGold() {
		return // the list does not bear out its joint or its capitals
	}
	if l.compoundMark != "" {
		l.scoreJoints(undivided)
		l.examples.ChooseAny(func(i int) bool { return string(l.markJoint([]byte(undivided), l.joints[i])) == lemma })
	}
	l.scoreCasings(s.edit)
	l.examples.ChooseAny(func(i int) bool { return m.givesLemma(s, casing(i)) })
}

// holdOut hides what the model knows from this sample alone (leave-one-out). Otherwise
// every right lemma would be a headword, and the weights would trust nothing else.
func (m *exampleMaker) holdOut(s *sample) {
	l := m.l
	l.heldOutHeadwords, l.heldOutSuffix = nil, s.suffix
	if !slices.ContainsFunc(l.entries, func(e entry) bool { return e.pos == s.pos }) {
		l.heldOutHeadwords = slices.DeleteFunc(m.headwordsOf(s), func(h headword) bool { return m.support[h] > 1 })
	}
}

// addEditChoice returns what the first right edit gives, which may still lack the
// mark of a compound, or "" if none is right.
func (m *exampleMaker) addEditChoice(s *sample, lemma string) (undivided string) {
	l := m.l
	l.gatherEdits()
	l.scoreEdits()
	leadsTo := func(candidate, lemma string) bool { return candidate == lemma }
	if l.morphemic && !slices.Contains(l.edits, s.edit) {
		leadsTo = stemDividesInto
	} else if l.compoundMark != "" {
		leadsTo = l.dividesInto
	}
	l.examples.ChooseAny(func(i int) bool {
		l.candidate = l.scriptOf(l.edits[i]).appendApplied(l.candidate[:0], l.lower)
		right := leadsTo(nocopy.String(l.candidate), lemma)
		if right && undivided == "" {
			undivided = string(l.candidate)
		}
		return right
	})
	return undivided
}
