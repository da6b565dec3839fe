package udrules

import (
	"math/bits"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A node is a word, or at index 0 the root's head.
type node struct {
	relation
	tag       tag
	fillFeats bool // its FEATS is still to be predicted
	joined    bool // no space follows it
	inForeign bool // it is at either end of a flat:foreign
	head      int32
	// How far its arcs reached when it was placed.
	left, right int32
	under       int32        // for mayCross
	counts      [roles]int32 // of its dependents
}

// A tree is a sentence as the rules see it.
type tree struct {
	active   set[rule]
	writable [tags][]Traits
	words    []conllu.Word
	nodes    []node
	moved    bool // a head may have changed since the words were placed

	links        []link
	enter, leave []int32
}

// A link puts a word in the list of its head's dependents.
type link struct{ first, previous, next int32 }

func resized[T node | link | int32 | bool](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	s = s[:n]
	clear(s)
	return s
}

func (t *tree) reset(words []conllu.Word) {
	t.words, t.nodes, t.moved = words, resized(t.nodes, len(words)+1), false
}

// place fills in word i.
func (t *tree) place(i int32, r relation, upos tag) *node {
	w := &t.nodes[i]
	if w.head = int32(t.words[i-1].Head); w.head == 0 {
		r = relation{kind: root}
	}
	w.relation, w.tag = r, upos
	head := &t.nodes[w.head]
	head.counts[r.role%roles]++
	w.left, w.right = max(w.left, i-w.head), max(w.right, w.head-i)
	head.left, head.right = max(head.left, w.head-i), max(head.right, i-w.head)
	return w
}

// linkAll lists each word's dependents.
func (t *tree) linkAll() {
	t.links = resized(t.links, len(t.nodes))
	for i := int32(len(t.nodes) - 1); i > 0; i-- {
		t.link(i)
	}
}

func (t *tree) link(i int32) {
	head := &t.links[t.nodes[i].head]
	t.links[i].previous, t.links[i].next = 0, head.first
	t.links[head.first].previous, head.first = i, i
}

// attach moves a word to another head.
func (t *tree) attach(i, head int32) {
	w, l := &t.nodes[i], t.links[i]
	if t.links[l.next].previous = l.previous; l.previous == 0 {
		t.links[w.head].first = l.next
	} else {
		t.links[l.previous].next = l.next
	}
	t.nodes[w.head].counts[w.role]--
	t.nodes[head].counts[w.role]++
	w.head, t.moved = head, true
	t.link(i)
}

// faults returns the rules that word i breaks with its tag, its arc, or the
// number of its dependents. Crossing punctuation is not among them.
func (t *tree) faults(i int32) set[rule] {
	w := &t.nodes[i]
	head, n := &t.nodes[w.head], &w.counts
	faults := tagFaults[w.kind][w.tag] | arcFaults[head.kind][w.kind]
	if i < w.head {
		faults |= leftwardFaults[w.kind]
	}
	if w.kind == obl && nominal.has(head.tag) && nominalKinds.has(head.kind) {
		faults |= 1 << oblOfNominal
	}
	if n[activeSubject]+n[passiveSubject] > 1 {
		faults |= 1 << oneSubject
	}
	if n[object] > 1 {
		faults |= 1 << oneObject
	}
	if n[passiveAux] > 0 && n[activeSubject] > 0 {
		faults |= 1 << passiveAuxSubject
	}
	if n[passiveSubject] > 0 && n[plainAux] > 0 && n[passiveAux] == 0 {
		faults |= 1 << passiveSubjectAux
	}
	if faults != 0 || w.role >= fixedPart || w.foreign || n[fixedPart]|n[goeswithPart] != 0 {
		faults = t.rareFaults(i, faults)
	}
	return faults & t.active
}

// severity counts a word's faults, and each subject or object too many as one.
func (t *tree) severity(i int32) int32 {
	faults, n := t.faults(i), &t.nodes[i].counts
	severity := int32(bits.OnesCount64(uint64(faults)))
	if faults.has(oneSubject) {
		severity += n[activeSubject] + n[passiveSubject] - 2
	}
	if faults.has(oneObject) {
		severity += n[object] - 2
	}
	return severity
}

// rareFaults corrects the faults for the rules and exceptions that involve FEATS or neighbours.
func (t *tree) rareFaults(i int32, faults set[rule]) set[rule] {
	w, word := &t.nodes[i], &t.words[i-1]
	head := &t.nodes[w.head]
	faults = faults&^tagFaults[w.kind][w.tag] | t.tagFaultsOf(i)
	if w.counts[goeswithPart] > 0 {
		if faults &^= 1 << advmodTag; !t.mayHave(i, typo) {
			faults |= 1 << goeswithTypo
		}
	}
	if w.kind == advmod && head.kind != punct && t.isNegation(i) || head.kind == det && ownerKinds.has(w.kind) && t.isLikely(w.head, possessive) {
		faults &^= arcFaults[head.kind][w.kind]
	}
	if w.foreign && (w.tag != tagX || head.tag != tagX || !t.mayHave(i, onlyForeign) || !t.mayHave(w.head, onlyForeign)) {
		faults |= 1 << foreignTags
	}
	if w.kind == fixed && i > w.head && !t.continues(i, t.skipPunctuation(i, -1)) {
		faults |= 1 << fixedGap
	}
	if w.kind == goeswith && i > w.head && (!t.continues(i, i-1) || t.nodes[i-1].joined) {
		faults |= 1 << goeswithGap
	}
	if w.kind == goeswith && (word.Feats != "" || word.Lemma != "") {
		faults |= 1 << goeswithBare
	}
	return faults
}

// tagFaultsOf lets ExtPos stand for UPOS, as it does for the head of a fixed expression.
func (t *tree) tagFaultsOf(i int32) set[rule] {
	w := &t.nodes[i]
	faults := func(upos tag) set[rule] {
		if upos == tagPROPN && w.counts[fixedPart] > 0 {
			return tagFaults[w.kind][upos] | 1<<fixedTag
		}
		return tagFaults[w.kind][upos]
	}
	if extPos := tag(bits.TrailingZeros32(uint32(TraitsOf(t.words[i-1].Feats)))); extPos != otherTag {
		return faults(extPos)
	}
	if w.counts[fixedPart] == 0 {
		return faults(w.tag)
	}
	if !w.fillFeats || !t.active.has(fixedExtPos) {
		return 0 // it is ExtPos that is missing, and the tag may well be right
	}
	for _, traits := range t.writable[w.tag] {
		if extPos := tag(bits.TrailingZeros32(uint32(traits))); extPos != otherTag && faults(extPos)&t.active == 0 {
			return 0
		}
	}
	return faults(w.tag)
}

// mayHave reports whether word i has a trait, can be given it, or has no FEATS to judge by.
func (t *tree) mayHave(i int32, trait Traits) bool {
	if w := &t.nodes[i]; w.fillFeats {
		return t.canWrite(w.tag, Need{has: trait})
	}
	feats := t.words[i-1].Feats
	return feats == "" || TraitsOf(feats)&trait != 0
}

// isLikely is mayHave for a trait of a few words, which must not be forced on others.
func (t *tree) isLikely(i int32, trait Traits) bool {
	if feats := t.words[i-1].Feats; feats != "" {
		return TraitsOf(feats)&trait != 0
	}
	return !t.nodes[i].fillFeats && t.canWrite(t.nodes[i].tag, Need{has: trait})
}

// isNegation takes an adverbial particle for one, if any particle can be.
func (t *tree) isNegation(i int32) bool {
	w := &t.nodes[i]
	return (w.tag == tagPART || w.tag == tagADV) && t.isLikely(i, negative) || w.tag == tagPART && w.fillFeats && t.mayHave(i, negative)
}

// continues reports whether word i belongs to the same expression as one before it.
func (t *tree) continues(i, before int32) bool {
	w, other := &t.nodes[i], &t.nodes[before]
	return before == w.head || other.head == w.head && other.kind == w.kind
}

// skipPunctuation returns the next word in a direction that is no punctuation, or gives up at one nearby.
func (t *tree) skipPunctuation(i, step int32) int32 {
	const furthest = 8
	head := t.nodes[i].head
	for range furthest {
		if i+step < 1 || int(i+step) == len(t.nodes) {
			break
		}
		if i += step; t.nodes[i].kind != punct || step < 0 && i == head {
			break
		}
	}
	return i
}
