// Package tokenise turns the raw text of a document into its sentences, tokens and words.
package tokenise

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A Tokeniser is a segmenter with the working memory of one goroutine.
type Tokeniser struct {
	segmenter     *segment.Segmenter
	sentenceWords int
	segments      []segment.Token
}

// New returns a tokeniser whose sentences have at most sentenceWords words.
func New(model *segment.Model, o segment.Options, sentenceWords int) *Tokeniser {
	segmenter := model.NewSegmenter()
	segmenter.Options = o
	return &Tokeniser{segmenter: segmenter, sentenceWords: sentenceWords}
}

// ForcedBreak returns the most words that a sentence of running text can have.
func ForcedBreak(sentenceWords int) int { return min(sentenceWords, segment.LongestSentence) }

// Cut returns the place, at or soon after from, at which to divide a huge paragraph.
func (t *Tokeniser) Cut(text string, from int) int { return t.segmenter.Cut(text, from) }

// Tokenise builds the sentences of d.Text and sets d.Indent. It replaces each byte of
// the text that is not UTF-8 with U+FFFD. It fails only for a text that must be one
// sentence and has too many words.
func (t *Tokeniser) Tokenise(d *conllu.Document, b *conllu.Builder) error {
	defer func() { clear(t.segments) }() // they would keep the text in memory
	raw := d.Text
	if !utf8.ValidString(raw) {
		d.Text = string([]rune(raw))
	}
	t.segments = t.segments[:0]
	switch d.Division {
	case conllu.RunningText:
		t.segments = t.segmenter.Append(t.segments, d.Text, segment.Running, ForcedBreak(t.sentenceWords))
	case conllu.OneSentence:
		if err := t.segmentLine(d.Text, segment.Line); err != nil {
			return err
		}
	case conllu.SpacedTokens:
		if err := t.segmentLine(d.Text, segment.Spaced); err != nil {
			return err
		}
	}
	if len(t.segments) > 0 {
		d.Indent = d.Text[:t.segments[0].Start]
		t.build(d, raw, b)
	}
	return nil
}

// build makes a token of each segment. raw is the text before its bad bytes were replaced. Each
// of those counts as one rune, so the two texts have the same places in runes.
func (t *Tokeniser) build(d *conllu.Document, raw string, b *conllu.Builder) {
	text := d.Text
	mended := len(raw) != len(text)
	ascii := !mended && utf8.RuneCountInString(text) == len(text)
	at := d.Offset + utf8.RuneCountInString(d.Indent) // the next token's place, in runes
	raw = raw[len(d.Indent):]
	for i := range t.segments {
		s, next := &t.segments[i], len(text)
		if i+1 < len(t.segments) {
			next = t.segments[i+1].Start
		}
		span, after := text[s.Start:s.End], text[s.End:next]
		form := s.Form(text)
		length, gap := len(span), len(after) // in runes
		if !ascii {
			form = withPlainSpaces(form)
			length, gap = utf8.RuneCountInString(span), utf8.RuneCountInString(after)
		}
		if mended {
			span = firstRunes(raw, length)
			raw = raw[len(span)+len(after):]
		}
		if s.Words == nil {
			w := b.AddWord(form)
			w.Reading = s.Joined
			if s.Listed != nil {
				w.Lemma, w.UPOS = s.Listed.Lemma, s.Listed.UPOS
			}
		}
		for _, word := range s.Words {
			b.AddWord(withPlainSpaces(word))
		}
		token := b.AddToken(form, after)
		token.From, token.To = at, at+length
		if span != form {
			token.Raw = span
		}
		at += length + gap
		if s.EndsSentence {
			b.EndSentence()
		}
	}
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}

var oddSpaces = strings.NewReplacer("\u00a0", " ", "\u2009", " ", "\u202f", " ")

// withPlainSpaces leaves U+0020 as the only space in a form.
func withPlainSpaces(form string) string {
	// In UTF-8 each of the odd spaces starts with one of these two bytes.
	if strings.IndexByte(form, 0xc2) < 0 && strings.IndexByte(form, 0xe2) < 0 || !strings.ContainsAny(form, "\u00a0\u2009\u202f") {
		return form
	}
	return oddSpaces.Replace(form)
}

// segmentLine takes a long line in pieces, so that memory is bounded by the limit on
// words and not by the line's length.
func (t *Tokeniser) segmentLine(line string, mode segment.Mode) error {
	words := 0
	for start := 0; start < len(line); {
		end, first := t.pieceEnd(line, start), len(t.segments)
		t.segments = t.segmenter.Append(t.segments, line[start:end], mode, 0)
		for i := first; i < len(t.segments); i++ {
			s := &t.segments[i]
			s.Start, s.End, s.EndsSentence = start+s.Start, start+s.End, false
			words += max(len(s.Words), 1)
		}
		if words > t.sentenceWords {
			return conllu.PastLimit(conllu.ErrTooManyWords, t.sentenceWords)
		}
		start = end
	}
	if words > 0 {
		t.segments[len(t.segments)-1].EndsSentence = true
	}
	return nil
}

// pieceEnd returns the end of the piece of a line that begins at start: at a space, if one is near.
func (t *Tokeniser) pieceEnd(line string, start int) int {
	const pieceBytes = 16 << 10
	from := start + pieceBytes
	if from+segment.Lookahead >= len(line) {
		return len(line)
	}
	if space := strings.IndexAny(line[from:from+segment.Lookahead], " \t"); space >= 0 {
		return from + space
	}
	return t.segmenter.Cut(line, from)
}
