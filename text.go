package conlluparse

import (
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/routing"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Sentence is a parsed part of a text.
type Sentence struct {
	Text  string // as it stands there, from the first word's Start to the last one's End
	Words []TextWord
	Lang  string // the code of the model's language; empty for a model file
}

// A TextWord is a word with its place in a text.
type TextWord struct {
	Word
	// Start and End are in bytes. The words of a multiword token have their own parts
	// of it if they spell it, as "ca" and "n't" do, and otherwise each has the whole.
	Start, End int
	Token      string // the multiword token that the word is part of, if any
	SpaceAfter bool
}

// ParseText splits running text into sentences and words, as --from text does, and
// gives each word every column that the model has. It uses every core for a long
// text. It fails if the model has no tokeniser or, with a *conllu.Error, if the text
// is not UTF-8 or is in a language that has no model. The text is one document.
func (p *Parser) ParseText(text string) ([]Sentence, error) {
	if !p.readsRaw {
		return nil, annotate.ErrNoTokeniser
	}
	language, err := p.full.models.ForText(text)
	if err != nil {
		return nil, &conllu.Error{Name: "text", Line: 1, Err: err}
	}
	o := p.full.streamOptions()
	o.Guide = func(units format.Cutter) format.Cutter { return routing.InLanguage(language, units) }
	paragraphs, err := stream.ReadText(text, "text", o)
	if err != nil {
		return nil, err
	}
	stream.Annotate(paragraphs, o)
	sentences, places := []Sentence{}, bytePlaces{text: text}
	for _, d := range paragraphs {
		for i := range d.Sentences {
			words := textWords(&d.Sentences[i], &places)
			sentences = append(sentences, Sentence{text[words[0].Start:words[len(words)-1].End], words, language})
		}
	}
	return sentences, nil
}

func textWords(s *conllu.Sentence, places *bytePlaces) []TextWord {
	words := make([]TextWord, len(s.Words))
	for j := range s.Tokens {
		t := &s.Tokens[j]
		for i := t.First; i < t.End; i++ {
			from, to := s.Span(t, i)
			words[i] = TextWord{Word: s.Words[i], Start: places.of(from), End: places.of(to), SpaceAfter: !s.Words[i].Joined}
			if t.IsMultiword() {
				words[i].Token = t.Form
			}
		}
	}
	return words
}

// bytePlaces turns places in code points into places in bytes. It walks from the last
// one, so it is quick for places that come nearly in order.
type bytePlaces struct {
	text              string
	codePoints, bytes int
}

func (p *bytePlaces) of(codePoints int) int {
	for ; p.codePoints < codePoints; p.codePoints++ {
		_, size := utf8.DecodeRuneInString(p.text[p.bytes:])
		p.bytes += size
	}
	for ; p.codePoints > codePoints; p.codePoints-- {
		_, size := utf8.DecodeLastRuneInString(p.text[:p.bytes])
		p.bytes -= size
	}
	return p.bytes
}
