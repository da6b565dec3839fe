package oracle

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// Projectivize returns a projective copy of tree, made by lifting the shortest
// non-projective arc to its head's head until none is left: the
// pseudo-projective transform. The root word stays the only root.
func Projectivize(tree transition.Tree) transition.Tree {
	lifted := slices.Clone(tree)
	span := func(d int) int { return max(lifted[d]-d, d-lifted[d]) }
	for {
		crossing := NonProjective(lifted)
		if len(crossing) == 0 {
			return lifted
		}
		d := slices.MinFunc(crossing, func(a, b int) int { return span(a) - span(b) })
		lifted[d] = lifted[lifted[d]]
	}
}

// NonProjective returns the words whose arc spans a word that their head does
// not dominate.
func NonProjective(tree transition.Tree) []int {
	// A head dominates the words whose depth-first visit falls within its own.
	children := childrenOf(tree)
	enter, leave, clock := make([]int, len(tree)), make([]int, len(tree)), 0
	var visit func(int)
	visit = func(w int) {
		enter[w] = clock
		clock++
		for _, child := range children[w] {
			visit(child)
		}
		leave[w] = clock
	}
	visit(transition.Root)

	var words []int
	for d := 1; d < len(tree); d++ {
		head := tree[d]
		for w := min(head, d) + 1; w < max(head, d); w++ {
			if enter[w] < enter[head] || enter[w] >= leave[head] {
				words = append(words, d)
				break
			}
		}
	}
	return words
}

// searchLimit bounds the words examined for one lifted arc, which keeps
// Deprojectivize linear in the length of the sentence.
const searchLimit = 256

// Deprojectivize lowers lifted arcs again, in place. Each word in lifted moves
// to the first word that isHead accepts in a breadth-first search below its
// present head, outside its own subtree. If there is none it stays.
func Deprojectivize(tree transition.Tree, lifted []int, isHead func(dependent, candidate int) bool) {
	if len(lifted) == 0 {
		return
	}
	children := childrenOf(tree)
	queue := make([]int, 0, searchLimit)
	for _, d := range lifted {
		queue = append(queue[:0], tree[d])
		for i := 0; i < len(queue); i++ {
			w := queue[i]
			if i > 0 && isHead(d, w) {
				tree[d] = w
				children[w] = append(children[w], d)
				break
			}
			for _, child := range children[w][:min(len(children[w]), searchLimit-len(queue))] {
				if child != d && tree[child] == w {
					queue = append(queue, child)
				}
			}
		}
	}
}

func childrenOf(tree transition.Tree) [][]int {
	children := make([][]int, len(tree))
	for d := 1; d < len(tree); d++ {
		children[tree[d]] = append(children[tree[d]], d)
	}
	return children
}
