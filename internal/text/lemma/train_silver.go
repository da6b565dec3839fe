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
// The list may agree only because it has another word in mind: Spanish "pago" is a noun,
// and a form of "pagar". So a content word is disputed too if it is a copy of an inflected
// form, and so is a verb whose lemma is attested only with another pos.
func (t *trainer) checkSilver(gold, silver []*sample, cited citations) (believed, disputed []*sample) {
	inGold := groupByReading(gold)
	// A list does not divide compounds, so it cannot bear out a lemma where the treebank does.
	divides := dividesCompounds(gold)
	attested := t.attestedPOS(gold, cited)
	for _, s := range silver {
		const fewest = 2
		f, lemma := t.list.byLower[s.lower], t.lowered(s.lemma)
		isAttested := attested[lemma].has(s.pos) && !cited.isDoubtfulCopy(s)
		hasOnlyOtherPOS := attested[lemma] != 0 && !attested[lemma].has(s.pos)
		isSuspect := s.isContentWord() && cited.isDoubtfulCopy(s) || s.pos == mainVerb && hasOnlyOtherPOS
		isConfirmed := f != nil && !divides && f.agrees(s) && !isSuspect
		seen := inGold[reading{s.lower, s.pos}]
		switch {
		case len(seen) > 0:
			if isConfirmed && isAttested && s.isContentWord() && !t.isFineTuning() && leavesRoom(seen, s) {
				s.source = fromSecondWord
				believed = append(believed, s)
			}
		case isConfirmed:
			s.source = fromCheckedModel
			believed = append(believed, s)
		case f != nil:
			disputed = append(disputed, s)
		case isAttested && s.count >= fewest || t.list.lemmas[lemma]:
			believed = append(believed, s)
		}
	}
	return believed, disputed
}

// A reading is a form in lower case with a pos.
type reading struct {
	lower string
	pos   pos
}

func groupByReading(samples []*sample) map[reading][]*sample {
	groups := map[reading][]*sample{}
	for _, s := range samples {
		key := reading{s.lower, s.pos}
		groups[key] = append(groups[key], s)
	}
	return groups
}

// leavesRoom reports whether the gold samples of a reading allow a silver sample to be a second
// word. They do if they are very few, and have other tags and another lemma: a treebank may have
// only the rarer of two words that are written alike, or only a slip.
func leavesRoom(gold []*sample, s *sample) bool {
	const mostSightings = 2
	sightings := 0
	for _, g := range gold {
		if g.tags == s.tags || g.shortest == s.shortest {
			return false
		}
		sightings += g.count
	}
	return sightings <= mostSightings
}

// dividesCompounds reports a treebank that marks a compound's joint in over 2% of its word types.
func dividesCompounds(gold []*sample) bool {
	divided := 0
	for _, s := range gold {
		divided += int(bit(strings.ContainsAny(s.lemma, compoundMarks) && !strings.ContainsAny(s.form, compoundMarks)))
	}
	return divided > len(gold)/50
}

// attestedPOS returns the pos that each lemma has in the treebank, or as a word of the
// text in its citation form.
func (t *trainer) attestedPOS(gold []*sample, cited citations) map[string]posSet {
	attested := map[string]posSet{}
	for _, counts := range []map[lexeme]int{t.countLexemes(gold), cited.counts} {
		for l := range counts {
			attested[l.lemma] |= 1 << l.pos
		}
	}
	return attested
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
	if isInflected && slices.Contains(l.attestations, withQueryPOS) {
		l.discountOtherWords()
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

// discountOtherWords lowers the scores of the edits that the list may have for another word
// than the query: the copy and, for a verb, those whose lemma has only another pos.
func (l *Lemmatiser) discountOtherWords() {
	for i, e := range l.edits {
		known := l.attestations[i]
		if l.pos == mainVerb && known == withOtherPOS || known != withQueryPOS && e == (edit{}) {
			l.scores[i] -= listedPrior
		}
	}
}
