package scan

import "strings"

// An Atom is a run of letters or of digits, one character of a script without
// spaces, a mark, an emoji or an address.
type Atom struct {
	Key        Key
	First, End int // its cells
	Shape      Shape
	Gap        Gap  // before it
	Quoted     bool // a single quotation mark was opened shortly before
}

// A Gap is what lies between two atoms.
type Gap uint8

// The kinds of gap. A token may span only the first two.
const (
	NoGap      Gap = iota
	OneSpace       // a single space, perhaps a no-break or a thin one
	OtherSpace     // any other white space
	Wrap           // a line end in Chinese or Japanese, which stands for no space
)

// Len returns the number of cells.
func (a *Atom) Len() int { return a.End - a.First }

// Spaced reports whether a reader sees a space before the atom.
func (a *Atom) Spaced() bool { return a.Gap == OneSpace || a.Gap == OtherSpace }

const (
	// Margin is how far a caller may look past the first and last atom.
	Margin = 4
	// LongestAtom is in bytes; the cell that passes it is the last.
	LongestAtom = 2048

	shortestRuler    = 3  // in cells
	longestSyllable  = 8  // in cells
	longestQuotation = 60 // in atoms; one that is not closed by then is forgotten
)

// Read scans a text into cells and atoms.
func (t *Text) Read(text string) {
	t.ReadCells(text)
	t.Atoms = t.Atoms[:0]
	t.addMargin(0)
	cells, last := t.Cells, len(t.Cells)-1
	gap := OtherSpace
	searched := 0 // see address
	for i := 0; i < last; {
		if cells[i].Shape == Space {
			gap = t.gap(i)
			i++
			continue
		}
		end, shape := t.run(i)
		if shape.IsAlphanumeric() && shape != Caseless && (cells[end].Shape.IsMark() || cells[end].Shape.IsAlphanumeric()) {
			if address := t.address(i, end, &searched); address > 0 {
				end, shape = address, Address
			}
		}
		t.Atoms = append(t.Atoms, Atom{Key: atomKey(cells[i:end], shape), First: i, End: end, Shape: shape, Gap: gap})
		i, gap = end, NoGap
	}
	t.addMargin(last)
	t.orientQuotes()
}

// atomKey gives all emoji one key, and likewise addresses, handles, ellipses, quotation
// marks, and rulers of one mark whatever their length.
func atomKey(cells []Cell, shape Shape) Key {
	switch shape {
	case Emoji, Address, Handle, Ellipsis:
		return Key(0).Add(rune(shape))
	case OpeningQuote, ClosingQuote:
		return Key(0).Add('"')
	case Ruler:
		cells = cells[:shortestRuler]
	}
	return Key(0).Extend(cells)
}

func (t *Text) addMargin(cell int) {
	for range Margin {
		t.Atoms = append(t.Atoms, Atom{First: cell, End: cell, Gap: OtherSpace})
	}
}

// gap classifies the white space in a cell.
func (t *Text) gap(i int) Gap {
	if i == 0 {
		return OtherSpace
	}
	space := t.Slice(i, i+1)
	if space == " " || space == "\u00a0" || space == "\u202f" || space == "\u2009" {
		return OneSpace
	}
	if (t.Cells[i-1].Shape.IsWide() || t.Cells[i+1].Shape.IsWide()) && strings.ContainsAny(space, "\r\n") {
		return Wrap
	}
	return OtherSpace
}

// fits reports whether an atom that starts at the cell first has room for cell i.
func (t *Text) fits(first, i int) bool { return t.Cells[i].Start-t.Cells[first].Start < LongestAtom }

// run finds the atom that starts at a cell, unless it is an address.
func (t *Text) run(first int) (end int, shape Shape) {
	cells := t.Cells
	end, shape = first+1, cells[first].Shape
	switch {
	case shape == Lower || shape == Upper:
		return t.casedRun(first)
	case shape == Caseless || shape == Digit:
		for cells[end].Shape == shape && t.fits(first, end) {
			end++
		}
		if shape == Digit { // the shapes from Digit to ManyDigits count the digits
			shape += Shape(min(end-first-1, int(ManyDigits-Digit)))
		}
	case shape == Syllable:
		for cells[end].Shape == Syllable && end-first < longestSyllable && boundInThai(t.Slice(end-1, end), t.Slice(end, end+1)) {
			end++
		}
	case shape.IsMark():
		return t.markRun(first)
	}
	return end, shape
}

// casedRun finds a run of letters that have case, and the pattern of its capitals.
func (t *Text) casedRun(first int) (end int, shape Shape) {
	cells, capitals := t.Cells, 0
	limit := cells[first].Start + LongestAtom
	for end = first; cells[end].Start < limit; end++ {
		if s := cells[end].Shape; s == Upper {
			capitals++
		} else if s != Lower {
			break
		}
	}
	switch {
	case end == first+1 && capitals == 0:
		return end, Letter
	case end == first+1:
		return end, Initial
	case capitals == 0:
		return end, Lower
	case capitals == end-first:
		return end, Upper
	case cells[first].Shape == Upper:
		return end, Title
	}
	return end, Mixed
}

// boundInThai reports two cells that spelling keeps in one syllable: a vowel
// written before or after its consonant, a vowel that needs a final consonant, or
// a silent letter.
func boundInThai(left, right string) bool {
	const size = len("ก")
	if len(left) < size || len(right) < size {
		return false
	}
	before, after := left[:size], right[:size]
	return "เ" <= before && before <= "ไ" || after == "ะ" || after == "า" || after == "ๅ" ||
		strings.HasPrefix(left[size:], "ั") || strings.HasSuffix(right, "์")
}

// markRun finds the atom that starts with a mark: an emoticon, a handle, a row of one
// mark, or the mark alone.
func (t *Text) markRun(first int) (end int, shape Shape) {
	if end := t.emoticon(first); end > 0 {
		return end, Emoji
	}
	if end := t.handle(first); end > 0 {
		return end, Handle
	}
	cells := t.Cells
	end, shape = first+1, cells[first].Shape
	// Typewriters double a comma or an apostrophe for a quotation mark.
	if cells[end].Shape == shape && cells[end+1].Shape != shape {
		if shape == Apostrophe && t.Source[cells[first].Start] == '`' || shape == Comma && (first == 0 || cells[first-1].Shape == Space) {
			return end + 1, OpeningQuote
		}
		if shape == Apostrophe && t.Source[cells[first].Start] == '\'' {
			return end + 1, ClosingQuote
		}
	}
	isQuoteOrBracket := Apostrophe <= shape && shape <= ClosingBracket
	if isQuoteOrBracket || shape == Exclamation || shape == WideStop {
		return end, shape
	}
	for cells[end].Rune == cells[first].Rune && t.fits(first, end) {
		end++
	}
	switch {
	case shape == Ellipsis || shape == Dash:
		return end, shape
	case end-first < shortestRuler:
		return first + 1, shape
	case shape == Stop:
		return end, Ellipsis
	}
	return end, Ruler
}

// orientQuotes tells opening quotation marks from closing ones. Languages use the same mark
// for opposite ends, so the spaces around it decide first, and then its usual direction.
// Straight marks with no such evidence open and close by turns.
func (t *Text) orientQuotes() {
	// A quotation in double or in single marks counts as open before these atoms.
	doubleOpenUntil, singleOpenUntil := 0, 0
	for i := Margin; i < len(t.Atoms)-Margin; i++ {
		a := &t.Atoms[i]
		if a.Shape < Apostrophe || a.Shape > ClosingQuote { // no apostrophe or quotation mark
			continue
		}
		previous, next := &t.Atoms[i-1], &t.Atoms[i+1]
		// Some punctuation counts as a space.
		spaceBefore := a.Spaced() || previous.Shape == OpeningBracket
		spaceAfter := next.Spaced() || next.Shape == Stop || next.Shape == Comma || next.Shape == ClosingBracket
		if a.Shape == Apostrophe {
			a.Quoted = i < singleOpenUntil
			if !spaceAfter && (spaceBefore || previous.Shape == OpeningQuote) {
				singleOpenUntil = i + longestQuotation
			} else if spaceAfter {
				singleOpenUntil = 0
			}
			continue
		}
		opens := a.Shape == OpeningQuote || a.Shape == Quote && i >= doubleOpenUntil
		if spaceBefore != spaceAfter && (a.Shape == Quote || !t.isSpacedInside(a, spaceBefore)) {
			opens = spaceBefore
		}
		if opens {
			a.Shape, doubleOpenUntil = OpeningQuote, i+longestQuotation
		} else {
			a.Shape, doubleOpenUntil = ClosingQuote, 0
		}
	}
}

// isSpacedInside reports a mark whose one space says nothing of its side: a
// Chinese or Japanese one, or a French one before punctuation.
func (t *Text) isSpacedInside(a *Atom, spaceBefore bool) bool {
	next := t.Cells[a.End].Shape
	if spaceBefore {
		return a.Shape == ClosingQuote && (next.IsTerminal() || next == Colon || next.IsUnspaced())
	}
	return a.Shape == OpeningQuote && a.First > 0 && (t.Cells[a.First-1].Shape.IsUnspaced() || t.Slice(a.First-1, a.End) == "’«" || t.Slice(a.First-1, a.End) == "'«")
}
