package draw

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// The lines that meet in one cell of the drawing.
const (
	up = 1 << iota
	down
	left
	right
)

var glyphs = []rune(" │││─┘┐┤─└┌├─┴┬┼")

const (
	// deepest bounds the width of a drawing; a deeper tree is listed without lines.
	deepest = 48
	// widestPadded keeps one very long form from padding all the others.
	widestPadded = 32
)

// Text draws a tree with a word on each line and the root at the left.
func Text(w io.Writer, t Tree) error {
	var out []byte
	if heading := strings.TrimSpace(t.ID + "  " + t.Text); heading != "" {
		out = fmt.Appendf(out, "# %s\n", terminal.Safe(heading))
	}
	rows := make([][]string, len(t.Words))
	var widths [6]int
	for i, word := range t.Words {
		rows[i] = []string{terminal.Safe(word.Form), strconv.Itoa(i + 1), terminal.Safe(word.UPOS), strconv.Itoa(word.Head), terminal.Safe(word.Deprel)}
		if t.Lemmas {
			rows[i] = slices.Insert(rows[i], 2, terminal.Safe(cmp.Or(word.Lemma, "_")))
		}
		for c, cell := range rows[i] {
			widths[c] = max(widths[c], min(uniseg.StringWidth(cell), widestPadded))
		}
	}
	lines := newGrid(&t)
	for i, row := range rows {
		line := lines.row(i)
		for c, cell := range row {
			line += cell + strings.Repeat(" ", max(widths[c]-uniseg.StringWidth(cell), 0)+2)
		}
		if t.Picked.Has(t.Words[i].Deprel) {
			line += "* "
		}
		if word := &t.Words[i]; t.doubtful(word) {
			line += fmt.Sprintf("? %.2f", word.Confidence)
		}
		out = append(append(out, strings.TrimRight(line, " ")...), '\n')
	}
	_, err := w.Write(append(out, '\n'))
	return err
}

// A grid holds the lines of a drawing by level and word. Level 0 is next to the
// words, and each head has a bracket on a level above all its dependents'.
type grid [][]byte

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
