package spagomodel

import (
	"context"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/model/modelfile"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/train"
	"github.com/conllu-parse/conllu-parse/transition"
)

// A Trainer makes a Model with a network for each direction, and no tokeniser or
// lemmas. Its methods that take a direction, 0 for left to right and 1 for right
// to left, may run at once for different directions.
//
// Deprecated: run conllu-parse train.
type Trainer struct{ trainer *train.Trainer }

// NewTrainer takes a card with a valid recipe, sentences that are trees, and nil
// or a function that is given their words and returns pretrained vectors.
//
// Deprecated: run conllu-parse train.
func NewTrainer(c card.Card, sentences [][]conllu.Word, vectors func(lexicon.Counts) (*lexicon.Vectors, error)) (*Trainer, error) {
	c.Recipe.SharedTrunk, c.Recipe.OneDirection, c.Recipe.FinalEpochs = false, false, 0
	c.Silver, c.SilverDev = nil, nil
	corpus := train.NewCorpus(&c.Recipe, spelling.Current())
	corpus.AddWords(sentences)
	t, err := train.NewTrainer(&c, corpus, vectors, nil)
	if err != nil {
		return nil, err
	}
	return &Trainer{t}, nil
}

// Epoch runs one pass, counted from 1, and returns the mean loss of a word.
func (t *Trainer) Epoch(ctx context.Context, direction, epoch int) (float64, error) {
	return t.trainer.Epoch(ctx, direction, epoch)
}

// Parse parses with one direction as it now stands.
func (t *Trainer) Parse(direction int, sentences [][]conllu.Word) error {
	return t.trainer.Parse(direction, sentences)
}

// Keep makes one direction's present weights the ones that will be saved.
func (t *Trainer) Keep(direction int) { t.trainer.Keep(direction) }

// Draft returns the kept weights, rounded as the file rounds them.
func (t *Trainer) Draft() (*Draft, error) {
	m, err := wrap(t.trainer.Draft())
	return &Draft{m}, err
}

// A Draft is a model whose card and confidence are still being settled.
//
// Deprecated: run conllu-parse train.
type Draft struct{ *Model }

// Card returns the draft's own card, changes to which are saved.
func (d *Draft) Card() *card.Card { return &d.parts.Card }

// Sweep encodes sentences once and decodes them under each of many settings.
func (d *Draft) Sweep(sentences [][]conllu.Word, settings []bidirectional.Settings, visit func(setting, sentence int, tree transition.Tree)) error {
	p, err := annotate.NewParser(d.parts, annotate.Options{Decoder: bidirectional.Settings{Method: bidirectional.Vanilla}})
	if err == nil {
		p.Sweep(sentences, settings, visit)
	}
	return err
}

// Calibrate parses sentences with the default decoder and fits the confidence
// to whether each word then has the head and relation that it has in gold.
func (d *Draft) Calibrate(sentences, gold [][]conllu.Word) error {
	return train.Calibrate(d.parts, sentences, gold)
}

// File returns the finished model file.
func (d *Draft) File() ([]byte, error) { return modelfile.Encode(d.parts) }
