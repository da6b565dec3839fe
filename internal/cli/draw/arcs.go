package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// A link is an arc to draw, between words that are counted from 0.
type link struct {
	head, dependent int // the root's head is -1
	text            string
	classes         []string
}

// A layer is the arcs on one side of the words.
type layer struct {
	to         [][]link // by dependent
	dependents [][]int  // by head, in order
}

func newLayer(words int) *layer {
	return &layer{to: make([][]link, words), dependents: make([][]int, words)}
}

// add must be called in the order of the dependents.
func (l *layer) add(k link) {
	l.to[k.dependent] = append(l.to[k.dependent], k)
	if k.head >= 0 {
		l.dependents[k.head] = append(l.dependents[k.head], k.dependent)
	}
}

// A piece is the part of an arc that lies in one row. Its ends are places in the
// row, where -1 and the row's length are its edges. The root's arc has both at its word.
type piece struct {
	from, to int
	link     *link // nil if the dependent is in another row
	others   []int // the words in other rows that it leads to
	level    int
}

// piecesIn lists a row's arcs. Those that leave it from one word by one edge share a piece.
func (l *layer) piecesIn(r row) []piece {
	place := func(word int) int { return min(max(word, r.first-1), r.end) - r.first }
	var pieces []piece
	for i := r.first; i < r.end; i++ {
		for _, k := range l.to[i] {
			p := piece{from: place(i), to: place(i), link: &k}
			if k.head >= 0 {
				p.from = place(k.head)
			}
			if k.head >= 0 && !r.has(k.head) {
				p.others = []int{k.head}
			}
			pieces = append(pieces, p)
		}
		first, _ := slices.BinarySearch(l.dependents[i], r.first)
		end, _ := slices.BinarySearch(l.dependents[i], r.end)
		for _, others := range [][]int{l.dependents[i][:first], l.dependents[i][end:]} {
			if len(others) > 0 {
				pieces = append(pieces, piece{from: place(i), to: place(others[0]), others: others})
			}
		}
	}
	return pieces
}

// stack puts each piece above all shorter ones that it overlaps, and the root's
// above all that touch its word. It returns the highest level.
func stack(pieces []piece, words int) (highest int) {
	length := func(p piece) int {
		if p.from == p.to {
			return words + 2
		}
		return max(p.from-p.to, p.to-p.from)
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return length(a) - length(b) })
	overGap := make([]int, words+1) // the highest level so far over the gap before each place
	for i := range pieces {
		p := &pieces[i]
		gaps := overGap[min(p.from, p.to)+1 : max(p.from, p.to)+1]
		if p.from == p.to {
			gaps = overGap[p.to : p.to+2]
		}
		p.level = slices.Max(gaps) + 1
		for gap := range gaps {
			gaps[gap] = p.level
		}
		highest = max(highest, p.level)
	}
	return highest
}

// The ways in which arcs leave the words, as signs of y.
const (
	upwards   = -1
	downwards = 1
)

// An arc is a piece as SVG.
type arc struct {
	Class, Line, Arrow string
	Labels             []label
}

// newArc draws a piece between two values of x. It starts and ends at y = base.
func newArc(p piece, from, to, base, away int) arc {
	const (
		corner      = 7 // the radius of a bend
		headOffset  = 6 // parts the arcs that leave a word from those that arrive
		arrowLength = 7
		labelRise   = 3
	)
	side := 1
	if to < from {
		side = -1
	}
	start, level := from+side*headOffset, base+away*p.level*levelHeight
	tip, labelY := base+away*arrowLength/2, level-labelRise
	leave := fmt.Sprintf("M%d %dV%dq0 %d %d %d", start, base, level-away*corner, away*corner, side*corner, away*corner)
	arrive := fmt.Sprintf("H%dq%d 0 %d %dV%d", to-side*corner, side*corner, side*corner, -away*corner, tip)
	if p.link == nil {
		return arc{Line: fmt.Sprintf("%sH%d", leave, to), Labels: []label{numbers(p.others, to, -side, labelY)}}
	}
	a := arc{Class: strings.Join(p.link.classes, " "), Arrow: fmt.Sprintf("M%d %dl-3 %dh6z", to, base, away*arrowLength)}
	labelX := (start + to) / 2
	switch {
	case p.others != nil:
		a.Line = fmt.Sprintf("M%d %d%s", from, level, arrive)
		a.Labels = []label{numbers(p.others, from, side, labelY)}
		labelX = to - side*smallCell*uniseg.StringWidth(p.link.text)/2
	case from == to:
		a.Line, labelX = fmt.Sprintf("M%d %dV%d", to, level, tip), to
	default:
		a.Line = leave + arrive
	}
	a.Labels = append(a.Labels, label{X: labelX, Y: labelY, Text: p.link.text})
	return a
}

// numbers names a few words, beside an edge and towards one side of it.
func numbers(words []int, x, side, y int) label {
	const most = 2
	var names []string
	for _, word := range words[:min(len(words), most)] {
		names = append(names, strconv.Itoa(word+1))
	}
	text := strings.Join(names, ",")
	if len(words) > most {
		text += "…"
	}
	return label{X: x + side*(smallCell*uniseg.StringWidth(text)/2+1), Y: y, Class: "number", Text: text}
}
