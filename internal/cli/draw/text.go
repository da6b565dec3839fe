package draw

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

const (
	// widestPadded keeps one very long form from padding all the others.
	widestPadded = 32
	columnGap    = 2
)

// Text draws a tree with a word on each line and the root at the left.
func Text(w io.Writer, t Tree) error {
	out := t.appendHeading(nil)
	rows := t.table()
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], min(uniseg.StringWidth(cell), widestPadded))
		}
	}
	lines := newGrid(&t)
	for i, row := range rows {
		line := lines.row(i)
		for c, cell := range row {
			padding := max(widths[c]-uniseg.StringWidth(cell), 0) + columnGap
			line += cell + strings.Repeat(" ", padding)
		}
		out = append(out, strings.TrimRight(line+t.marks(i), " ")...)
		out = append(out, '\n')
	}
	_, err := w.Write(append(out, '\n'))
	return err
}

func (t *Tree) appendHeading(out []byte) []byte {
	isolate := leftToRightIsolate
	if t.runsRightToLeft() {
		isolate = rightToLeftIsolate
	}
	heading := strings.TrimSpace(isolated(terminal.Safe(t.ID), leftToRightIsolate) + "  " + isolated(terminal.Safe(t.Text), isolate))
	if heading == "" {
		return out
	}
	return fmt.Appendf(out, "# %s\n", heading)
}

// table returns the cells of each word's line.
func (t *Tree) table() [][]string {
	word := func(text string) string { return isolated(terminal.Safe(text), rightToLeftIsolate) }
	label := func(text string) string { return isolated(terminal.Safe(text), leftToRightIsolate) }
	rows, hasEntities := make([][]string, len(t.Words)), t.hasEntities()
	for i := range t.Words {
		w := &t.Words[i]
		row := []string{word(w.Form), strconv.Itoa(i + 1)}
		if t.ShowLemmas {
			row = append(row, word(cmp.Or(w.Lemma, "_")))
		}
		row = append(row, label(w.UPOS), strconv.Itoa(w.Head), label(t.labelOf(w)))
		if hasEntities {
			row = append(row, label(w.Entity))
		}
		rows[i] = row
	}
	return rows
}

// marks returns what ends word i's line.
func (t *Tree) marks(i int) string {
	var marks []string
	w := &t.Words[i]
	if t.HasPickedRelation(i) || t.Lemmas.Has(w.Lemma) {
		marks = append(marks, "*")
	}
	if t.doubtful(w) {
		marks = append(marks, fmt.Sprintf("? %.2f", w.Confidence))
	}
	for _, a := range t.extraArcs(i) {
		marks = append(marks, fmt.Sprintf("+ %d %s", a.Head, isolated(terminal.Safe(a.Label), leftToRightIsolate)))
	}
	return strings.Join(marks, " ")
}
