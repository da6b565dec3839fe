package lemma

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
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
	isAttested := t.attester(gold, silver)
	for _, s := range silver {
		f := t.list.byLower[s.lower]
		switch {
		case inGold[reading{s.lower, s.pos}]:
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

func dividesCompounds(gold []*sample) bool {
	divided := 0
	for _, s := range gold {
		divided += int(bit(strings.ContainsAny(s.lemma, compoundMarks) && !strings.ContainsAny(s.form, compoundMarks)))
	}
	return divided > len(gold)/50
}

// attester returns a test of whether a silver sample recurs, and has a lemma that is
// attested with its pos: as a gold lemma, or as a word of the text in its citation form.
func (t *trainer) attester(gold, silver []*sample) func(*sample) bool {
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

// silverPrior is added to the score of a labelling model's lemma, if that is a real
// word. The model saw the sentence, and the list did not.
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
		l.ask(s.form, s.word(), s.first)
		if _, found := l.lookUp(); found && t.base.data != nil {
			continue
		}
		l.findListings()
		l.listEdits()
		l.scoreEdits()
		silverLemma := t.lowered(s.lemma)
		exists := make([]bool, len(l.edits))
		for i, e := range l.edits {
			l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
			lemma := nocopy.String(l.candidate)
			exists[i] = t.list.lemmas[lemma] || l.attestations[i] == withQueryPOS
			if exists[i] && lemma == silverLemma {
				l.scores[i] += silverPrior
			}
		}
		if best := l.best(); exists[best] {
			s.lemma, s.source = strings.Clone(l.completeEdit(l.edits[best])), fromCheckedModel
			t.describe(s)
			relabelled = append(relabelled, s)
		}
	}
	return relabelled, nil
}
