package udrules

import (
	"math"
	"slices"
)

const (
	// mostChanges is how many things the repair of one fault may change, and
	// effortPerFault how many words it may look at: time is linear in the faults.
	mostChanges    = 4
	effortPerFault = 4000
	// A word with more dependents than this keeps its label and tag when they are at fault.
	mostDependents = 48
	// A word may be lifted to its head's head this many times, each at these log odds against.
	highestLift, liftCost = 3, 3
)

// A slot is something about a word that can change.
type slot struct {
	word  int32
	field field
}

type field uint8

const (
	relationField field = iota
	tagField
	headField
)

type change struct {
	slot
	value int32
}

// A plan is some changes and their outcome.
type plan struct {
	changes []change
	cost    float32
	gain    int32 // in severity
	clean   bool  // no fault is left near the changes
}

func (p *plan) beats(other *plan) bool {
	switch {
	case p.clean != other.clean:
		return p.clean
	case !p.clean && p.gain != other.gain:
		return p.gain > other.gain
	}
	return p.cost < other.cost
}

// search is the scratch memory of a branch and bound: take a fault, and try the
// next best values of each slot that has a part in it.
type search struct {
	severities  []int32 // before the plan
	watched     []int32 // the words whose faults the plan may have changed
	isWatched   []bool
	tried, best plan
	effort      int
}

func (c *Chooser) repairLabels() (changed bool) {
	const passes = 2
	c.linkAll()
	c.severities, c.isWatched = resized(c.severities, len(c.nodes)), resized(c.isWatched, len(c.nodes))
	for i := int32(1); int(i) < len(c.nodes); i++ {
		c.severities[i] = c.severity(i)
	}
	for range passes {
		for i := int32(1); int(i) < len(c.nodes); i++ {
			for c.severities[i] > 0 && c.repair(i) {
				changed = true
			}
		}
	}
	return changed
}

// repair lowers the sentence's severity, starting from word i, if it can.
func (c *Chooser) repair(i int32) bool {
	c.watch(i)
	// A function word with several dependents may be better relabelled than each of them.
	if w := &c.nodes[i]; arcFaults[c.nodes[w.head].kind][w.kind] != 0 && !c.isCrowded(w.head) {
		c.watchAround(w.head)
	}
	c.best, c.effort = plan{changes: c.best.changes[:0]}, effortPerFault
	for depth := 1; depth <= mostChanges; depth++ {
		c.extend(0, depth)
	}
	for _, change := range c.best.changes {
		c.apply(change)
		c.watchAround(change.word)
	}
	for _, w := range c.watched {
		c.severities[w] = c.severity(w)
	}
	c.unwatch(0)
	return len(c.best.changes) > 0
}

// extend weighs the plan that is being tried, and makes up to depth more changes.
func (c *Chooser) extend(cost float32, depth int) {
	faulty, gain := int32(0), int32(0)
	for _, w := range c.watched {
		severity := c.severity(w)
		if gain += c.severities[w] - severity; severity > 0 && faulty == 0 {
			faulty = w
		}
	}
	c.effort -= len(c.watched)
	if c.tried.cost, c.tried.gain, c.tried.clean = cost, gain, faulty == 0; gain > 0 && c.tried.beats(&c.best) {
		c.best = plan{append(c.best.changes[:0], c.tried.changes...), cost, gain, faulty == 0}
	}
	if faulty == 0 || depth == 0 {
		return
	}
	var room [6]slot
	for _, s := range c.culprits(room[:0], faulty) {
		if !slices.ContainsFunc(c.tried.changes, func(made change) bool { return made.slot == s }) {
			c.vary(s, cost, depth)
		}
	}
}

// vary tries a slot's other values, cheapest first.
func (c *Chooser) vary(s slot, cost float32, depth int) {
	old, watched := change{s, c.value(s)}, len(c.watched)
	c.watchAround(s.word)
	try := func(value int32, extra float32) (worthIt bool) {
		if c.effort <= 0 || c.best.clean && cost+extra >= c.best.cost {
			return false
		}
		before := len(c.watched)
		c.tried.changes = append(c.tried.changes, change{s, value})
		c.apply(change{s, value})
		c.watch(c.nodes[s.word].head)
		c.extend(cost+extra, depth-1)
		c.apply(old)
		c.tried.changes = c.tried.changes[:len(c.tried.changes)-1]
		c.unwatch(before)
		return true
	}
	if s.field == headField {
		head := c.nodes[old.value].head
		for level := float32(1); level <= highestLift && head != 0 && try(head, level*liftCost); level++ {
			head = c.nodes[head].head
		}
	} else {
		scores := c.choices[s.word-1].RelationScores
		if s.field == tagField {
			scores = c.choices[s.word-1].UPOSScores
		}
		for value := nextBest(scores, -1); value >= 0; value = nextBest(scores, value) {
			if value != old.value && (s.field == tagField || c.relations[value].kind != root) && !try(value, scores[old.value]-scores[value]) {
				break
			}
		}
	}
	c.unwatch(watched)
}

// nextBest returns the index that follows last (or -1) in descending order of score, or -1.
func nextBest(scores []float32, last int32) int32 {
	best, highest, limit := int32(-1), float32(math.Inf(-1)), float32(math.Inf(1))
	if last >= 0 {
		limit = scores[last]
	}
	for i, score := range scores {
		if score > highest && (score < limit || score == limit && int32(i) > last) {
			best, highest = int32(i), score
		}
	}
	return best
}

func (c *Chooser) value(s slot) int32 {
	switch s.field {
	case relationField:
		return int32(c.choices[s.word-1].Relation)
	case tagField:
		return int32(c.choices[s.word-1].UPOS)
	}
	return c.nodes[s.word].head
}

func (c *Chooser) apply(change change) {
	w, choice := &c.nodes[change.word], &c.choices[change.word-1]
	switch change.field {
	case relationField:
		counts := &c.nodes[w.head].counts
		counts[w.role]--
		choice.Relation, w.relation = int(change.value), c.relations[change.value]
		counts[w.role]++
	case tagField:
		choice.UPOS, w.tag = int(change.value), c.tags[change.value]
	case headField:
		c.watch(w.head)
		c.attach(change.word, change.value)
	}
}

func (c *Chooser) watch(i int32) {
	if i != 0 && !c.isWatched[i] {
		c.isWatched[i], c.watched = true, append(c.watched, i)
	}
}

// watchAround watches every word whose faults depend on word i.
func (c *Chooser) watchAround(i int32) {
	c.watch(i)
	c.watch(c.nodes[i].head)
	for d := c.links[i].first; d != 0; d = c.links[d].next {
		c.watch(d)
	}
	for next, last := i+1, c.skipPunctuation(i, 1); next <= last; next++ {
		if c.nodes[next].role >= fixedPart {
			c.watch(next)
		}
	}
}

func (c *Chooser) unwatch(keep int) {
	for _, i := range c.watched[keep:] {
		c.isWatched[i] = false
	}
	c.watched = c.watched[:keep]
}
