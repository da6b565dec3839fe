package udrules

// mayCross is a quick test, which is false only if no two arcs cross, the root's included.
//
// It goes from left to right with a stack of the words that have an arc to a word
// not yet reached. Arcs cross if a word reaches back past the top of that stack.
func (t *tree) mayCross() bool {
	nodes, top := t.nodes, int32(0)
	for i := int32(1); int(i) < len(nodes); i++ {
		for top > 0 && top+nodes[top].rightReach <= i {
			top = nodes[top].belowOnStack
		}
		w := &nodes[i]
		if i-w.leftReach < top {
			return true
		}
		w.belowOnStack = top
		top = i
	}
	return t.moved // the reaches say nothing of a word that has moved
}

// causesCrossing reports whether the validator would blame a punctuation mark for
// crossing arcs if it had this head. That is so in two cases:
//
//   - The mark's arc spans a word that head does not dominate.
//   - Another arc joins a word between the two to a word beyond the mark, and the
//     governor of that arc does not dominate head.
//
// numberDepthFirst must have been called.
func (t *tree) causesCrossing(punctMark, head int32) bool {
	isPastMark := func(i int32) bool {
		if head < punctMark {
			return i > punctMark
		}
		return i < punctMark
	}
	for between := min(punctMark, head) + 1; between < max(punctMark, head); between++ {
		if !t.dominates(head, between) && !t.dominates(punctMark, between) {
			return true
		}
		if itsHead := t.nodes[between].head; isPastMark(itsHead) && !t.dominates(itsHead, head) {
			return true
		}
		for d := t.links[between].firstDependent; d != 0; d = t.links[d].next {
			if isPastMark(d) && !t.dominates(between, head) {
				return true
			}
		}
	}
	return false
}

// uncrossPunctuation re-attaches the marks that cause crossings, and reports whether
// it moved any. The tree must be linked.
func (t *tree) uncrossPunctuation() (moved bool) {
	const (
		// Moving one mark can make another cause a crossing.
		mostPasses = 3
		// The budget counts words looked at. It keeps the time linear in the sentence's length.
		budgetPerWord = 2000
	)
	budget := budgetPerWord * len(t.nodes)
	t.numberDepthFirst()
	for range mostPasses {
		if !t.uncrossOnce(&budget) {
			break
		}
		moved = true
	}
	return moved
}

func (t *tree) uncrossOnce(budget *int) (moved bool) {
	for punctMark := int32(1); punctMark <= t.lastWord() && *budget > 0; punctMark++ {
		w := &t.nodes[punctMark]
		if w.relation != punct {
			continue
		}
		*budget -= distance(punctMark, w.head)
		if !t.causesCrossing(punctMark, w.head) {
			continue
		}
		if head := t.projectiveHead(punctMark, budget); head != 0 {
			t.attach(punctMark, head)
			t.numberDepthFirst()
			*budget -= len(t.nodes)
			moved = true
		}
	}
	return moved
}

func distance(a, b int32) int { return int(max(a-b, b-a)) }

// projectiveHead returns a head under which a mark causes no crossing, or 0. Among
// the mark's two neighbours and their ancestors, it takes the one with the largest subtree.
func (t *tree) projectiveHead(punctMark int32, budget *int) (best int32) {
	for _, step := range [...]int32{leftwards, rightwards} {
		for i := t.neighbourOutsideSubtree(punctMark, step); i != 0 && *budget > 0; i = t.nodes[i].head {
			*budget -= distance(punctMark, i)
			isLarger := best == 0 || t.subtreeSize(i) > t.subtreeSize(best)
			if isLarger && arcViolations[t.nodes[i].relation][punct] == 0 && !t.causesCrossing(punctMark, i) {
				best = i
			}
		}
	}
	return best
}

// neighbourOutsideSubtree returns the nearest word to one side of word i that i does not dominate, or 0.
func (t *tree) neighbourOutsideSubtree(i, step int32) int32 {
	for other := i + step; other >= 1 && other <= t.lastWord(); other += step {
		if !t.dominates(i, other) {
			return other
		}
	}
	return 0
}
