package conllu

import (
	"iter"
	"strings"
)

// A Token is a piece of the surface text: a multiword token, or a word outside any.
type Token struct {
	Form, Misc string // Misc is "" for "_"
	First, End int    // its words are Sentence.Words[First:End]
}

// Tokens yields the sentence's tokens in order. Each word is in exactly one; a
// range line that does not start at the next word is passed over.
func (s *Sentence) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		word, covered := 0, 0
		for _, l := range s.lines {
			end := 0
			switch l.kind {
			case wordLine:
				if word++; word > covered {
					end = word
				}
			case rangeLine:
				first, rest := cutNumber(s.field(l, idColumn))
				if last, _ := cutNumber(rest[1:]); first == word+1 && word == covered {
					end = min(last, len(s.Words))
				}
			}
			if end > covered {
				if !yield(Token{s.field(l, formColumn), s.tag(l, miscColumn), covered, end}) {
					return
				}
				covered = end
			}
		}
	}
}

// Misc yields each word's index and its MISC, which is "" for "_".
func (s *Sentence) Misc() iter.Seq2[int, string] { return s.values(miscColumn) }

// Deps yields each word's index and its DEPS, which is "" for "_".
func (s *Sentence) Deps() iter.Seq2[int, string] { return s.values(depsColumn) }

func (s *Sentence) values(c column) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		word := 0
		for _, l := range s.lines {
			if l.kind == wordLine {
				if !yield(word, s.tag(l, c)) {
					return
				}
				word++
			}
		}
	}
}

// Comments yields the sentence's comment lines, each with its "#".
func (s *Sentence) Comments() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, l := range s.lines {
			if l.kind != commentLine {
				continue
			}
			for comment := range s.commentsIn(l) {
				if !yield(comment) {
					return
				}
			}
		}
	}
}

// MiscValue returns the value of a key in a MISC field.
func MiscValue(misc, key string) (value string, found bool) {
	for item := range strings.SplitSeq(misc, "|") {
		if name, value, _ := strings.Cut(item, "="); name == key {
			return value, true
		}
	}
	return "", false
}
