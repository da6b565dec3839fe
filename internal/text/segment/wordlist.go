package segment

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A ListedWord is what a user's list says of a form. Either field may be empty.
type ListedWord struct{ Lemma, UPOS string }

// A WordList holds forms that are always one token and one word. A form also stands
// for itself with a capital, and in capitals. A list is immutable, and may be shared
// by goroutines.
type WordList struct {
	// forms has the plain spelling of each form, and nil for a string that only starts one.
	forms map[string]*ListedWord
}

// NewWordList lists the Form of each word, with its Lemma and UPOS.
func NewWordList(words []conllu.Word) *WordList {
	l := &WordList{forms: map[string]*ListedWord{}}
	capitalised := func(form string) string {
		first, size := utf8.DecodeRuneInString(form)
		return string(unicode.ToTitle(first)) + form[size:]
	}
	// The first entry for a spelling wins, so the forms as they stand go before their variants.
	for _, variant := range [...]func(string) string{strings.Clone, capitalised, unicode.Upper} {
		for _, w := range words {
			if form := spelling.Plain(w.Form); form != "" {
				l.add(variant(form), &ListedWord{w.Lemma, w.UPOS})
			}
		}
	}
	return l
}

func (l *WordList) add(form string, word *ListedWord) {
	if l.forms[form] == nil {
		l.forms[form] = word
	}
	for end := range form {
		if _, found := l.forms[form[:end]]; !found {
			l.forms[form[:end]] = nil
		}
	}
}

// Find returns what the list says of a form, or nil. The list may be nil.
func (l *WordList) Find(form string) *ListedWord {
	if l == nil {
		return nil
	}
	return l.forms[spelling.Plain(form)]
}

// applyWordList makes a token of each form of the user's list, from left to right.
func (s *Segmenter) applyWordList() {
	for i := scan.Margin; i < len(s.states)-scan.Margin; {
		i = s.matchListed(s.Words, i)
	}
}

// matchListed makes a token of the longest form of a list that starts at an atom, and
// returns the next atom after it. A form of one atom is left as it is, because it may be
// part of a longer token, as "can" is of "can't".
func (s *Segmenter) matchListed(list *WordList, first int) (end int) {
	atoms := s.text.Atoms
	insideWord := func(i int) bool {
		return atoms[i].Gap == scan.NoGap && atoms[i-1].Shape.IsAlphanumeric() && atoms[i].Shape.IsAlphanumeric()
	}
	end = first + 1
	for last := first; !insideWord(first) && (last == first || atoms[last].Gap <= scan.OneSpace); last++ {
		listed, startsForm := list.forms[spelling.Plain(s.spelled(atoms[first].First, atoms[last].End))]
		if !startsForm {
			break
		}
		if listed != nil && !insideWord(last+1) {
			end = last + 1
		}
	}
	if end > first+1 {
		s.makeToken(first, end)
		s.states[first].startsListed = true
	}
	return end
}

// makeToken joins Atoms[first:end], and parts them from their neighbours.
func (s *Segmenter) makeToken(first, end int) {
	for i := first; i <= end; i++ {
		s.states[i].joined = first < i && i < end
	}
}
