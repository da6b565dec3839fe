package score

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

// A span is a stretch of a file's text, in bytes of its tokens' characters.
type span struct{ start, end int64 }

// A word has the span of its token, which the words of a multiword token share.
type word struct {
	*conllu.Word
	span
	index      int
	multiword  bool
	sentence   *sentence
	head       *word         // nil for a root
	functional []*word       // its dependents that are function words
	entity     conllu.Entity // the one that starts at this word, if any
	match      *word         // on the other side, or nil
}

type sentence struct {
	conllu.Sentence
	span
	words []word
	spans []span // of the tokens
	text  string
}

// characters is what two forms must share to be the same. NFD, unlike NFC, does
// not depend on where a token ends.
func characters(form string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			return -1
		}
		return r
	}, norm.NFD.String(form))
}

// link makes the sentence's words, each with its head and its function words.
func (s *sentence) link(words []conllu.Word) {
	s.Words, s.words = words, make([]word, len(words))
	for e := range conllu.Entities(words) {
		s.words[e.First].entity = e
	}
	for i := range words {
		w := &s.words[i]
		w.Word, w.index, w.sentence = &words[i], i, s
		if w.Head == 0 {
			continue
		}
		w.head = &s.words[w.Head-1]
		if functionalRelations[conllu.Universal(w.Deprel)] {
			w.head.functional = append(w.head.functional, w)
		}
	}
}

func match(gold, system *word) { gold.match, system.match = system, gold }

// place gives spans to the sentence, its tokens and its words, from start onwards.
// The text is that of the tokens or, with byWords, that of the words.
func (s *sentence) place(start int64, byWords bool) {
	var text strings.Builder
	s.spans = s.spans[:0]
	extend := func(form string) span {
		from := start + int64(text.Len())
		text.WriteString(characters(form))
		return span{from, start + int64(text.Len())}
	}
	for _, token := range s.Tokens {
		var at span
		if !byWords {
			at = extend(token.Form)
		}
		for i := token.First; i < token.End; i++ {
			w := &s.words[i]
			if byWords {
				at = extend(w.Form)
			}
			w.span = at
			w.multiword = !byWords && (token.End-token.First > 1 || token.Form != w.Form)
		}
		s.spans = append(s.spans, span{s.words[token.First].start, at.end})
	}
	s.text, s.span = text.String(), span{start, start + int64(text.Len())}
}

// tokenAt describes the token that holds a place in the text, or else the last.
func (s *sentence) tokenAt(place int64) (string, *conllu.Error) {
	i := slices.IndexFunc(s.spans, func(at span) bool { return at.end > place })
	if i < 0 {
		i = len(s.spans) - 1
	}
	return fmt.Sprintf("%.80q", s.Tokens[i].Form), s.ErrorAt(s.Tokens[i].First, nil)
}

// A side is one of the two files.
type side struct {
	reader            *treebank.Reader
	last              *sentence // that was read
	ended             bool
	end               int64   // of the text read so far
	words             []*word // not yet aligned
	tokens, sentences []span  // not yet matched
}

// read returns nil at the end.
func (s *side) read() (*sentence, error) {
	if s.ended {
		return nil, nil
	}
	next := new(sentence)
	err := s.reader.Next(&next.Sentence)
	if errors.Is(err, io.EOF) {
		s.ended = true
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	next.link(next.Words)
	next.place(s.end, false)
	return next, nil
}

// queue makes a sentence, if there is one, wait for alignment.
func (s *side) queue(next *sentence) {
	if next == nil {
		return
	}
	s.last, s.end = next, next.end
	for i := range next.words {
		s.words = append(s.words, &next.words[i])
	}
	s.tokens = append(s.tokens, next.spans...)
	s.sentences = append(s.sentences, next.span)
}

// advance reads a sentence on the side that is behind, or on both if they are
// level, and checks that the texts are the same so far.
func (c *comparison) advance() (err error) {
	var g, s *sentence
	checked := min(c.gold.end, c.system.end)
	if c.gold.end == checked {
		g, err = c.gold.read()
		if err != nil {
			return err
		}
	}
	if c.system.end == checked {
		s, err = c.system.read()
		if err != nil {
			return err
		}
	}
	// A system that is given gold words may well drop their multiword tokens.
	sameForm := func(a, b conllu.Word) bool { return characters(a.Form) == characters(b.Form) }
	if g != nil && s != nil && g.text != s.text && slices.EqualFunc(g.Words, s.Words, sameForm) {
		g.place(checked, true)
		s.place(checked, true)
	}
	c.gold.queue(g)
	c.system.queue(s)
	c.Measures[Tokens].addSpans(&c.gold.tokens, &c.system.tokens)
	c.Measures[Sentences].addSpans(&c.gold.sentences, &c.system.sentences)

	switch end := min(c.gold.end, c.system.end); {
	case c.gold.ended && c.system.end > end:
		return c.system.pastEnd(&c.gold)
	case c.system.ended && c.gold.end > end:
		return c.gold.pastEnd(&c.system)
	case end > checked:
		return sameText(c.gold.last, c.system.last, checked, end)
	}
	return nil
}

// pastEnd is the error for a side that goes on after the other has ended.
func (s *side) pastEnd(other *side) error {
	token, here := s.last.tokenAt(other.end)
	if s.last.start == other.end {
		token = "this sentence"
	}
	here.Err = fmt.Errorf("%s ends before %s", other.reader.Name(), token)
	return here
}

// sameText returns an error at the first place in a range where two sentences differ.
func sameText(gold, system *sentence, from, to int64) error {
	for at := from; at < to; at++ {
		if gold.text[at-gold.start] != system.text[at-system.start] {
			want, there := gold.tokenAt(at)
			got, here := system.tokenAt(at)
			here.Err = fmt.Errorf("the words differ: %s here, but %s at %s:%d", got, want, there.Name, there.Line)
			return here
		}
	}
	return nil
}
