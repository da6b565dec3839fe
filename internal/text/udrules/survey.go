package udrules

import "github.com/conllu-parse/conllu-parse/conllu"

// Every treebank has slips. It obeys a rule if its violations are no more than these
// shares of the words that the rule is about, and of all its sentences.
const (
	toleratedOfWords     = 0.02
	toleratedOfSentences = 0.005
)

// A Survey finds the rules that a treebank obeys. The zero value is ready.
type Survey struct {
	tree
	sentences int
	// For each rule, the words that it is about and the words that violate it.
	relevant, violated [ruleCount]int
}

// Add looks at a gold sentence, which must be a tree.
func (s *Survey) Add(words []conllu.Word) {
	s.enforced = allRules
	s.reset(words)
	for i, w := range words {
		s.place(int32(i+1), labelOf(w.Deprel), tagOf(w.UPOS))
	}
	s.linkAll()
	s.numberDepthFirst()
	s.sentences++
	mayCross := s.mayCross()
	for i := int32(1); i <= s.lastWord(); i++ {
		w := &s.nodes[i]
		found := s.violations(i) | s.missingFeats(i)
		if mayCross && w.relation == punct && s.causesCrossing(i, w.head) {
			found.add(punctCrossing)
		}
		for r := range ruleCount {
			if r.isAbout(w.label) {
				s.relevant[r]++
			}
			if found.has(r) {
				s.violated[r]++
			}
		}
	}
}

// missingFeats returns the rules that word i violates by lacking a feature. A parser's
// input may have an empty FEATS because nobody tagged it, but a treebank's is really empty.
func (s *Survey) missingFeats(i int32) set[rule] {
	w, traits := &s.nodes[i], TraitsOf(s.words[i-1].Feats)
	var found set[rule]
	if w.roles[fixedPart] > 0 && traits&noExtPos != 0 {
		found.add(fixedExtPos)
	}
	if w.roles[goeswithPart] > 0 && traits&typo == 0 {
		found.add(goeswithTypo)
	}
	if w.isFlatForeign && traits&onlyForeign == 0 {
		found.add(foreignTags)
	}
	return found
}

// isAbout reports whether a word with this label gives a treebank a chance to violate the rule.
func (r rule) isAbout(l label) bool {
	switch r {
	case foreignTags:
		return l.isFlatForeign
	case passiveAuxSubject:
		return l.role == passiveAux
	case passiveSubjectAux:
		return l.role == passiveSubject
	}
	return definitions[r].about.has(l.relation)
}

// Rules returns those that the sentences had a chance to violate, and nearly never did.
func (s *Survey) Rules() Rules {
	var obeyed Rules
	for r := range ruleCount {
		tolerated := min(toleratedOfWords*float64(s.relevant[r]), toleratedOfSentences*float64(s.sentences))
		if s.relevant[r] > 0 && float64(s.violated[r]) <= tolerated {
			obeyed = append(obeyed, definitions[r].name)
		}
	}
	return obeyed
}
