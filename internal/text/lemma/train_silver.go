package lemma

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// checkSilver sorts the model-labelled samples. A model that labels a form new to it
// often invents a stem, as in "shoute" for "shouted", so a lemma is believed only if
// the list has it or the text attests it. It is disputed if the list has another lemma
// for the form. The rest are dropped.
//
// Such a model also copies a form that it cannot lemmatise, and the list may agree only
// because it has another word in mind: Spanish "pago" is a noun, and a form of "pagar".
// So a content word's copy is disputed too, unless its tags are those of a citation form.
func (t *trainer) checkSilver(gold, silver []*sample, cited citations) (believed, disputed []*sample) {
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
	isAttested := t.newAttestationTest(gold, cited)
	for _, s := range silver {
		f := t.list.byLower[s.lower]
		switch {
		case inGold[reading{s.lower, s.pos}]: // the treebank's lemma stands
		case f != nil && (divides || !f.agrees(s) || cited.isDoubtfulCopy(s) && s.isContentWord()):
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
func (t *trainer) newAttestationTest(gold []*sample, cited citations) func(*sample) bool {
	const fewest = 2
	inGold := t.countLexemes(gold)
	return func(s *sample) bool {
		isAttested := inGold[t.lexemeOf(s)] > 0 || cited.counts[t.lexemeOf(s)] > 0
		return s.count >= fewest && isAttested && !cited.isDoubtfulCopy(s)
	}
}

// silverPrior is added to the score of a labelling model's lemma, if that is a headword
// of its pos. The model saw the sentence, and the list did not.
const silverPrior = 3 * linear.Unit / 2

// relabel gives each disputed sample the lemma that the contents so far choose for its
// form and tags. It leaves out those whose lemma would still be no known word.
func (t *trainer) relabel(disputed []*sample, cited citations) ([]*sample, error) {
	m, err := t.model()
	if err != nil {
		return nil, err
	}
	l := m.NewLemmatiser(t.spelling)
	counts := t.countLexemes(t.samples)
	var relabelled []*sample
	for _, s := range disputed {
		l.setQuery(s.form, s.word(), s.first)
		if _, found := l.lookUp(); found && t.isFineTuning() {
			continue
		}
		if e, ok := t.settleDispute(l, t.lowered(s.lemma), counts, !cited.hasCitationTags(s)); ok {
			s.lemma, s.source = strings.Clone(l.completeEdit(e)), fromCheckedModel
			t.describe(s)
			relabelled = append(relabelled, s)
		}
	}
	return relabelled, nil
}

// overrulingRatio is how many times commoner than a listed lemma another must be to replace
// it, unless the labelling model chose that other one too.
const overrulingRatio = 2

// settleDispute chooses the edit for l's query, and reports whether it gives a known word.
// counts has the occurrences of the undisputed lemmas.
func (t *trainer) settleDispute(l *Lemmatiser, silverLemma string, counts map[lexeme]int, isInflected bool) (edit, bool) {
	l.findListings()
	listed, isPlain := l.plainlyListed()
	// The tags can speak against a regular ending, but say nothing of an irregular one.
	if isPlain && l.suffixes[listed.suffix].forms < commonRule {
		return listed, true
	}
	l.gatherEdits()
	l.scoreEdits()
	lemmaOf := func(e edit) string { return string(l.scriptOf(e).appendApplied(nil, l.lower)) }
	for i, known := range l.attestations {
		if known == withQueryPOS && lemmaOf(l.edits[i]) == silverLemma {
			l.scores[i] += silverPrior
		}
	}
	const unchanged = 0 // gatherEdits puts that edit first
	if isInflected && l.attestations[unchanged] != withQueryPOS && slices.Contains(l.attestations, withQueryPOS) {
		l.scores[unchanged] -= listedPrior
	}
	best := l.best()
	lemma := lemmaOf(l.edits[best])
	isMuchCommoner := counts[lexeme{lemma, l.pos}] > overrulingRatio*counts[lexeme{lemmaOf(listed), l.pos}]
	mayOverrule := l.attestations[best] == withQueryPOS && (lemma == silverLemma || isMuchCommoner)
	if isPlain && !mayOverrule {
		return listed, true
	}
	return l.edits[best], l.attestations[best] == withQueryPOS || t.list.lemmas[lemma]
}
