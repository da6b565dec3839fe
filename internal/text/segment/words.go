package segment

import (
	"iter"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// Where spaces do not show the words, a row of atoms is divided as a whole, by
// the features of its cuts and of the words that result.

// inRow reports whether the boundary before an atom is decided with its row.
func (s *Segmenter) inRow(i int) bool {
	left, right := &s.text.Atoms[i-1], &s.text.Atoms[i]
	if right.Gap == scan.OneSpace {
		return s.model.habits&spacesInWords != 0 && left.Shape.IsWord() && right.Shape.IsWord()
	}
	return !right.Spaced() && s.model.habits&unspacedScript != 0 &&
		(left.Shape.IsUnspaced() || right.Shape.IsUnspaced()) && max(left.Shape, right.Shape) < scan.Emoji &&
		!isBarrier(left.Shape) && !isBarrier(right.Shape)
}

func isBarrier(shape scan.Shape) bool {
	return shape == scan.WideStop || shape == scan.Comma || scan.OpeningQuote <= shape && shape <= scan.Closing
}

// rows yields the first atom and the end of each row.
func (s *Segmenter) rows() iter.Seq2[int, int] {
	const longest = 1024
	return func(yield func(int, int) bool) {
		if s.model.habits&(spacesInWords|unspacedScript) == 0 {
			return
		}
		for first, end := scan.Margin, 0; first < len(s.places)-scan.Margin; first = end {
			for end = first + 1; end-first < longest && s.inRow(end); {
				end++
			}
			if end > first+1 && !yield(first, end) {
				return
			}
		}
	}
}

// divide joins the atoms of a row into words.
func (s *Segmenter) divide(first, end int) {
	d := &s.division
	d.Reset(end - first)
	s.describeRow(first, end, func(from, to int) {
		if score := s.model.words.Score(&s.features); from == to {
			d.ScoreCut(from, score)
		} else {
			d.ScorePiece(from, to, score)
		}
	})
	d.Solve()
	for to := end - first; to > 0; to = d.Start(to) {
		for i := d.Start(to) + 1; i < to; i++ {
			s.places[first+i].joined = s.text.Atoms[first+i].Gap != scan.Wrap
		}
	}
}

// describeRow sets the features of each cut and each likely word in turn, and
// calls visit with its atoms, counted from the row's start. A cut has none.
func (s *Segmenter) describeRow(first, end int, visit func(from, to int)) {
	const longestUnknown = 4
	for from := first; from < end; from++ {
		if from > first {
			s.describeCut(from)
			visit(from-first, from-first)
		}
		key, e, shorter := s.text.Atoms[from].Key, s.places[from].entry, entry(0)
		for to := from + 1; ; to++ {
			if to-from <= longestUnknown || e.frequency() > 0 {
				s.describeWord(from, to, key, e, shorter)
				visit(from-first, to-first)
			}
			if to == end || to-from == longestMatch || to-from >= longestUnknown && e&continued == 0 {
				break
			}
			if key, shorter, e = s.extend(key, to), e, 0; shorter&continued != 0 {
				e = s.model.lexicon.find(key)
			}
		}
	}
}

// standing is how a string behaves as a word.
const standing = tagBits | 3<<cohesionShift

// describeCut sets the features of a cut before an atom.
func (s *Segmenter) describeCut(i int) {
	f, before, p, after := &s.features, &s.places[i-1], &s.places[i], &s.places[i+1]
	l2, l1, r1, r2 := s.spelling(i-2), uint64(s.text.Atoms[i-1].Key), s.spelling(i), s.spelling(i+1)
	pair, shapes := linear.Pair(l1, r1), s.looks(i-1, i+1)
	spanned := func(p *place) uint64 { return flag(p.across != 0) }
	f.Reset(0)
	f.Add(shapes, uint64(p.across))
	f.Add(s.looks(i-2, i+2), 0)
	f.Add(l1, uint64(p.look))
	f.Add(r1, uint64(before.look))
	f.Add(pair, 0)
	f.Add(l2, l1)
	f.Add(r1, r2)
	f.Add(l2, 0)
	f.Add(r2, 0)
	f.Add(uint64(p.ending)<<8|uint64(p.starting), uint64(p.across))
	f.Add(uint64(before.across)<<8|uint64(after.across), uint64(p.across))
	f.Add(l1, spanned(p)<<2|spanned(before)<<1|flag(p.starting != 0))
	f.Add(r1, spanned(p)<<2|spanned(after)<<1|flag(p.ending != 0))
	f.Add(uint64(before.entry&standing), uint64(p.entry&standing))
	f.Add(uint64(before.entry&standing), before.ending.length()<<8|before.across.length()<<4|p.across.length())
	f.Add(uint64(p.entry&standing), after.starting.length()<<8|after.across.length()<<4|p.across.length())
}

// describeWord sets the features of Atoms[first:end] as a word. Shorter is the
// entry of all but the last of them.
func (s *Segmenter) describeWord(first, end int, key scan.Key, e, shorter entry) {
	f, n := &s.features, uint64(min(end-first, 5))
	head, tail := uint64(s.text.Atoms[first].Key), uint64(s.text.Atoms[end-1].Key)
	if e.frequency() > 0 {
		f.Reset(1)
		f.Add(n, e.frequency()<<2|e.cohesion())
		f.Add(uint64(key), 0)
		f.Add(n<<8|e.tag(), s.looks(first-1, first)<<8|s.looks(end, end+1))
		f.Add(e.tag(), s.spelling(first-1))
		f.Add(e.tag(), s.spelling(end))
		f.Add(n<<8|e.tag(), uint64(s.places[end].entry&standing)<<8|s.places[end].starting.length())
		f.Add(n<<8|e.tag(), uint64(s.places[first-1].entry&standing)<<8|s.places[first].ending.length())
		return
	}
	f.Reset(2)
	f.Add(n, s.looks(first, end+1))
	f.Add(n, head)
	f.Add(n, tail)
	f.Add(n<<16|uint64(shorter&standing), flag(head == tail)<<8|s.places[end].ending.length())
	f.Add(n<<16|uint64(s.places[first].entry&standing), uint64(s.places[end-1].entry&standing))
	f.Add(n, s.spelling(first-1))
	f.Add(n, s.spelling(end))
}
