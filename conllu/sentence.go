package conllu

import (
	"strings"
	"unicode/utf8"
)

// A Word is a syntactic word. A cell that is absent, or "_" in the file, is "".
type Word struct {
	Form, UPOS, XPOS, Feats string

	Head       int // counted from 1; 0 for the root
	Deprel     string
	Confidence float32 // the probability that Head and Deprel are both right
	Joined     bool    // no white space follows the word in the text

	Lemma  string
	Deps   string // the DEPS cell: the word's arcs in the enhanced graph, such as "2:nsubj|4:nsubj"
	Entity string // the word's place in a named entity, such as "B-PER" or "I-LOC"; "" outside any
	Misc   string // the MISC cell
	// Reading, if set, is what a model reads in place of Form, such as "committee" for a
	// "com-mittee" that was broken across two lines.
	Reading string
}

// IsParsed reports whether the word has a head. It has none if it was only tokenised.
func (w *Word) IsParsed() bool { return w.Deprel != "" }

// A Token is a piece of the surface text: a multiword token, or a word outside any.
type Token struct {
	Form       string
	Misc       string // the MISC cell of its range line, or else of its word
	Raw        string // the token as it stands in raw text, where that is not its Form
	After      string // the white space that follows it
	First, End int    // its words are Sentence.Words[First:End]
	// From and To are its place in code points: in its document if that has a text, and
	// otherwise in its sentence.
	From, To int
}

// IsMultiword reports whether the token has several words.
func (t *Token) IsMultiword() bool { return t.End-t.First > 1 }

// A Sentence has at least one word, and each word is in exactly one token.
type Sentence struct {
	ID       string
	Comments Comments // those that came with it
	Tokens   []Token
	Words    []Word // without multiword tokens and empty nodes
	Enhanced bool   // its words are to get Deps

	// A sentence that was read as CoNLL-U knows where it was, for ErrorAt.
	InputName string
	WordLines []int
}

// Comment returns the value of the first comment of the form "# key = value".
func (s *Sentence) Comment(key string) string { return s.Comments.Value(key) }

// ErrorAt returns an error placed at the line of s.Words[word].
func (s *Sentence) ErrorAt(word int, cause error) *Error {
	err := &Error{Name: s.InputName, SentID: s.ID, Err: cause}
	if word < len(s.WordLines) {
		err.Line = s.WordLines[word]
	}
	return err
}

// AppendText writes the sentence's tokens, with one space wherever there was any.
func (s *Sentence) AppendText(dst []byte) []byte {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		dst = append(dst, t.Form...)
		if t.After != "" && i+1 < len(s.Tokens) {
			dst = append(dst, ' ')
		}
	}
	return dst
}

// Confidence returns the mean of the words' confidences.
func (s *Sentence) Confidence() float32 {
	var sum float32
	for i := range s.Words {
		sum += s.Words[i].Confidence
	}
	return sum / float32(len(s.Words))
}

// Spells reports whether a token's words, end to end, are its form.
func (s *Sentence) Spells(t *Token) bool {
	rest, spelled := t.Form, true
	for i := t.First; i < t.End && spelled; i++ {
		rest, spelled = strings.CutPrefix(rest, s.Words[i].Form)
	}
	return spelled && rest == ""
}

// Span returns the place in code points of one of a token's words. That is the word's
// own part of a token that its words spell, and otherwise all of the token.
func (s *Sentence) Span(t *Token, word int) (from, to int) {
	if !t.IsMultiword() || !s.Spells(t) || utf8.RuneCountInString(t.Form) != t.To-t.From {
		return t.From, t.To
	}
	to = t.From
	for i := t.First; i <= word; i++ {
		from, to = to, to+utf8.RuneCountInString(s.Words[i].Form)
	}
	return from, to
}
