package udrules

import "github.com/conllu-parse/conllu-parse/conllu"

// A treebank obeys a rule if it breaks it in no more than these shares of the
// words that it is about, and of all sentences.
const (
	toleratedOfWords     = 0.02
	toleratedOfSentences = 0.005
)

// A Survey finds the rules that a treebank obeys. The zero value is ready.
type Survey struct {
	tree
	sentences       int
	chances, broken [rules]int
}

// Add looks at a gold sentence, which must be a tree.
func (s *Survey) Add(words []conllu.Word) {
	s.active = 1<<rules - 1
	s.reset(words)
	for i, w := range words {
		s.place(int32(i+1), relationOf(w.Deprel), tagOf(w.UPOS))
	}
	s.linkAll()
	s.number()
	s.sentences++
	crossing := s.mayCross()
	for i := int32(1); int(i) <= len(words); i++ {
		w, faults, traits := &s.nodes[i], s.faults(i), TraitsOf(words[i-1].Feats)
		// Here an empty FEATS is not an unknown one.
		if w.counts[fixedPart] > 0 && traits&noExtPos != 0 {
			faults |= 1 << fixedExtPos
		}
		if w.counts[goeswithPart] > 0 && traits&typo == 0 {
			faults |= 1 << goeswithTypo
		}
		if w.foreign && traits&onlyForeign == 0 {
			faults |= 1 << foreignTags
		}
		if crossing && w.kind == punct && s.crosses(i, w.head) {
			faults |= 1 << punctCrossing
		}
		for r := range rules {
			if definitions[r].about.has(w.kind) || r == foreignTags && w.foreign ||
				r == passiveAuxSubject && w.role == passiveAux || r == passiveSubjectAux && w.role == passiveSubject {
				s.chances[r]++
			}
			if faults.has(r) {
				s.broken[r]++
			}
		}
	}
}

// Rules returns those that the sentences had a chance to break, and nearly never did.
func (s *Survey) Rules() Rules {
	var obeyed Rules
	for r := range rules {
		if broken := float64(s.broken[r]); s.chances[r] > 0 && broken <= toleratedOfWords*float64(s.chances[r]) && broken <= toleratedOfSentences*float64(s.sentences) {
			obeyed = append(obeyed, definitions[r].name)
		}
	}
	return obeyed
}
