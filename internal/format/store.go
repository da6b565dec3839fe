package format

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// A Store is the memory in which one goroutine splits units.
type Store struct {
	conllu.Builder
	Options *Options
	// Tokenise builds the sentences of a document's raw text, and sets its Indent. It
	// replaces each byte of the text that is not UTF-8 with U+FFFD.
	Tokenise func(*conllu.Document, *conllu.Builder) error

	Scratch []byte // free for any use within one call
	kept    strings.Builder
}

// Keep returns a copy of text. Many copies share one allocation.
func (s *Store) Keep(text []byte) string {
	const chunk = 8 << 10
	if s.kept.Len()+len(text) > s.kept.Cap() {
		s.kept = strings.Builder{}
		s.kept.Grow(max(chunk, len(text)))
	}
	s.kept.Write(text)
	return s.kept.String()[s.kept.Len()-len(text):]
}

// AddGiven adds a token of one word that came already split off. If CoNLL-U cannot hold
// the word as it is, the form is tidied and the token's Raw has the word.
func (s *Store) AddGiven(word, after string) *conllu.Token {
	w := s.AddWord(tidied(word))
	if w.Form == "" {
		w.Form, w.Reading = "_", " "
	}
	t := s.AddToken(w.Form, after)
	if w.Form != word {
		t.Raw = word
	}
	return t
}

// tidied returns a word as CoNLL-U can hold it: without padding, and with one plain space
// for any white space or control characters inside it.
func tidied(word string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || BreaksLines(r) }
	isOddGap := func(r rune) bool { return r != ' ' && isGap(r) }
	if !strings.ContainsFunc(word, isOddGap) && !strings.Contains(word, "  ") && strings.Trim(word, " ") == word {
		return word
	}
	return strings.Join(strings.FieldsFunc(word, isGap), " ")
}

// NumberSentences gives each sentence the unit's SentenceID and its own number as its id.
func (s *Store) NumberSentences(u *Unit) {
	for i := range u.Sentences {
		s.Scratch = append(s.Scratch[:0], u.SentenceID...)
		s.Scratch = AppendInt(append(s.Scratch, '-'), i+1)
		u.Sentences[i].ID = s.Keep(s.Scratch)
	}
}

// RecordSpacing sets each token's MISC to what it must hold for the input to be rebuilt.
func (s *Store) RecordSpacing(d *conllu.Document) {
	indent, last := d.Indent, d.LastToken()
	for i := range d.Sentences {
		sentence := &d.Sentences[i]
		for j := range sentence.Tokens {
			t := &sentence.Tokens[j]
			t.Misc = s.spacing(t, indent, t == last && d.Ends != 0)
			if !t.IsMultiword() {
				sentence.Words[t.First].Misc = t.Misc
			}
			indent = ""
		}
	}
}

// The parts of MISC that several formats write.
const (
	NoSpaceAfter = "SpaceAfter=No" // the item for a token that nothing follows
	EntityItem   = "NER"           // the key of a word's Entity
)

func (s *Store) spacing(t *conllu.Token, before string, endsDocument bool) string {
	// SpaceAfter=No is invalid at the end of a document.
	joined := t.After == "" && !endsDocument
	if before == "" && t.Raw == "" && joined {
		return NoSpaceAfter
	}
	misc := s.Scratch[:0]
	switch {
	case joined:
		misc = append(misc, NoSpaceAfter+"|"...)
	case t.After != " ":
		misc = AppendMiscItem(misc, "SpacesAfter", t.After)
	}
	if before != "" {
		misc = AppendMiscItem(misc, "SpacesBefore", before)
	}
	switch {
	case t.Raw == "":
	case utf8.ValidString(t.Raw):
		misc = AppendMiscItem(misc, "SpacesInToken", t.Raw)
	default:
		misc = AppendMiscItem(misc, "RawBytes", t.Raw)
	}
	s.Scratch = misc
	return s.KeepMisc(misc)
}

// KeepMisc is Keep for items of MISC that have a bar after each.
func (s *Store) KeepMisc(items []byte) string {
	if len(items) == 0 {
		return ""
	}
	return s.Keep(bytes.TrimSuffix(items, []byte("|")))
}

// LayOut gives places to tokens that came without a text, starting at a given one.
func LayOut(tokens []conllu.Token, at int) {
	for i := range tokens {
		t := &tokens[i]
		t.From, t.To = at, at+utf8.RuneCountInString(t.Form)
		at = t.To + len(t.After)
	}
}
