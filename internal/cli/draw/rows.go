package draw

// A row is the words from first up to end, drawn on one line.
type row struct{ first, end int }

func (r row) has(word int) bool { return r.first <= word && word < r.end }

func sum(widths []int) (total int) {
	for _, width := range widths {
		total += width
	}
	return total
}

// wrap cuts words of these widths into rows that fit the page, as even as it can
// make them, at places that few arcs pass over.
func wrap(t *Tree, widths []int) []row {
	remaining := sum(widths)
	if remaining <= pageWidth {
		return []row{{0, len(widths)}}
	}
	const (
		room = pageWidth - 2*edge
		// Cutting one arc is as bad as a row that is this much too long, or half this much too short.
		pixelsPerArc = 150
	)
	arcsOver := arcsOverGaps(t)
	var rows []row
	for first := 0; first < len(widths); first = rows[len(rows)-1].end {
		rowsLeft := (remaining + room - 1) / room
		even := remaining / rowsLeft
		bestEnd, leastCost, width := first, 0, 0
		for end := first + 1; end <= len(widths); end++ {
			width += widths[end-1]
			if width > room && bestEnd > first {
				break
			}
			cost := pixelsPerArc*arcsOver[end] + max(width-even, 2*(even-width))
			if bestEnd == first || cost < leastCost {
				bestEnd, leastCost = end, cost
			}
		}
		rows = append(rows, row{first, bestEnd})
		remaining -= sum(widths[first:bestEnd])
	}
	return rows
}

// arcsOverGaps counts the arcs that pass over the gap before each word.
func arcsOverGaps(t *Tree) []int {
	over := make([]int, len(t.Words)+1)
	for i, w := range t.Words {
		if w.Head != 0 {
			over[min(i, w.Head-1)+1]++
			over[max(i, w.Head-1)+1]--
		}
	}
	for i := range t.Words {
		over[i+1] += over[i]
	}
	return over
}
