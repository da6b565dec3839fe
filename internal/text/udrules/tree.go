package udrules

import "github.com/conllu-parse/conllu-parse/conllu"

// A node is a word as the rules see it.
type node struct {
	label
	tag           tag
	fillFeats     bool // its FEATS is still to be predicted
	joined        bool // no space follows it
	inFlatForeign bool // it is at either end of a flat:foreign arc
	head          int32
	roles         [roleCount]int32 // how many of its dependents have each role

	// These are for mayCross. The reaches are the lengths of its longest arc to each
	// side, to its head or to a dependent, before any word was moved.
	leftReach, rightReach int32
	belowOnStack          int32 // the word under it on the stack
}

// A tree is one sentence. Its memory is reused for the next.
type tree struct {
	enforced set[rule]
	// writable has, for each tag, the traits of every FEATS that the model can write with it.
	writable [tagCount][]Traits
	// lemmaUse is nil if no lemma is checked.
	lemmaUse func(w *conllu.Word, upos string) LemmaUse

	words []conllu.Word // word i is words[i-1] and nodes[i]
	nodes []node
	moved bool // a head may have changed since the words were placed

	links        []link  // filled by linkAll, which few sentences need
	enter, leave []int32 // filled by numberDepthFirst
}

// A link holds a word's place in the doubly linked list of its head's dependents,
// and the start of its own list. Zero ends a list.
type link struct{ firstDependent, previous, next int32 }

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[T node | link | int32 | bool](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	s = s[:n]
	clear(s)
	return s
}

// reset starts a sentence, each of whose words must then be placed.
func (t *tree) reset(words []conllu.Word) {
	t.words = words
	t.nodes = zeroed(t.nodes, len(words)+1)
	t.moved = false
}

func (t *tree) lastWord() int32 { return int32(len(t.words)) }

// place gives word i its label and tag, and counts it among its head's dependents.
func (t *tree) place(i int32, l label, upos tag) *node {
	w := &t.nodes[i]
	w.head = int32(t.words[i-1].Head)
	if w.head == 0 {
		l = label{relation: root}
	}
	w.label, w.tag = l, upos
	head := &t.nodes[w.head]
	head.roles[l.role]++
	w.leftReach = max(w.leftReach, i-w.head)
	w.rightReach = max(w.rightReach, w.head-i)
	head.leftReach = max(head.leftReach, w.head-i)
	head.rightReach = max(head.rightReach, i-w.head)
	return w
}

// linkAll lists each word's dependents, from left to right.
func (t *tree) linkAll() {
	t.links = zeroed(t.links, len(t.nodes))
	for i := t.lastWord(); i > 0; i-- {
		t.link(i)
	}
}

// link puts word i at the start of its head's list.
func (t *tree) link(i int32) {
	head := &t.links[t.nodes[i].head]
	t.links[i].previous = 0
	t.links[i].next = head.firstDependent
	t.links[head.firstDependent].previous = i
	head.firstDependent = i
}

func (t *tree) unlink(i int32) {
	l := t.links[i]
	t.links[l.next].previous = l.previous
	if l.previous == 0 {
		t.links[t.nodes[i].head].firstDependent = l.next
	} else {
		t.links[l.previous].next = l.next
	}
}

// attach moves word i to another head.
func (t *tree) attach(i, head int32) {
	w := &t.nodes[i]
	t.unlink(i)
	t.nodes[w.head].roles[w.role]--
	t.nodes[head].roles[w.role]++
	w.head = head
	t.link(i)
	t.moved = true
}

// relabel gives word i another label.
func (t *tree) relabel(i int32, l label) {
	w := &t.nodes[i]
	roles := &t.nodes[w.head].roles
	roles[w.role]--
	roles[l.role]++
	w.label = l
}

// numberDepthFirst records when a depth-first walk enters and leaves each word, by
// a clock that counts the words entered. The tree must be linked.
func (t *tree) numberDepthFirst() {
	t.enter = zeroed(t.enter, len(t.nodes))
	t.leave = zeroed(t.leave, len(t.nodes))
	for i, clock := int32(0), int32(0); ; {
		t.enter[i] = clock
		clock++
		next := t.links[i].firstDependent
		for next == 0 { // leave word i, and go on to its next sibling or back to its head
			t.leave[i] = clock
			if i == 0 {
				return
			}
			next = t.links[i].next
			if next == 0 {
				i = t.nodes[i].head
			}
		}
		i = next
	}
}

// dominates reports whether b is in a's subtree, which includes a. The tree must be numbered.
func (t *tree) dominates(a, b int32) bool { return t.enter[a] <= t.enter[b] && t.enter[b] < t.leave[a] }

func (t *tree) subtreeSize(i int32) int32 { return t.leave[i] - t.enter[i] }
