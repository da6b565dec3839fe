package format

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// appendText writes a sentence's tokens, with one space wherever there was any.
func (s *sentence) appendText(dst []byte) []byte {
	for i := range s.tokens {
		t := &s.tokens[i]
		if dst = append(dst, t.form...); t.after != "" && i+1 < len(s.tokens) {
			dst = append(dst, ' ')
		}
	}
	return dst
}

// spells reports whether a token's words, end to end, are its form.
func (s *sentence) spells(t *token) bool {
	rest, spelled := t.form, true
	for i := t.first; i < t.end && spelled; i++ {
		rest, spelled = strings.CutPrefix(rest, s.words[i].Form)
	}
	return spelled && rest == ""
}

// span returns a word's place in code points: its own part of a token that its
// words spell, and otherwise all of the token.
func (s *sentence) span(t *token, word int) (from, to int) {
	if !t.isMultiword() || !s.spells(t) {
		return t.from, t.to
	}
	to = t.from
	for i := t.first; i <= word; i++ {
		from, to = to, to+utf8.RuneCountInString(s.words[i].Form)
	}
	return from, to
}

// layOut gives places to tokens that came without a text.
func layOut(tokens []token) {
	at := 0
	for i := range tokens {
		t := &tokens[i]
		t.from, t.to = at, at+utf8.RuneCountInString(t.form)
		at = t.to + len(t.after)
	}
}

// A Placed word knows where it was in raw text. It has the fields of the root
// package's TextWord.
type Placed struct {
	conllu.Word
	Start, End int    // in bytes
	Token      string // the multiword token that it is part of, if any
	SpaceAfter bool
}

// Placed yields the words of each sentence in a batch that began at a text's start.
// The slice is reused.
func (c *Converter) Placed(text string) iter.Seq[[]Placed] {
	// Words come in order, so one pass turns code points into bytes.
	var atRune, atByte int
	byteOf := func(r int) int {
		atRune, atByte = r, atByte+len(firstRunes(text[atByte:], r-atRune))
		return atByte
	}
	return func(yield func([]Placed) bool) {
		var words []Placed
		for _, s := range c.sentences {
			words = words[:0]
			for _, t := range s.tokens {
				shared := t.isMultiword() && !s.spells(&t)
				for i := t.first; i < t.end; i++ {
					w := Placed{Word: s.words[i], SpaceAfter: t.after != "" && i+1 == t.end}
					if from, to := s.span(&t, i); shared && i > t.first {
						w.Start, w.End = words[i-1].Start, words[i-1].End
					} else {
						w.Start, w.End = byteOf(from), byteOf(to)
					}
					if t.isMultiword() {
						w.Token = t.form
					}
					words = append(words, w)
				}
			}
			if !yield(words) {
				return
			}
		}
	}
}
