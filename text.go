package conlluparse

import "github.com/conllu-parse/conllu-parse/internal/format"

// A Sentence is a parsed part of a text.
type Sentence struct {
	Text  string // as it stands there, from the first word's Start to the last one's End
	Words []TextWord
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
// is not UTF-8.
func (p *Parser) ParseText(text string) ([]Sentence, error) {
	o := &format.Options{From: format.Text, Tokeniser: p.model.Segmenter}
	if err := o.Prepare(); err != nil {
		return nil, err
	}
	converter := format.NewConverter(o)
	batch := converter.Read(format.CutText(text, "text", o))
	if batch.Fatal != nil {
		return nil, batch.Fatal
	}
	inParallel(p.full.get(), batch.Sentences)
	sentences := make([]Sentence, 0, len(batch.Sentences))
	for placed := range converter.Placed(text) {
		words := make([]TextWord, len(placed))
		for i, w := range placed {
			words[i] = TextWord(w)
		}
		sentences = append(sentences, Sentence{text[words[0].Start:words[len(words)-1].End], words})
	}
	return sentences, nil
}
