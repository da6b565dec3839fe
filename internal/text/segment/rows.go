package segment

import (
	"iter"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A row is a run of atoms whose words the spaces do not show: Chinese, Japanese or
// Thai characters, or Vietnamese syllables. It is divided as a whole by a semi-Markov
// model, which scores each cut and each word that could result.

// inRow reports whether the boundary before an atom is decided with its row.
func (s *Segmenter) inRow(i int) bool {
	left, right := &s.text.Atoms[i-1], &s.text.Atoms[i]
	if right.Gap == scan.OneSpace {
		return s.model.has(spacesInWords) && left.Shape.IsWord() && right.Shape.IsWord()
	}
	return !right.Spaced() && s.model.has(unspacedScript) &&
		(left.Shape.IsUnspaced() || right.Shape.IsUnspaced()) && !endsRow(left.Shape) && !endsRow(right.Shape)
}

func endsRow(shape scan.Shape) bool {
	return shape == scan.WideStop || shape == scan.Comma || shape.IsQuote() || shape.IsBracket() || shape.IsWholeToken()
}

// rows yields the first atom and the end of each row.
func (s *Segmenter) rows() iter.Seq2[int, int] {
	const longestRow = 1024
	return func(yield func(int, int) bool) {
		if !s.model.has(spacesInWords | unspacedScript) {
			return
		}
		for first, end := scan.Margin, 0; first < len(s.states)-scan.Margin; first = end {
			end = first + 1
			for end-first < longestRow && s.inRow(end) {
				end++
			}
			if end > first+1 && !yield(first, end) {
				return
			}
		}
	}
}

// divideRow joins the atoms of a row into words.
func (s *Segmenter) divideRow(first, end int) {
	d := &s.division
	d.Reset(end - first)
	s.visitRow(first, end, func(from, to int) {
		score := s.model.rowWeights.Score(&s.features)
		if from == to {
			d.ScoreCut(from, score)
		} else {
			d.ScorePiece(from, to, score)
		}
	})
	d.Solve()
	for to := end - first; to > 0; to = d.Start(to) {
		for i := d.Start(to) + 1; i < to; i++ {
			s.states[first+i].joined = s.text.Atoms[first+i].Gap != scan.Wrap
		}
	}
}

// longestUnknownWord, in atoms, is the longest candidate that the lexicon need not have.
const longestUnknownWord = 4

// visitRow sets the features of each cut and each candidate word in turn, and calls
// visit with its atoms, counted from the row's start. For a cut, from equals to.
// The candidates are the known words, and every short run of atoms.
func (s *Segmenter) visitRow(first, end int, visit func(from, to int)) {
	if s.model.hasVocabulary() {
		for i := first; i+1 < end; i++ {
			s.states[i].pair = s.model.vocabulary.find(s.extendKey(s.text.Atoms[i].Key, i+1))
		}
	}
	for from := first; from < end; from++ {
		if from > first {
			s.setCutFeatures(from)
			visit(from-first, from-first)
		}
		word := rowWord{first: from, end: from + 1, key: s.text.Atoms[from].Key, entry: s.states[from].entry}
		for {
			length := word.end - word.first
			if length <= longestUnknownWord || word.entry.frequency() > 0 {
				s.setWordFeatures(&word)
				visit(word.first-first, word.end-first)
			}
			mayBeKnown := word.entry&startsLongerToken != 0
			if word.end == end || length == longestMatch || length >= longestUnknownWord && !mayBeKnown {
				break
			}
			word = rowWord{first: from, end: word.end + 1, key: s.extendKey(word.key, word.end), shorter: word.entry}
			if mayBeKnown {
				word.entry = s.model.lexicon.find(word.key)
			}
		}
	}
}

// A rowWord is a candidate word in a row.
type rowWord struct {
	first, end int // its atoms
	key        scan.Key
	entry      entry
	shorter    entry // of all but its last atom
}
