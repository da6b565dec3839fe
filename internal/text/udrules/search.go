package udrules

import (
	"math"
	"slices"
)

// The search is a branch and bound. It takes a violation, and tries other values
// for each cell that has a part in it, best score first. If a violation is left, or
// a new one appears, it goes on from that one in the same way. A branch ends when
// it has lost more score than a complete repair that is already known. The search is
// run with a limit of one edit, then of two, and so on.

const (
	// mostEdits is how many cells the repair of one violation may change.
	mostEdits = 4
	// budgetPerViolation is how many words that repair may look at, so that the time
	// is linear in the number of violations.
	budgetPerViolation = 4000
	// A word may be lifted to its head's head up to mostLifts times. No score is
	// known for the new arc, so each lift is taken to lose liftCost.
	mostLifts = 3
	liftCost  = 3
)

// An edit gives a cell a value: an index of a relation or a UPOS, or a head.
type edit struct {
	cell
	value int32
}

// An outcome is what some edits achieve.
type outcome struct {
	cost     float32 // the score lost
	removed  int32   // violations, less those that are new
	complete bool    // no affected word has a violation left
}

// beats prefers a complete repair, then one that removes more violations, then the cheaper.
func (o outcome) beats(other outcome) bool {
	switch {
	case o.complete != other.complete:
		return o.complete
	case !o.complete && o.removed != other.removed:
		return o.removed > other.removed
	}
	return o.cost < other.cost
}

// search is a Repairer's scratch memory for one sentence's repairs.
type search struct {
	countsBefore []int32 // each word's violations before the current edits
	affected     []int32 // the words whose violations those edits may have changed
	isAffected   []bool  // by word
	edits        []edit  // those on trial, which are applied to the tree
	bestEdits    []edit
	best         outcome
	budget       int
}

// noCostLimit, as a costLimit, allows repairs of any cost, and partial ones.
const noCostLimit = 0

// repairAll removes the violations of some rules that it can, from left to right.
// With a limit, it makes only complete repairs that cost less.
func (c *Repairer) repairAll(rules set[rule], costLimit float32) (changed bool) {
	// A later repair can make an earlier violation repairable.
	const passes = 2
	c.linkAll()
	c.countsBefore = zeroed(c.countsBefore, len(c.nodes))
	c.isAffected = zeroed(c.isAffected, len(c.nodes))
	for i := int32(1); i <= c.lastWord(); i++ {
		c.countsBefore[i] = c.countViolations(i)
	}
	for range passes {
		for i := int32(1); i <= c.lastWord(); i++ {
			for c.countsBefore[i] > 0 && c.violations(i)&rules != 0 && c.repairWord(i, costLimit) {
				changed = true
			}
		}
	}
	return changed
}

// repairWord searches from word i's violation, and applies the best edits that it
// finds. It reports whether the sentence now has fewer violations.
func (c *Repairer) repairWord(i int32, costLimit float32) bool {
	c.markAffected(i)
	// A function word with several dependents may be better relabelled than each of them.
	w := &c.nodes[i]
	if arcViolations[c.nodes[w.head].relation][w.relation] != 0 && !c.isCrowded(w.head) {
		c.markAffectedBy(w.head)
	}
	// A limit acts as a complete repair of that cost, which any other has to beat.
	c.best = outcome{cost: costLimit, complete: costLimit != noCostLimit}
	c.bestEdits = c.bestEdits[:0]
	c.budget = budgetPerViolation
	// Short repairs come first, so that their cost bounds the search for longer ones.
	for edits := 1; edits <= mostEdits; edits++ {
		c.explore(0, edits)
	}
	for _, e := range c.bestEdits {
		c.apply(e)
		c.markAffectedBy(e.word)
	}
	for _, word := range c.affected {
		c.countsBefore[word] = c.countViolations(word)
	}
	c.truncateAffected(0)
	return len(c.bestEdits) > 0
}

// explore records the edits on trial, which have lost cost, if they are the best so
// far. It then tries up to editsLeft more against the first violation that remains.
func (c *Repairer) explore(cost float32, editsLeft int) {
	var removed int32
	var violator int32 // the first affected word that has a violation, or 0
	for _, word := range c.affected {
		count := c.countViolations(word)
		removed += c.countsBefore[word] - count
		if count > 0 && violator == 0 {
			violator = word
		}
	}
	c.budget -= len(c.affected)
	current := outcome{cost: cost, removed: removed, complete: violator == 0}
	if removed > 0 && current.beats(c.best) {
		c.best = current
		c.bestEdits = append(c.bestEdits[:0], c.edits...)
	}
	if current.complete || editsLeft == 0 {
		return
	}
	var room [mostCandidates]cell
	for _, candidate := range c.appendCandidates(room[:0], violator) {
		if slices.ContainsFunc(c.edits, func(e edit) bool { return e.cell == candidate }) {
			continue
		}
		affectedBefore := len(c.affected)
		c.markAffectedBy(candidate.word)
		if candidate.column == headColumn {
			c.tryLifts(candidate, cost, editsLeft)
		} else {
			c.tryOtherClasses(candidate, cost, editsLeft)
		}
		c.truncateAffected(affectedBefore)
	}
}

// tryLifts tries the ancestors of a word's head as its head, nearest first.
func (c *Repairer) tryLifts(at cell, cost float32, editsLeft int) {
	head := c.value(at)
	for lifts := 1; lifts <= mostLifts; lifts++ {
		head = c.nodes[head].head
		if head == 0 || !c.try(edit{at, head}, cost+float32(lifts*liftCost), editsLeft) {
			return
		}
	}
}

// tryOtherClasses tries a word's other relations or tags, best score first.
func (c *Repairer) tryOtherClasses(at cell, cost float32, editsLeft int) {
	scores := c.choices[at.word-1].RelationScores
	if at.column == uposColumn {
		scores = c.choices[at.word-1].UPOSScores
	}
	old := c.value(at)
	for class := nextBest(scores, noClass); class != noClass; class = nextBest(scores, class) {
		if class == old || at.column == deprelColumn && c.labels[class].relation == root {
			continue
		}
		if !c.try(edit{at, class}, cost+(scores[old]-scores[class]), editsLeft) {
			return
		}
	}
}

// try applies an edit, explores from there, and undoes it. If an edit at this total
// cost is not worth trying, and so no dearer one is, it only returns false.
func (c *Repairer) try(e edit, cost float32, editsLeft int) bool {
	if c.budget <= 0 || c.best.complete && cost >= c.best.cost {
		return false
	}
	undo := edit{e.cell, c.value(e.cell)}
	affectedBefore := len(c.affected)
	c.edits = append(c.edits, e)
	c.apply(e)
	c.markAffected(c.nodes[e.word].head)
	c.explore(cost, editsLeft-1)
	c.apply(undo)
	c.edits = c.edits[:len(c.edits)-1]
	c.truncateAffected(affectedBefore)
	return true
}

const noClass = -1

// nextBest returns the index that follows last in descending order of score. The
// order starts after noClass and ends with it.
func nextBest(scores []float32, last int32) int32 {
	ceiling := float32(math.Inf(1))
	if last != noClass {
		ceiling = scores[last]
	}
	best, highest := int32(noClass), float32(math.Inf(-1))
	for i, score := range scores {
		followsLast := score < ceiling || score == ceiling && int32(i) > last
		if score > highest && followsLast {
			best, highest = int32(i), score
		}
	}
	return best
}

func (c *Repairer) value(at cell) int32 {
	switch at.column {
	case deprelColumn:
		return int32(c.choices[at.word-1].Relation)
	case uposColumn:
		return int32(c.choices[at.word-1].UPOS)
	}
	return c.nodes[at.word].head
}

func (c *Repairer) apply(e edit) {
	w, choice := &c.nodes[e.word], &c.choices[e.word-1]
	switch e.column {
	case deprelColumn:
		choice.Relation = int(e.value)
		c.relabel(e.word, c.labels[e.value])
	case uposColumn:
		choice.UPOS = int(e.value)
		w.tag = c.tags[e.value]
	case headColumn:
		c.markAffected(w.head)
		c.attach(e.word, e.value)
	}
}

func (c *Repairer) markAffected(i int32) {
	if i != 0 && !c.isAffected[i] {
		c.isAffected[i] = true
		c.affected = append(c.affected, i)
	}
}

// markAffectedBy marks every word whose violations depend on word i: itself, its
// head, its dependents, and a fixed or goeswith that comes next.
func (c *Repairer) markAffectedBy(i int32) {
	c.markAffected(i)
	c.markAffected(c.nodes[i].head)
	for d := c.links[i].firstDependent; d != 0; d = c.links[d].next {
		c.markAffected(d)
	}
	last := c.skipPunctuation(i, rightwards)
	for next := i + 1; next <= last; next++ {
		if c.nodes[next].isContinuation() {
			c.markAffected(next)
		}
	}
}

// truncateAffected unmarks all but the first n affected words.
func (c *Repairer) truncateAffected(n int) {
	for _, i := range c.affected[n:] {
		c.isAffected[i] = false
	}
	c.affected = c.affected[:n]
}
