package udrules

// mayCross is false only if no two arcs cross, the root's included.
func (t *tree) mayCross() bool {
	// Each word points to the last one before it with an arc that is still open.
	nodes, open := t.nodes, int32(0)
	for i := int32(1); int(i) < len(nodes); i++ {
		for open > 0 && open+nodes[open].right <= i {
			open = nodes[open].under
		}
		w := &nodes[i]
		if open > i-w.left {
			return true
		}
		w.under, open = open, i
	}
	return t.moved
}

// number walks the linked tree depth first, for dominates.
func (t *tree) number() {
	t.enter, t.leave = resized(t.enter, len(t.nodes)), resized(t.leave, len(t.nodes))
	for i, clock := int32(0), int32(0); ; {
		t.enter[i], clock = clock, clock+1
		next := t.links[i].first
		for next == 0 {
			if t.leave[i] = clock; i == 0 {
				return
			}
			if next = t.links[i].next; next == 0 {
				i = t.nodes[i].head
			}
		}
		i = next
	}
}

func (t *tree) dominates(a, b int32) bool { return t.enter[a] <= t.enter[b] && t.enter[b] < t.leave[a] }

// crosses reports whether punctuation p, if it hung on head, would be to blame for
// a crossing: its arc spans a word that head does not dominate, or it lies under
// an arc that starts between the two and whose own head does not dominate it.
func (t *tree) crosses(p, head int32) bool {
	beyond := func(i int32) bool { return i != p && i > p == (p > head) }
	for i := min(p, head) + 1; i < max(p, head); i++ {
		above := t.nodes[i].head
		if !t.dominates(head, i) && !t.dominates(p, i) || beyond(above) && !t.dominates(above, head) {
			return true
		}
		for below := t.links[i].first; below != 0; below = t.links[below].next {
			if beyond(below) && !t.dominates(i, head) {
				return true
			}
		}
	}
	return false
}

// uncrossPunctuation re-attaches the marks that are to blame for crossings.
func (t *tree) uncrossPunctuation() (moved bool) {
	// One move can put another mark at fault. The effort allowed keeps the time linear.
	const passes, effortPerWord = 3, 2000
	effort := effortPerWord * len(t.nodes)
	t.number()
	for pass, again := 0, true; pass < passes && again; pass++ {
		again = false
		for p := int32(1); int(p) < len(t.nodes) && effort > 0; p++ {
			w := &t.nodes[p]
			if w.kind != punct {
				continue
			}
			if effort -= distance(p, w.head); !t.crosses(p, w.head) {
				continue
			}
			if head := t.saferHead(p, &effort); head != 0 {
				t.attach(p, head)
				t.number()
				moved, again, effort = true, true, effort-len(t.nodes)
			}
		}
	}
	return moved
}

func distance(a, b int32) int { return int(max(a-b, b-a)) }

// saferHead returns the word with the most under it, at or above one of p's
// neighbours, that p can hang on; or 0.
func (t *tree) saferHead(p int32, effort *int) (best int32) {
	size := func(i int32) int32 { return t.leave[i] - t.enter[i] }
	for _, step := range [...]int32{-1, 1} {
		neighbour := p + step
		for neighbour > 0 && int(neighbour) < len(t.nodes) && t.dominates(p, neighbour) {
			neighbour += step
		}
		for i := neighbour % int32(len(t.nodes)); i != 0 && *effort > 0; i = t.nodes[i].head {
			*effort -= distance(p, i)
			if (best == 0 || size(i) > size(best)) && arcFaults[t.nodes[i].kind][punct] == 0 && !t.crosses(p, i) {
				best = i
			}
		}
	}
	return best
}
