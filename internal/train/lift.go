package train

import "github.com/conllu-parse/conllu-parse/internal/transition"

// lifted returns a projective copy of a tree, in which each word hangs on the
// lowest of its ancestors that it can. It is the pseudo-projective transform in
// linear time: from the leaves up, a head adopts the finished subtrees of its
// descendants that lie next to its own.
func lifted(tree transition.Tree) transition.Tree {
	type node struct {
		firstChild, nextSibling int
		visit                   int // when the walk reached it, counted from 1
		left, right             int // the ends of its finished subtree
		bounds                  int // the word whose finished subtree, not yet adopted, has an end here
	}
	nodes, result := make([]node, len(tree)+1), make(transition.Tree, len(tree))
	for d := len(tree) - 1; d > 0; d-- {
		head := &nodes[tree[d]]
		nodes[d].nextSibling, head.firstChild = head.firstChild, d
	}
	clock := 0
	var finish func(head int)
	finish = func(head int) {
		h := &nodes[head]
		clock++
		h.visit, h.left, h.right = clock, head, head
		for child := h.firstChild; child != 0; child = nodes[child].nextSibling {
			finish(child)
		}
		// Whatever was reached after the head and is finished is its descendant.
		adoptable := func(place int) int {
			if d := nodes[place].bounds; d != 0 && nodes[d].visit > h.visit {
				return d
			}
			return 0
		}
		for d := adoptable(h.left - 1); d != 0; d = adoptable(h.left - 1) {
			result[d], h.left = head, nodes[d].left
		}
		for d := adoptable(h.right + 1); d != 0; d = adoptable(h.right + 1) {
			result[d], h.right = head, nodes[d].right
		}
		nodes[h.left].bounds, nodes[h.right].bounds = head, head
	}
	finish(nodes[transition.Root].firstChild)
	return result
}
