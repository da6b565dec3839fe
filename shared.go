package conlluparse

import (
	"sync"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/routing"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A sharedAnnotator is a stream.Annotator for any number of goroutines. Each call borrows
// an annotator, so that scratch memory lasts from one of a program's calls to the next.
type sharedAnnotator struct {
	models *routing.Models
	idle   sync.Pool
}

func newSharedAnnotator(selection *builtin.Selection, o Options, full bool) (*sharedAnnotator, error) {
	configure := func(_ *builtin.Member, m *spagomodel.Model) (annotate.Options, error) {
		return o.forModel(m, full), nil
	}
	models, err := routing.New(selection, routing.Options{Field: o.LangField, Configure: configure})
	if err != nil {
		return nil, err
	}
	if err := models.OpenFallback(); err != nil {
		return nil, err
	}
	return &sharedAnnotator{models, sync.Pool{New: func() any { return models.NewAnnotator() }}}, nil
}

func (s *sharedAnnotator) streamOptions() stream.Options {
	return stream.Options{NewAnnotator: func() stream.Annotator { return s }, Guide: s.models.Guide(nil)}
}

func (s *sharedAnnotator) borrow() stream.Annotator { return s.idle.Get().(stream.Annotator) }

func (s *sharedAnnotator) Cut(text string, from int) int {
	a := s.borrow()
	defer s.idle.Put(a)
	return a.Cut(text, from)
}

func (s *sharedAnnotator) Tokenise(d *conllu.Document, b *conllu.Builder) error {
	a := s.borrow()
	defer s.idle.Put(a)
	return a.Tokenise(d, b)
}

func (s *sharedAnnotator) Annotate(documents []*conllu.Document) (written func()) {
	a := s.borrow()
	defer s.idle.Put(a)
	return a.Annotate(documents)
}
