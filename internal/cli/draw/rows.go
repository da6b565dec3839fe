package draw

import "slices"

// A row is the words from first up to end, drawn on one line.
type row struct{ first, end int }

func (r row) has(word int) bool { return r.first <= word && word < r.end }

// wrap cuts words of these widths into rows that fit the page, as even as it can
// make them, at places that few arcs pass over.
func wrap(t *Tree, widths []int) []row {
	left := 0
	for _, width := range widths {
		left += width
	}
	if left <= pageWidth {
		return []row{{0, len(widths)}}
	}
	over := make([]int, len(widths)+1) // the gap before each word
	for i, w := range t.Words {
		if w.Head != 0 {
			over[min(i, w.Head-1)+1]++
			over[max(i, w.Head-1)+1]--
		}
	}
	for i := range widths {
		over[i+1] += over[i]
	}
	const room, pixelsPerArc = pageWidth - 2*edge, 150
	var rows []row
	for first := 0; first < len(widths); first = rows[len(rows)-1].end {
		even := left / ((left + room - 1) / room)
		best, bestWidth, least := first, 0, 0
		for end, width := first+1, 0; end <= len(widths); end++ {
			if width += widths[end-1]; width > room && best > first {
				break
			}
			cost := pixelsPerArc*over[end] + max(width-even, 2*(even-width))
			if best == first || cost < least {
				best, bestWidth, least = end, width, cost
			}
		}
		rows, left = append(rows, row{first, best}), left-bestWidth
	}
	return rows
}

// A piece is the part of an arc that lies in one row. Its ends are places in the
// row, where -1 and the row's length are its edges.
type piece struct {
	from, to int
	word     int   // the dependent, or -1 if it is in another row
	others   []int // the words in other rows that it leads to
	level    int
}

// piecesOf lists a row's arcs. Those that leave it from one word by one edge share a piece.
func piecesOf(t *Tree, r row, dependents [][]int) []piece {
	place := func(word int) int { return min(max(word, r.first-1), r.end) - r.first }
	var pieces []piece
	for i := r.first; i < r.end; i++ {
		p := piece{from: place(i), to: place(i), word: i}
		if head := t.Words[i].Head - 1; head >= 0 {
			if p.from = place(head); !r.has(head) {
				p.others = []int{head}
			}
		}
		pieces = append(pieces, p)
		first, _ := slices.BinarySearch(dependents[i], r.first)
		end, _ := slices.BinarySearch(dependents[i], r.end)
		for _, others := range [][]int{dependents[i][:first], dependents[i][end:]} {
			if len(others) > 0 {
				pieces = append(pieces, piece{from: place(i), to: place(others[0]), word: -1, others: others})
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
	overGap := make([]int, words+1) // before each place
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
