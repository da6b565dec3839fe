package draw

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// Sizes in pixels. The fonts are monospaced, so widths follow from the text.
const (
	// pageWidth leaves a window of 1,400 its margins and a scroll bar.
	pageWidth   = 1330
	edge        = 44 // on each side of a wrapped row, for the numbers of words in other rows
	formCell    = 9
	smallCell   = 7
	wordGap     = 18
	levelHeight = 22
	topMargin   = 14
	formHeight  = 18
	smallHeight = 15
	rowGap      = 12
	corner      = 7
	// headOffset parts the arcs that leave a word from the one that arrives.
	headOffset = 6
)

type figure struct {
	ID, Text      string
	Width, Height int
	Arcs          []arc
	Labels        []label

	tree            *Tree
	widths          []int
	lemmas, wrapped bool
}

type label struct {
	X, Y              int
	Class, Text, Hint string
}

type arc struct {
	Class, Line, Arrow string
	Labels             []label
}

// HTML writes a tree as a figure with an SVG arc diagram, in as many rows as the page needs.
func HTML(w io.Writer, t Tree) error {
	f := figure{ID: terminal.Safe(t.ID), Text: terminal.Safe(t.Text), tree: &t}
	cells := func(text string) int { return uniseg.StringWidth(terminal.Safe(text)) }
	dependents := make([][]int, len(t.Words))
	for i := range t.Words {
		word := &t.Words[i]
		f.widths = append(f.widths, wordGap+max(formCell*cells(word.Form), smallCell*max(cells(word.UPOS), cells(word.Lemma), cells(t.arcText(word)))))
		if f.lemmas = f.lemmas || word.Lemma != ""; word.Head != 0 {
			dependents[word.Head-1] = append(dependents[word.Head-1], i)
		}
	}
	rows := wrap(&t, f.widths)
	f.wrapped = len(rows) > 1
	for _, r := range rows {
		f.addRow(r, piecesOf(&t, r, dependents))
	}
	return templates().ExecuteTemplate(w, "figure.html", f)
}

func (t *Tree) arcText(w *conllu.Word) string {
	if t.doubtful(w) {
		return fmt.Sprintf("%s %.2f", w.Deprel, w.Confidence)
	}
	return w.Deprel
}

func (f *figure) addRow(r row, pieces []piece) {
	base := f.Height + topMargin + stack(pieces, r.end-r.first)*levelHeight
	margin := 0
	if f.wrapped {
		margin = edge
	}
	// xs has the left edge, the middle of each word, and the right edge.
	xs, x := []int{0}, margin
	for i := r.first; i < r.end; i++ {
		xs, x = append(xs, x+f.widths[i]/2), x+f.widths[i]
		f.Height = f.addWord(i, xs[len(xs)-1], base) + rowGap
	}
	xs, f.Width = append(xs, x+margin), max(f.Width, x+margin)
	for _, p := range pieces {
		f.addArc(p, xs[p.from+1], xs[p.to+1], base)
	}
}

// addWord returns where its last line stands.
func (f *figure) addWord(i, x, base int) (y int) {
	word := &f.tree.Words[i]
	y = base + formHeight
	f.Labels = append(f.Labels, label{x, y, "form", terminal.Safe(word.Form), terminal.Safe(strings.TrimSpace(word.XPOS + " " + word.Feats))})
	add := func(wanted bool, class, text string) {
		if wanted {
			y += smallHeight
			f.Labels = append(f.Labels, label{x, y, class, terminal.Safe(text), ""})
		}
	}
	add(true, "", word.UPOS)
	add(f.lemmas, "lemma", word.Lemma)
	add(f.wrapped, "number", strconv.Itoa(i+1))
	return y
}

func (f *figure) addArc(p piece, from, to, base int) {
	top, side := base-p.level*levelHeight, 1
	if to < from {
		side = -1
	}
	rise := fmt.Sprintf("M%d %dV%dq0 %d %d %d", from+side*headOffset, base, top+corner, -corner, side*corner, -corner)
	fall := fmt.Sprintf("H%dq%d 0 %d %dV%d", to-side*corner, side*corner, side*corner, corner, base-4)
	var a arc
	middle := (from + side*headOffset + to) / 2
	switch {
	case p.word < 0:
		a.Line = fmt.Sprintf("%sH%d", rise, to)
		a.Labels = []label{numbers(p.others, to, -side, top)}
	case p.others != nil:
		a.Line = fmt.Sprintf("M%d %d%s", from, top, fall)
		a.Labels, middle = []label{numbers(p.others, from, side, top)}, to-side*(f.widths[p.word]-wordGap)/2
	case from == to:
		a.Line, middle = fmt.Sprintf("M%d %dV%d", to, top, base-4), to
	default:
		a.Line = rise + fall
	}
	if p.word >= 0 {
		word := &f.tree.Words[p.word]
		a.Arrow = fmt.Sprintf("M%d %dl-3 -7h6z", to, base)
		a.Labels = append(a.Labels, label{X: middle, Y: top - 3, Text: terminal.Safe(f.tree.arcText(word))})
		if f.tree.doubtful(word) {
			a.Class = "doubtful"
		}
		if f.tree.Picked.Has(word.Deprel) {
			a.Class = strings.TrimSpace(a.Class + " picked")
		}
	}
	f.Arcs = append(f.Arcs, a)
}

// numbers names a few words, beside an edge and towards one side of it.
func numbers(words []int, x, side, top int) label {
	const most = 2
	var names []string
	for _, word := range words[:min(len(words), most)] {
		names = append(names, strconv.Itoa(word+1))
	}
	text := strings.Join(names, ",")
	if len(words) > most {
		text += "…"
	}
	return label{X: x + side*(smallCell*uniseg.StringWidth(text)/2+1), Y: top - 3, Class: "number", Text: text}
}
