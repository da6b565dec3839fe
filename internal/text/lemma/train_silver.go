package lemma

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// checkSilver sorts the model-labelled samples. A model that labels a form new to it
// often invents a stem, as in "shoute" for "shouted", so a lemma is believed only if
// the list has it or the text attests it. It is disputed if the list has another lemma
// for the form. The rest are dropped.
func (t *trainer) checkSilver(gold, silver []*sample) (believed, disputed []*sample) {
	type reading struct {
		lower string
		pos   pos
	}
	inGold := map[reading]bool{}
	for _, s := range gold {
		inGold[reading{s.lower, s.pos}] = true
	}
	// A list does not divide compounds, so it cannot bear out a lemma where the treebank does.
	divides := dividesCompounds(gold)
	isAttested := t.newAttestationTest(gold, silver)
	for _, s := range silver {
		f := t.list.byLower[s.lower]
		switch {
		case inGold[reading{s.lower, s.pos}]: // the treebank's lemma stands
		case f != nil && (divides || !f.agrees(s)):
			disputed = append(disputed, s)
		case f != nil:
			s.source = fromCheckedModel
			believed = append(believed, s)
		case isAttested(s) || t.list.lemmas[t.lowered(s.lemma)]:
			believed = append(believed, s)
		}
	}
	return believed, disputed
}

// dividesCompounds reports a treebank that marks a compound's joint in over 2% of its word types.
func dividesCompounds(gold []*sample) bool {
	divided := 0
	for _, s := range gold {
		divided += int(bit(strings.ContainsAny(s.lemma, compoundMarks) && !strings.ContainsAny(s.form, compoundMarks)))
	}
	return divided > len(gold)/50
}

// newAttestationTest returns a test of whether a silver sample recurs, and has a lemma that is
// attested with its pos: as a gold lemma, or as a word of the text in its citation form.
func (t *trainer) newAttestationTest(gold, silver []*sample) func(*sample) bool {
	const fewest = 2
	type tags struct{ upos, xpos, feats string }
	lexemeOf := func(s *sample) lexeme { return lexeme{t.lowered(s.lemma), s.pos} }
	uninflected := func(s *sample) bool { return s.script == script{} }

	attested := map[lexeme]bool{}
	// Tags are those of a citation form if most gold forms that have them are their own lemma.
	votes := map[tags]int{}
	for _, s := range gold {
		attested[lexemeOf(s)] = true
		if uninflected(s) {
			votes[tags{s.upos, s.xpos, s.feats}]++
		} else {
			votes[tags{s.upos, s.xpos, s.feats}]--
		}
	}
	isCitation := func(s *sample) bool { return votes[tags{s.upos, s.xpos, s.feats}] > 0 }
	for _, s := range silver {
		if uninflected(s) && isCitation(s) {
			attested[lexemeOf(s)] = true
		}
	}
	return func(s *sample) bool {
		if uninflected(s) {
			return s.count >= fewest && isCitation(s)
		}
		return s.count >= fewest && attested[lexemeOf(s)]
	}
}

// silverPrior is added to the score of a labelling model's lemma, if that is a headword
// of its pos. The model saw the sentence, and the list did not.
const silverPrior = 3 * linear.Unit / 2

// relabel gives each disputed sample the lemma that the contents so far choose for its
// form and tags. It leaves out those whose lemma would still be no known word.
func (t *trainer) relabel(disputed []*sample) ([]*sample, error) {
	m, err := t.model()
	if err != nil {
		return nil, err
	}
	l := m.NewLemmatiser(t.spelling)
	var relabelled []*sample
	for _, s := range disputed {
		l.setQuery(s.form, s.word(), s.first)
		if _, found := l.lookUp(); found && t.isFineTuning() {
			continue
		}
		if e, ok := t.settleDispute(l, t.lowered(s.lemma)); ok {
			s.lemma, s.source = strings.Clone(l.completeEdit(e)), fromCheckedModel
			t.describe(s)
			relabelled = append(relabelled, s)
		}
	}
	return relabelled, nil
}

// settleDispute chooses the edit for l's query, and reports whether it gives a known word.
func (t *trainer) settleDispute(l *Lemmatiser, silverLemma string) (edit, bool) {
	l.findListings()
	listed, isPlain := l.plainlyListed()
	// The tags can speak against a regular ending, but say nothing of an irregular one.
	if isPlain && l.suffixes[listed.suffix].forms < commonRule {
		return listed, true
	}
	l.gatherEdits()
	l.scoreEdits()
	lemmaOf := func(i int) string { return string(l.scriptOf(l.edits[i]).appendApplied(nil, l.lower)) }
	for i, known := range l.attestations {
		if known == withQueryPOS && lemmaOf(i) == silverLemma {
			l.scores[i] += silverPrior
		}
	}
	best := l.best()
	if isPlain && l.attestations[best] != withQueryPOS {
		return listed, true
	}
	return l.edits[best], l.attestations[best] == withQueryPOS || t.list.lemmas[lemmaOf(best)]
}
