package draw

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// Sizes in pixels. The fonts are monospaced, so widths follow from the text.
const (
	// pageWidth leaves a window of 1,400 its margins and a scroll bar.
	pageWidth   = 1330
	edge        = 44 // on each side of a wrapped row, for the numbers of words in other rows
	formCell    = 9  // the width of a character of a form
	smallCell   = 7  // and of any other text
	wordGap     = 18
	levelHeight = 22
	topMargin   = 14
	formHeight  = 18
	smallHeight = 15
	rowGap      = 12
	boxPadding  = 4 // around an entity
)

// A figure is one sentence's picture. Its exported fields are for figure.html.
type figure struct {
	ID, Text      string
	RightToLeft   bool
	Width, Height int
	Boxes         []box
	Arcs          []arc
	Labels        []label

	tree         *Tree
	basic, extra *layer
	entities     []conllu.Entity // those that do not end before the next row
	widths       []int           // by word
	margin       int
	hasLemmas    bool
}

type label struct {
	X, Y              int
	Class, Text, Hint string
}

// A box is the background of an entity.
type box struct {
	X, Y, Width, Height int
	Class               string
}

// HTML writes a tree as a figure with an SVG arc diagram, in as many rows as the page needs.
func HTML(w io.Writer, t Tree) error {
	f := figure{
		ID: terminal.Safe(t.ID), Text: terminal.Safe(t.Text), RightToLeft: t.runsRightToLeft(),
		tree: &t, basic: newLayer(len(t.Words)), extra: newLayer(len(t.Words)), entities: slices.Collect(conllu.Entities(t.Words)),
	}
	for i := range t.Words {
		f.addLinks(i)
		f.widths = append(f.widths, f.widthOfWord(i))
		f.hasLemmas = f.hasLemmas || t.Words[i].Lemma != ""
	}
	rows := wrap(&t, f.widths)
	if len(rows) > 1 {
		f.margin = edge
	}
	for _, r := range rows {
		f.Width = max(f.Width, sum(f.widths[r.first:r.end])+2*f.margin)
	}
	for _, r := range rows {
		f.addRow(r)
	}
	return templates().ExecuteTemplate(w, "figure.html", f)
}

// addLinks adds the arcs that arrive at word i.
func (f *figure) addLinks(i int) {
	t, w := f.tree, &f.tree.Words[i]
	newLink := func(head int, label string, classes ...string) link {
		if t.Relations.Has(label) {
			classes = append(classes, "picked")
		}
		return link{head: head - 1, dependent: i, text: terminal.Safe(label), classes: classes}
	}
	if t.doubtful(w) {
		k := newLink(w.Head, t.labelOf(w), "doubtful")
		k.text += fmt.Sprintf(" %.2f", w.Confidence)
		f.basic.add(k)
	} else {
		f.basic.add(newLink(w.Head, t.labelOf(w)))
	}
	for _, a := range t.extraArcs(i) {
		f.extra.add(newLink(a.Head, a.Label, "extra"))
	}
}

// widthOfWord makes room for all that is written above and below word i.
func (f *figure) widthOfWord(i int) int {
	w := &f.tree.Words[i]
	small := max(cells(w.UPOS), cells(w.Lemma), cells(w.Entity))
	for _, k := range slices.Concat(f.basic.to[i], f.extra.to[i]) {
		small = max(small, cells(k.text))
	}
	return wordGap + max(formCell*cells(w.Form), smallCell*small)
}

// cells returns a text's width in characters of the monospaced font. Few such fonts have
// other alphabets than these three, so the browser takes those from a font whose letters
// may be wider by a third. Chinese, Japanese and Korean count two cells a character already.
func cells(text string) int {
	text = terminal.Safe(text)
	inOtherFont := func(c rune) bool {
		return unicode.IsLetter(c) && !unicode.In(c, unicode.Latin, unicode.Greek, unicode.Cyrillic) && uniseg.StringWidth(string(c)) == 1
	}
	width := uniseg.StringWidth(text)
	if strings.ContainsFunc(text, inOtherFont) {
		width += (width + 2) / 3
	}
	return width
}

// addRow draws the tree's arcs above the row's words, and the extra arcs below them.
func (f *figure) addRow(r row) {
	xs := f.placesIn(r)
	above, below := f.basic.piecesIn(r), f.extra.piecesIn(r)
	top := f.Height + topMargin + stack(above, r.end-r.first)*levelHeight
	var bottom int
	for i := r.first; i < r.end; i++ {
		bottom = f.addWord(i, xs[1+i-r.first], top)
	}
	bottom = f.addEntities(r, xs, top, bottom)
	f.Height = bottom + rowGap + stack(below, r.end-r.first)*levelHeight
	if len(below) > 0 {
		f.Height += rowGap
	}
	for _, p := range above {
		f.Arcs = append(f.Arcs, newArc(p, xs[p.from+1], xs[p.to+1], top, upwards))
	}
	for _, p := range below {
		a := newArc(p, xs[p.from+1], xs[p.to+1], bottom+rowGap/2, downwards)
		a.Class = cmp.Or(a.Class, "extra")
		f.Arcs = append(f.Arcs, a)
	}
}

// placesIn returns the x of the edge where a row starts, of the middle of each of its
// words, and of the edge where it ends.
func (f *figure) placesIn(r row) []int {
	xs, x := []int{0}, f.margin
	for _, width := range f.widths[r.first:r.end] {
		xs = append(xs, x+width/2)
		x += width
	}
	xs = append(xs, x+f.margin)
	if f.RightToLeft {
		for i := range xs {
			xs[i] = f.Width - xs[i]
		}
	}
	return xs
}

// addWord returns the y of its last line.
func (f *figure) addWord(i, x, top int) (y int) {
	word := &f.tree.Words[i]
	y = top + formHeight
	form := label{X: x, Y: y, Class: "form", Text: terminal.Safe(word.Form), Hint: terminal.Safe(strings.TrimSpace(word.XPOS + " " + word.Feats))}
	if f.tree.Lemmas.Has(word.Lemma) {
		form.Class += " picked"
	}
	f.Labels = append(f.Labels, form)
	addLine := func(class, text string) {
		y += smallHeight
		f.Labels = append(f.Labels, label{X: x, Y: y, Class: class, Text: terminal.Safe(text)})
	}
	addLine("", word.UPOS)
	if f.hasLemmas {
		addLine("lemma", word.Lemma)
	}
	if f.margin > 0 {
		addLine("number", strconv.Itoa(i+1))
	}
	return y
}

// addEntities puts a box behind the part of each entity that is in a row, with the
// entity's type on a new last line. It returns the row's new bottom.
func (f *figure) addEntities(r row, xs []int, top, bottom int) int {
	for len(f.entities) > 0 && f.entities[0].End <= r.first {
		f.entities = f.entities[1:]
	}
	newBottom := bottom
	for _, e := range f.entities {
		if e.First >= r.end {
			break
		}
		first, end := max(e.First, r.first), min(e.End, r.end)
		leftmost := first
		if f.RightToLeft {
			leftmost = end - 1
		}
		b := box{
			X: xs[1+leftmost-r.first] - f.widths[leftmost]/2 + boxPadding, Width: sum(f.widths[first:end]) - 2*boxPadding,
			Y: top + 1, Height: bottom + smallHeight + boxPadding - top, Class: entityColours[e.Type],
		}
		f.Boxes = append(f.Boxes, b)
		f.Labels = append(f.Labels, label{X: b.X + b.Width/2, Y: bottom + smallHeight, Class: "entity", Text: terminal.Safe(e.Type)})
		newBottom = bottom + smallHeight + boxPadding
	}
	return newBottom
}

// entityColours has the classes of page.html. Any other type is grey.
var entityColours = map[string]string{"PER": "person", "LOC": "place", "ORG": "organisation"}
