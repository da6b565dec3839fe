package draw

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/rivo/uniseg"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// PageStart is the head of a page, which the output of HTML follows. HTML lets
// the closing tags go, so a page cut short is still valid.
//
//go:embed page.html
var PageStart string

//go:embed figure.html
var figureSource string

var figureTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("figure").Parse(figureSource))
})

// Sizes in pixels. The fonts are monospaced, so widths follow from the text.
const (
	formCell    = 9
	smallCell   = 7
	wordGap     = 22
	levelHeight = 24
	topMargin   = 14
	wordsHeight = 42
	corner      = 7
	// headOffset parts the arcs that leave a word from the one that arrives.
	headOffset = 6
)

type figure struct {
	ID, Text      string
	Width, Height int
	FormY, TagY   int
	Words         []figureWord
	Arcs          []figureArc
}

type figureWord struct {
	X         int
	Form, Tag string
}

type figureArc struct {
	Line, Arrow string
	X, Y        int
	Label       string
	Doubtful    bool
}

// HTML writes a tree as a figure with an SVG arc diagram.
func HTML(w io.Writer, t Tree) error {
	levels := arcLevels(&t)
	base := topMargin + slices.Max(levels)*levelHeight
	f := figure{ID: terminal.Safe(t.ID), Text: terminal.Safe(t.Text), Height: base + wordsHeight, FormY: base + 18, TagY: base + 34}
	labels := make([]string, len(t.Words))
	for i := range t.Words {
		word := &t.Words[i]
		if labels[i] = terminal.Safe(word.Deprel); t.doubtful(word) {
			labels[i] += fmt.Sprintf(" %.2f", word.Confidence)
		}
		form, tag := terminal.Safe(word.Form), terminal.Safe(word.UPOS)
		width := wordGap + max(formCell*uniseg.StringWidth(form), smallCell*max(uniseg.StringWidth(tag), uniseg.StringWidth(labels[i])))
		f.Words = append(f.Words, figureWord{X: f.Width + width/2, Form: form, Tag: tag})
		f.Width += width
	}
	for i := range t.Words {
		word, to, top := &t.Words[i], f.Words[i].X, base-levels[i]*levelHeight
		arc := figureArc{
			Line: fmt.Sprintf("M%d %dV%d", to, top, base-4), Arrow: fmt.Sprintf("M%d %dl-3 -7h6z", to, base),
			X: to, Y: top - 3, Label: labels[i], Doubtful: t.doubtful(word),
		}
		if word.Head != 0 {
			side := 1
			if word.Head > i {
				side = -1
			}
			from := f.Words[word.Head-1].X + side*headOffset
			arc.X = (from + to) / 2
			arc.Line = fmt.Sprintf("M%d %dV%dq0 %d %d %dH%dq%d 0 %d %dV%d",
				from, base, top+corner, -corner, side*corner, -corner, to-side*corner, side*corner, side*corner, corner, base-4)
		}
		f.Arcs = append(f.Arcs, arc)
	}
	return figureTemplate().Execute(w, f)
}

// arcLevels puts each word's arc above all shorter arcs that it overlaps, and
// the root's above them all.
func arcLevels(t *Tree) []int {
	span := func(i int) (first, last int) {
		if head := t.Words[i].Head; head != 0 {
			return min(i, head-1), max(i, head-1)
		}
		return 0, len(t.Words)
	}
	order := make([]int, len(t.Words))
	for i := range order {
		order[i] = i
	}
	length := func(i int) int {
		first, last := span(i)
		return last - first
	}
	slices.SortStableFunc(order, func(a, b int) int { return length(a) - length(b) })
	levels, overGap := make([]int, len(t.Words)), make([]int, len(t.Words))
	for _, i := range order {
		first, last := span(i)
		levels[i] = slices.Max(overGap[first:last]) + 1
		for gap := first; gap < last; gap++ {
			overGap[gap] = levels[i]
		}
	}
	return levels
}
