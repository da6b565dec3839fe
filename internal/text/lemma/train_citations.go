package lemma

import "strings"

// citations knows which words of the training text stand in their citation form, the one
// that a dictionary has. Such a word shows that its lemma exists, whoever labelled it.
type citations struct {
	// votes has, for a set of tags, the gold forms that are their own lemma less those that are not.
	votes  map[tagSet]int
	counts map[lexeme]int // the silver words in their citation form
}

type tagSet struct{ upos, xpos, feats string }

func (s *sample) tagSet() tagSet { return tagSet{s.upos, s.xpos, s.feats} }

func (s *sample) isOwnLemma() bool { return s.script == script{} }

func (s *sample) isContentWord() bool { return s.upos == "NOUN" || s.upos == "VERB" || s.upos == "ADJ" }

func (t *trainer) lexemeOf(s *sample) lexeme { return lexeme{t.lowered(s.lemma), s.pos} }

func (t *trainer) countLexemes(samples []*sample) map[lexeme]int {
	counts := map[lexeme]int{}
	for _, s := range samples {
		counts[t.lexemeOf(s)] += s.count
	}
	return counts
}

func (t *trainer) findCitations(gold, silver []*sample) citations {
	c := citations{votes: map[tagSet]int{}, counts: map[lexeme]int{}}
	for _, s := range gold {
		if s.isOwnLemma() {
			c.votes[s.tagSet()]++
		} else {
			c.votes[s.tagSet()]--
		}
	}
	for _, s := range silver {
		if s.isOwnLemma() && c.hasCitationTags(s) {
			c.counts[t.lexemeOf(s)] += s.count
		}
	}
	return c
}

func (c citations) hasCitationTags(s *sample) bool { return c.votes[s.tagSet()] > 0 }

// isDoubtfulCopy reports a word that is given as its own lemma, though its tags say that it is inflected.
func (c citations) isDoubtfulCopy(s *sample) bool { return s.isOwnLemma() && !c.hasCitationTags(s) }

// repairGold corrects the treebank's slips, which are common where its lemmas were made by
// a program. A slip is a rare lemma that the list does not know, where other words show that
// the listed lemma has the same pos.
func (t *trainer) repairGold(gold []*sample, cited citations) {
	const mostRepeats = 3
	counts := t.countLexemes(gold)
	for _, s := range gold {
		f, given := t.list.byLower[s.lower], t.lexemeOf(s)
		if f == nil || counts[given] > mostRepeats || t.list.lemmas[given.lemma] || strings.ContainsAny(s.lemma, compoundMarks) {
			continue
		}
		rows := f.rowsFor(s)
		if len(rows) != 1 {
			continue
		}
		listed := lexeme{t.lowered(rows[0].lemma), s.pos}
		treebankObjects := counts[given] == 1 && counts[listed] > 0
		textObjects := cited.counts[given] == 0 && cited.counts[listed] > counts[given]
		if treebankObjects || textObjects {
			s.lemma = rows[0].lemma
			t.describe(s)
		}
	}
}
