package udrules

// culprits appends the slots that could mend word i's first fault, and are free to change.
func (c *Chooser) culprits(slots []slot, i int32) []slot {
	add := func(word int32, fields ...field) {
		for _, f := range fields {
			if word != 0 && (f == tagField && c.choices[word-1].UPOSScores != nil || f != tagField && c.nodes[word].head != 0) && !c.isCrowded(word) {
				slots = append(slots, slot{word, f})
			}
		}
	}
	w, broken := &c.nodes[i], firstRule(c.faults(i))
	// dependents adds the first few in some roles.
	dependents := func(most int, among ...role) {
		wanted := setOf(among...)
		for d := c.links[i].first; d != 0 && most > 0 && c.effort > 0; d = c.links[d].next {
			if wanted.has(c.nodes[d].role) {
				add(d, relationField)
				most--
			}
			c.effort--
		}
	}
	switch {
	case broken == oneSubject:
		dependents(3, activeSubject, passiveSubject)
	case broken == oneObject:
		dependents(3, object)
	case broken == passiveAuxSubject:
		dependents(3, activeSubject, passiveAux)
	case broken == passiveSubjectAux:
		dependents(4, passiveSubject, plainAux)
	case broken == goeswithTypo:
		dependents(1, goeswithPart)
	case broken == oblOfNominal:
		add(i, relationField)
		add(w.head, relationField, tagField)
	case broken == foreignTags:
		add(i, relationField, tagField)
		add(w.head, tagField)
	case arcFaults[c.nodes[w.head].kind][w.kind].has(broken):
		add(i, relationField, headField)
		add(w.head, relationField)
	case broken <= goeswithTag:
		add(i, relationField, tagField)
		if w.counts[fixedPart] > 0 {
			dependents(1, fixedPart)
		}
	default:
		add(i, relationField)
	}
	return slots
}

func (t *tree) isCrowded(i int32) bool {
	d := t.links[i].first
	for n := 0; n < mostDependents && d != 0; n++ {
		d = t.links[d].next
	}
	return d != 0
}
