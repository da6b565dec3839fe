package draw

import "slices"

// The lines that meet in one cell of the drawing.
const (
	up = 1 << iota
	down
	left
	right
)

// glyphs has the character for each set of those lines.
var glyphs = []rune(" │││─┘┐┤─└┌├─┴┬┼")

// deepest bounds the width of a drawing; a deeper tree is listed without lines.
const deepest = 48

// A grid holds the lines of a drawing by level and word. Level 0 is next to the
// words, and each head has a bracket on a level above all its dependents'.
type grid [][]byte

// newGrid returns nil for a tree that is too deep.
func newGrid(t *Tree) grid {
	children := make([][]int, len(t.Words)+1)
	for i, w := range t.Words {
		children[w.Head] = append(children[w.Head], i+1)
	}
	topDown := slices.Clone(children[0])
	for i := 0; i < len(topDown); i++ {
		topDown = append(topDown, children[topDown[i]]...)
	}
	g, levels := grid{make([]byte, len(children))}, make([]int, len(children))
	for _, head := range slices.Backward(topDown) {
		if len(children[head]) == 0 {
			continue
		}
		for _, child := range children[head] {
			levels[head] = max(levels[head], levels[child]+1)
		}
		first, last := min(head, children[head][0]), max(head, children[head][len(children[head])-1])
		for levels[head] < len(g) && slices.Max(g[levels[head]][first:last+1]) != 0 {
			levels[head]++
		}
		if levels[head] > deepest {
			return nil
		}
		for len(g) <= levels[head] {
			g = append(g, make([]byte, len(children)))
		}
		for w := first; w < last; w++ {
			g[levels[head]][w] |= down
			g[levels[head]][w+1] |= up
		}
		g.join(head, levels[head], 0)
		for _, child := range children[head] {
			g.join(child, levels[head], levels[child])
		}
	}
	root := children[0][0]
	g.join(root, len(g)-1, levels[root])
	g[len(g)-1][root] |= left
	return g
}

// join draws a word's line between two levels. It passes behind the brackets of
// non-projective arcs, so that a crossing does not look like a junction.
func (g grid) join(word, from, to int) {
	if from == to {
		return
	}
	g[from][word] |= right
	g[to][word] |= left
	for level := to + 1; level < from; level++ {
		if g[level][word] == 0 {
			g[level][word] = left | right
		}
	}
}

// row returns the lines to the left of word i, counted from 0.
func (g grid) row(i int) string {
	var line []rune
	for level := len(g) - 1; level > 0; level-- {
		cell, link := g[level][i+1], ' '
		if cell&right != 0 || g[level-1][i+1]&left != 0 {
			link = '─'
		}
		line = append(line, glyphs[cell], link)
	}
	return string(line) + " "
}
