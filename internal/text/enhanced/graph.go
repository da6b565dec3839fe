package enhanced

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// none ends a list of words or of arcs. Both are numbered from 1.
const none = 0

// A node is a word, or at index 0 the root's head.
type node struct {
	// These describe the basic tree. Children are listed from left to right.
	relation                relation
	firstChild, nextSibling int32
	firstAuxiliary          int32 // an aux or a cop

	// These describe the graph.
	firstIn, firstOut int32 // the arcs from its heads, and those to its dependents
	heads             int32
	below             relations // of its dependents
	antecedent        int32     // the word that it modifies, if it heads a relative clause

	depsEnd int // where its DEPS ends in graph.text
}

type arc struct {
	head, dependent int32
	label           string
	relation        relation
	nextIn, nextOut int32 // the next arc with the same dependent, and with the same head
}

// A graph is one sentence. Its memory is reused for the next.
type graph struct {
	words   []conllu.Word // word i is words[i-1] and nodes[i]
	nodes   []node
	arcs    []arc
	topDown []int32 // the words, each after its head
	sorted  []Arc
	text    []byte

	relations relationMemo
}

func (g *graph) word(i int32) *conllu.Word { return &g.words[i-1] }
func (g *graph) headOf(i int32) int32      { return int32(g.words[i-1].Head) }

func (g *graph) reset(words []conllu.Word) {
	g.words = words
	g.nodes = slices.Grow(g.nodes[:0], len(words)+1)[:len(words)+1]
	clear(g.nodes)
	g.arcs = append(g.arcs[:0], arc{})
	for w := int32(len(words)); w > 0; w-- {
		n, head := &g.nodes[w], &g.nodes[g.headOf(w)]
		n.relation = root
		if g.headOf(w) != 0 {
			n.relation = g.relations.of(g.word(w).Deprel)
		}
		n.nextSibling = head.firstChild
		head.firstChild = w
		if n.relation == aux || n.relation == cop {
			head.firstAuxiliary = w
		}
	}
	g.topDown = g.appendChildren(g.topDown[:0], 0)
	for i := 0; i < len(g.topDown); i++ {
		g.topDown = g.appendChildren(g.topDown, g.topDown[i])
	}
}

func (g *graph) appendChildren(list []int32, head int32) []int32 {
	for w := g.nodes[head].firstChild; w != none; w = g.nodes[w].nextSibling {
		list = append(list, w)
	}
	return list
}

// child returns a word's first dependent with a relation in the basic tree, or none.
func (g *graph) child(head int32, r relation) int32 {
	if !g.nodes[head].below.has(r) {
		return none
	}
	w := g.nodes[head].firstChild
	for w != none && g.nodes[w].relation != r {
		w = g.nodes[w].nextSibling
	}
	return w
}

func (g *graph) addBasicArc(w int32, label string) {
	g.link(arc{head: g.headOf(w), dependent: w, label: label, relation: g.nodes[w].relation})
}

// mostHeads bounds one word's arcs, so that the output is linear in the sentence's length.
const mostHeads = 64

// add adds an arc, unless it would be a loop, or the dependent already has that head.
func (g *graph) add(head, dependent int32, label string) {
	if head == dependent || g.nodes[dependent].heads >= mostHeads || g.nodes[dependent].relation == unshared {
		return
	}
	for a := g.nodes[dependent].firstIn; a != none; a = g.arcs[a].nextIn {
		if g.arcs[a].head == head {
			return
		}
	}
	g.link(arc{head: head, dependent: dependent, label: label, relation: relationOf(label)})
}

func (g *graph) link(a arc) {
	head, dependent, number := &g.nodes[a.head], &g.nodes[a.dependent], int32(len(g.arcs))
	a.nextIn, a.nextOut = dependent.firstIn, head.firstOut
	dependent.firstIn, head.firstOut = number, number
	dependent.heads++
	head.below |= setOf(a.relation)
	g.arcs = append(g.arcs, a)
}

// writeDeps sorts each word's arcs by head, as CoNLL-U demands. All the cells share one string.
func (g *graph) writeDeps() {
	g.text = g.text[:0]
	for w := 1; w < len(g.nodes); w++ {
		g.sorted = g.sorted[:0]
		for a := g.nodes[w].firstIn; a != none; a = g.arcs[a].nextIn {
			g.sorted = append(g.sorted, Arc{int(g.arcs[a].head), g.arcs[a].label})
		}
		if len(g.sorted) > 1 {
			slices.SortFunc(g.sorted, func(a, b Arc) int { return cmp.Compare(a.Head, b.Head) })
		}
		for i, a := range g.sorted {
			if i > 0 {
				g.text = append(g.text, '|')
			}
			g.text = strconv.AppendInt(g.text, int64(a.Head), 10)
			g.text = append(append(g.text, ':'), a.Label...)
		}
		g.nodes[w].depsEnd = len(g.text)
	}
	text := string(g.text)
	for i := range g.words {
		g.words[i].Deps = text[g.nodes[i].depsEnd:g.nodes[i+1].depsEnd]
	}
}
