package linear

import (
	"context"
	"math/rand/v2"
	"slices"
)

// LongestPiece is the most items that a Division keeps together.
const LongestPiece = 16

// A Division finds the best way to cut a row of items into pieces, by the Viterbi
// algorithm for a semi-Markov model. The score of a way is the sum of those of its
// cuts and of its pieces.
type Division struct{ items []item }

type item struct {
	pieces [LongestPiece]int32 // of those that end with the item, by length less 1
	cut    int32               // before the item
	best   int64               // of the items up to this one
	length int                 // of the last piece on that way
}

// Reset starts a row in which every score is 0.
func (d *Division) Reset(items int) {
	d.items = slices.Grow(d.items[:0], items)[:items]
	clear(d.items)
}

// ScoreCut sets the score of a cut before an item.
func (d *Division) ScoreCut(item, score int) { d.items[item].cut = int32(score) }

// ScorePiece sets the score of the piece of items from first up to end.
func (d *Division) ScorePiece(first, end, score int) {
	d.items[end-1].pieces[end-first-1] = int32(score)
}

// Solve finds the best division.
func (d *Division) Solve() {
	items := d.items
	for last := range items {
		it := &items[last]
		for n := range min(last+1, LongestPiece) {
			score := int64(it.pieces[n])
			if first := last - n; first > 0 {
				score += items[first-1].best + int64(items[first].cut)
			}
			if n == 0 || score > it.best {
				it.best, it.length = score, n+1
			}
		}
	}
}

// Start returns where the piece starts that ends at a cut, or at the row's end.
func (d *Division) Start(end int) int { return end - d.items[end-1].length }

// Rows are examples of divisions. The zero value is empty.
type Rows struct {
	hashes []uint32
	parts  []part
	joined []bool // for every item of every row, to the one before
	rows   []row
	open   row
}

// A part is a piece, or a cut before the first item if it has no length.
type part struct {
	hashes        int32 // where they start
	first         int32
	count, length uint8
}

type row struct{ firstPart, endPart, firstItem, endItem int32 }

// AddCut describes the cut before an item of the open row.
func (r *Rows) AddCut(f *Features, item int) { r.AddPiece(f, item, item) }

// AddPiece describes a piece of the open row.
func (r *Rows) AddPiece(f *Features, first, end int) {
	r.parts = append(r.parts, part{int32(len(r.hashes)), int32(first), uint8(f.count), uint8(end - first)})
	r.hashes = append(r.hashes, f.hashes()...)
}

// AddItem adds an item to the open row, and says if it rightly continues a piece.
func (r *Rows) AddItem(joined bool) { r.joined = append(r.joined, joined) }

// Close ends the open row.
func (r *Rows) Close() {
	r.open.endPart, r.open.endItem = int32(len(r.parts)), int32(len(r.joined))
	r.rows = append(r.rows, r.open)
	r.open = row{firstPart: r.open.endPart, firstItem: r.open.endItem}
}

// Size returns the number of features in all the rows.
func (r *Rows) Size() int { return len(r.hashes) }

// Learn minimises the structured hinge loss by AdaGrad, with a margin for each
// wrong cut, and returns the mean of the weights after the later epochs.
func (r *Rows) Learn(ctx context.Context, s Settings, seed uint64) (Weights, error) {
	if len(r.rows) == 0 {
		return nil, ctx.Err()
	}
	l := rowLearner{Rows: r, descent: newDescent(s, seed)}
	order, sums, summed := rand.New(l.random), make([]float32, s.Size), 0
	for epoch := range s.Epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		order.Shuffle(len(r.rows), func(i, j int) { r.rows[i], r.rows[j] = r.rows[j], r.rows[i] })
		for _, row := range r.rows {
			l.step(row)
		}
		if epoch >= s.Epochs/3 {
			summed++
			for i, p := range l.parameters {
				sums[i] += p.weight
			}
		}
	}
	for i, sum := range sums {
		l.parameters[i].weight = sum / float32(summed)
	}
	return l.weights(), nil
}

type rowLearner struct {
	*Rows
	descent
	division Division
	found    []bool // like Rows.joined
}

func (l *rowLearner) step(r row) {
	const precision, margin = 1 << 10, 2 << 10
	parts, right := l.parts[r.firstPart:r.endPart], l.joined[r.firstItem:r.endItem]
	l.drawDropout()
	l.division.Reset(len(right))
	for _, p := range parts {
		score := int(l.addWeights(0, l.hashes[p.hashes:][:p.count]) * precision)
		switch {
		case p.length > 0:
			l.division.ScorePiece(int(p.first), int(p.first)+int(p.length), score)
		case right[p.first]:
			l.division.ScoreCut(int(p.first), score+margin)
		default:
			l.division.ScoreCut(int(p.first), score-margin)
		}
	}
	l.division.Solve()
	l.found = append(l.found[:0], right...)
	for end := len(right); end > 0; end = l.division.Start(end) {
		for i := l.division.Start(end); i < end; i++ {
			l.found[i] = i > l.division.Start(end)
		}
	}
	if slices.Equal(l.found, right) {
		return
	}
	for _, p := range parts {
		if gradient := p.presence(l.found) - p.presence(right); gradient != 0 {
			l.update(l.hashes[p.hashes:][:p.count], gradient)
		}
	}
}

// presence is 1 if a division has the part, and otherwise 0.
func (p part) presence(joined []bool) float32 {
	first, end := int(p.first), int(p.first)+int(p.length)
	if joined[first] || end < len(joined) && joined[end] || p.length > 0 && slices.Contains(joined[first+1:end], false) {
		return 0
	}
	return 1
}
