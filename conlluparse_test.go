package conlluparse_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func tinyParser(t *testing.T) *conlluparse.Parser {
	t.Helper()
	parser, err := conlluparse.Load("spagomodel/testdata/v1.model", conlluparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return parser
}

func TestOneParserServesManyGoroutines(t *testing.T) {
	parser := tinyParser(t)
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			gold := toy.Sentences(seed, 10)
			for _, want := range gold {
				given := make([]conlluparse.Word, len(want))
				for i, w := range want {
					given[i] = conlluparse.Word{Form: w.Form, UPOS: "_", XPOS: w.XPOS}
				}
				if got := parser.Parse(given); !slices.Equal(got, want) || given[0].Deprel != "" {
					t.Errorf("got %v, want %v and the input untouched", got, want)
				}
			}
			var out strings.Builder
			if err := parser.Filter(t.Context(), &out, strings.NewReader(toy.Text(gold))); err != nil || out.String() != toy.Text(gold) {
				t.Errorf("Filter wrote %q, %v", &out, err)
			}
		})
	}
	group.Wait()
	if got := parser.Parse(nil); len(got) != 0 {
		t.Errorf("no words gave %v", got)
	}
}

func TestFilterObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	if err := tinyParser(t).Filter(ctx, &out, strings.NewReader(toy.Text(toy.Sentences(1, 5)))); !errors.Is(err, context.Canceled) || out.Len() > 0 {
		t.Errorf("wrote %q, %v", &out, err)
	}
}
