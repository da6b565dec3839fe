package stream

import (
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
)

// Annotate works on documents that are in memory and have their sentences, a window's
// worth at a time. Of the options it uses NewAnnotator, which it calls for each window,
// and Workers.
func Annotate(documents []*conllu.Document, o Options) {
	var group errgroup.Group
	group.SetLimit(o.workers())
	first, words := 0, 0
	for i, d := range documents {
		for s := range d.Sentences {
			words += len(d.Sentences[s].Words)
		}
		if words >= windowTokens {
			window := documents[first : i+1]
			group.Go(func() error {
				o.NewAnnotator().Annotate(window)
				return nil
			})
			first, words = i+1, 0
		}
	}
	o.NewAnnotator().Annotate(documents[first:])
	_ = group.Wait() // nothing fails
}

// ReadText tokenises running text that is in memory, and returns its paragraphs. It stops
// at the first fault, which is a *conllu.Error that calls the text name.
func ReadText(running, name string, o Options) ([]*conllu.Document, error) {
	o.Formats.From = Text
	if err := o.prepare(); err != nil {
		return nil, err
	}
	store := &format.Store{Options: &o.Formats, Tokenise: o.NewAnnotator().Tokenise}
	cutter := o.guided(text.CutterOf(running, &format.Input{Name: name}, &o.Formats))
	var documents []*conllu.Document
	for {
		u := new(format.Unit)
		if err := cutter.Next(u); err == io.EOF {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if faults := split(u, store); len(faults) > 0 {
			return nil, faults[0]
		}
		documents = append(documents, &u.Document)
	}
}
