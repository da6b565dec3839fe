package score

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// addGoldEntities counts an entity as right if the system has one of its type whose
// first and last words are aligned with its own.
func (r *Report) addGoldEntities(s *sentence) {
	for e := range conllu.Entities(s.Words) {
		first, last := s.words[e.First].match, s.words[e.End-1].match
		right := first != nil && last != nil && first.sentence == last.sentence &&
			first.entity == conllu.Entity{Type: e.Type, First: first.index, End: last.index + 1}
		r.addEntity(e.Type, Counts{Gold: 1, Correct: oneIf(right)})
	}
}

func (r *Report) addSystemEntities(s *sentence) {
	for e := range conllu.Entities(s.Words) {
		r.addEntity(e.Type, Counts{System: 1})
	}
}

func (r *Report) addEntity(entityType string, c Counts) {
	r.Measures[Entities].add(c)
	ofType := r.EntityTypes[entityType]
	ofType.add(c)
	r.EntityTypes[strings.Clone(entityType)] = ofType
}
