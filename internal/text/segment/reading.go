package segment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A reading is a text as the model is shown it: in the model's own spelling, and with
// its lines joined. It can find the place in the source of any place in itself.
type reading struct {
	source string
	// lineEdits join the lines. Each deletes a line end, perhaps with the hyphen before
	// it, or makes it one space.
	lineEdits []spelling.Edit
	edits     []spelling.Edit // those and the folds, in order
	starts    []int           // of each edit's replacement, in the reading
}

// respell returns the reading of a source whose lineEdits have been set.
func (r *reading) respell(source string, folds spelling.Folds) string {
	r.source, r.edits, r.starts = source, r.edits[:0], r.starts[:0]
	at := 0
	foldUpTo := func(end int) {
		first := len(r.edits)
		r.edits = folds.AppendEdits(r.edits, source[at:end])
		for i := first; i < len(r.edits); i++ {
			r.edits[i].Start += at
			r.edits[i].End += at
		}
	}
	for _, e := range r.lineEdits {
		foldUpTo(e.Start)
		r.edits = append(r.edits, e)
		at = e.End
	}
	foldUpTo(len(source))
	if len(r.edits) == 0 {
		return source
	}
	var read strings.Builder
	read.Grow(len(source))
	at = 0
	for _, e := range r.edits {
		read.WriteString(source[at:e.Start])
		r.starts = append(r.starts, read.Len())
		read.WriteString(e.Text)
		at = e.End
	}
	read.WriteString(source[at:])
	return read.String()
}

// inSource returns the source's offset for one in the reading. What was deleted goes
// with the character before it, and a replacement goes whole with its first character.
func (r *reading) inSource(offset int) int {
	if len(r.edits) == 0 {
		return offset
	}
	source, _ := r.locate(offset)
	return source
}

// locate is inSource, and also reports an offset inside a replacement, as between the
// letters of a ligature.
func (r *reading) locate(offset int) (source int, inReplacement bool) {
	later, _ := slices.BinarySearch(r.starts, offset+1) // the first edit that starts after the offset
	if later == 0 {
		return offset, false
	}
	e := &r.edits[later-1]
	into := offset - r.starts[later-1] // bytes from the start of its replacement
	if into == 0 && e.Text != "" {
		return e.Start, false
	}
	return e.End + max(into-len(e.Text), 0), into < len(e.Text)
}

// joinReplacements undoes any cut between the letters that one character is read as.
func (s *Segmenter) joinReplacements() {
	if len(s.reading.edits) == len(s.reading.lineEdits) { // no fold applied
		return
	}
	for i := scan.Margin + 1; i < len(s.states)-scan.Margin; i++ {
		if s.text.Atoms[i].Gap == scan.NoGap && !s.states[i].joined {
			_, s.states[i].joined = s.reading.locate(s.byteAt(i))
		}
	}
}

// linesIn returns the line ends that were joined between two offsets of the source.
func (r *reading) linesIn(start, end int) []spelling.Edit {
	startsAt := func(e spelling.Edit, offset int) int { return cmp.Compare(e.Start, offset) }
	first, _ := slices.BinarySearchFunc(r.lineEdits, start, startsAt)
	last, _ := slices.BinarySearchFunc(r.lineEdits, end, startsAt)
	return r.lineEdits[first:last]
}

// joined returns a span of the source on one line. With keepHyphens, only white
// space is taken out.
func (r *reading) joined(start, end int, keepHyphens bool) string {
	if len(r.lineEdits) == 0 {
		return r.source[start:end]
	}
	var lines string
	for _, e := range r.linesIn(start, end) {
		lines += r.source[start:e.Start]
		if keepHyphens {
			lines += strings.TrimRightFunc(r.source[e.Start:e.End], unicode.IsSpace)
		}
		lines += e.Text
		start = min(e.End, end)
	}
	return lines + r.source[start:end]
}

// joinToken sets Joined and the form of a token that spans a line end. The token's places
// count from offset bytes before the source.
func (r *reading) joinToken(t *Token, offset int) {
	start, end := t.Start-offset, t.End-offset
	if _, size := lineEnd(r.source[start:end]); size == 0 {
		return
	}
	// A line end that was deleted after the token is not part of it.
	end = start + len(strings.TrimRightFunc(r.source[start:end], unicode.IsSpace))
	t.End = offset + end
	if len(r.linesIn(start, end)) > 0 {
		t.Joined, t.form = r.joined(start, end, false), r.joined(start, end, true)
	}
}

// sourceAt returns the source's offset of a cell.
func (s *Segmenter) sourceAt(cell int) int { return s.reading.inSource(s.text.Cells[cell].Start) }

// spelled returns Cells[first:end] as the source spells them, on one line.
func (s *Segmenter) spelled(first, end int) string {
	return s.reading.joined(s.sourceAt(first), s.sourceAt(end), false)
}
