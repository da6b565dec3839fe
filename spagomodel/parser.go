package spagomodel

import (
	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
)

// Options say how a Parser works.
type Options struct {
	Decoder    bidirectional.Settings // usually from Model.Decoder
	Confidence bool                   // set each word's Confidence
	Stock      bool                   // use spago's own layers, the slow reference
	// Fill names the columns whose empty cells are predicted, if the model can.
	Fill conllu.Columns
}

// Validate reports options that are out of range or do not go together.
func (o Options) Validate() error { return annotate.Options(o).Validate() }

// Stats count what a Parser saw.
type Stats struct {
	Sentences, Words int

	// These are 0 unless both directions ran.
	AgreedHeads     int // words to which the unguided parsers gave the same head
	AgreedSentences int // sentences to which they gave the same tree
	Converged       int // sentences on which they agreed in the end

	ForeignWords int // words that are unknown, and spelled like no known word
	UnknownUPOS  int // words whose UPOS the model never saw
	Untagged     int // words with no tag that the model could use

	PlaceholderUPOS int // sentences of several words that are all tagged X
	CommonWords     int // words that are among the commonest of the model's language
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Sentences += other.Sentences
	s.Words += other.Words
	s.AgreedHeads += other.AgreedHeads
	s.AgreedSentences += other.AgreedSentences
	s.Converged += other.Converged
	s.ForeignWords += other.ForeignWords
	s.UnknownUPOS += other.UnknownUPOS
	s.Untagged += other.Untagged
	s.PlaceholderUPOS += other.PlaceholderUPOS
	s.CommonWords += other.CommonWords
}

// A Parser holds one goroutine's scratch memory for a Model.
type Parser struct{ parser *annotate.Parser }

// NewParser fails only if the options are not valid for the model.
func NewParser(m *Model, options Options) (*Parser, error) {
	p, err := annotate.NewParser(m.parts, annotate.Options(options))
	if err != nil {
		return nil, err
	}
	return &Parser{p}, nil
}

// Parse gives each sentence one tree with one root: it sets every word's Head
// and Deprel, and its UPOS if that is empty. A sentence's result does not depend
// on the others, but a few thousand words a call is fastest.
func (p *Parser) Parse(sentences [][]conllu.Word) Stats { return Stats(p.parser.Parse(sentences)) }
