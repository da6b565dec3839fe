package udrules

// A cell is one word's value in one of the columns that a repair can change.
type cell struct {
	word   int32
	column column
}

type column uint8

const (
	deprelColumn column = iota
	uposColumn
	headColumn
)

// mostCandidates is more than appendCandidates appends for any violation.
const mostCandidates = 6

// appendCandidates appends the cells that have a part in word i's first violation,
// and that may be changed.
func (c *Repairer) appendCandidates(cells []cell, i int32) []cell {
	add := func(word int32, columns ...column) {
		for _, col := range columns {
			if candidate := (cell{word, col}); c.mayChange(candidate) {
				cells = append(cells, candidate)
			}
		}
	}
	// addDependents adds the DEPREL of the first few of word i's dependents that have certain roles.
	addDependents := func(most int, roles ...role) {
		wanted := setOf(roles...)
		for d := c.links[i].firstDependent; d != 0 && most > 0 && c.budget > 0; d = c.links[d].next {
			if wanted.has(c.nodes[d].role) {
				add(d, deprelColumn)
				most--
			}
			c.budget--
		}
	}
	// The limits on dependents keep the search narrow, and the total under mostCandidates.
	w, violated := &c.nodes[i], c.violations(i).first()
	switch {
	case violated == oneSubject:
		addDependents(3, activeSubject, passiveSubject)
	case violated == oneObject:
		addDependents(3, object)
	case violated == passiveAuxSubject:
		addDependents(3, activeSubject, passiveAux)
	case violated == passiveSubjectAux:
		addDependents(4, passiveSubject, activeAux)
	case violated == auxLemma:
		add(i, uposColumn)
	case violated == goeswithTypo:
		addDependents(1, goeswithPart)
	case violated == oblOfNominal:
		add(i, deprelColumn)
		add(w.head, deprelColumn, uposColumn)
	case violated == foreignTags:
		add(i, deprelColumn, uposColumn)
		add(w.head, uposColumn)
	case arcViolations[c.nodes[w.head].relation][w.relation].has(violated):
		add(i, deprelColumn, headColumn)
		add(w.head, deprelColumn)
	case violated.isAboutTag():
		add(i, deprelColumn, uposColumn)
		if w.roles[fixedPart] > 0 {
			addDependents(1, fixedPart)
		}
	default:
		add(i, deprelColumn)
	}
	return cells
}

// mayChange is false for a UPOS that was given, for the root's arc, and for a crowded word.
func (c *Repairer) mayChange(at cell) bool {
	if at.word == 0 || c.isCrowded(at.word) {
		return false
	}
	if at.column == uposColumn {
		return c.choices[at.word-1].UPOSScores != nil
	}
	return c.nodes[at.word].head != 0
}

// isCrowded reports whether word i has so many dependents that checking them all
// again after each change would make the time quadratic. No real word has.
func (t *tree) isCrowded(i int32) bool {
	const mostDependents = 48
	d := t.links[i].firstDependent
	for n := 0; n < mostDependents && d != 0; n++ {
		d = t.links[d].next
	}
	return d != 0
}
