package routing

import (
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// An annotator hands each document to the model of its Language, for one goroutine.
type annotator struct {
	models *Models
	own    map[string]*annotate.Annotator // by language
	groups map[string][]*conllu.Document
}

// NewAnnotator returns one for documents whose Language has come from these models.
func (m *Models) NewAnnotator() stream.Annotator {
	return &annotator{models: m, own: map[string]*annotate.Annotator{}, groups: map[string][]*conllu.Document{}}
}

func (a *annotator) of(language string) (*annotate.Annotator, error) {
	if a.own[language] == nil {
		pipeline, err := a.models.pipelines[language]()
		if err != nil {
			return nil, err
		}
		a.own[language] = pipeline.NewAnnotator()
	}
	return a.own[language], nil
}

// Cut is called before the paragraph's language has been decided, so it goes by that
// paragraph alone.
func (a *annotator) Cut(text string, from int) int {
	own, err := a.of(a.models.nearestTo(text[:from]))
	if err != nil {
		return from // the guide will report it
	}
	return own.Cut(text, from)
}

func (a *annotator) Tokenise(d *conllu.Document, b *conllu.Builder) error {
	own, err := a.of(d.Language)
	if err != nil {
		return err
	}
	return own.Tokenise(d, b)
}

// Annotate parses all the documents of a language together, for the sake of full batches.
func (a *annotator) Annotate(documents []*conllu.Document) (written func()) {
	var languages []string
	for _, d := range documents {
		if len(d.Sentences) == 0 {
			continue
		}
		if len(a.groups[d.Language]) == 0 {
			languages = append(languages, d.Language)
		}
		a.groups[d.Language] = append(a.groups[d.Language], d)
	}
	stats := make([]spagomodel.Stats, len(languages))
	for i, language := range languages {
		group := a.groups[language]
		own, _ := a.of(language) // a language is chosen only once its model has opened
		stats[i] = own.Annotate(group)
		clear(group)
		a.groups[language] = group[:0]
	}
	report := a.models.options.OnWritten
	if report == nil {
		return nil
	}
	return func() {
		for i, language := range languages {
			report(language, stats[i])
		}
	}
}
