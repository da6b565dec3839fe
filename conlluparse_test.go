package conlluparse_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/prosemodel"
	"github.com/conllu-parse/conllu-parse/stream"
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

func TestParseAllIsParseForEachSentence(t *testing.T) {
	parser, given := tinyParser(t), append(toy.Sentences(1, 1000), nil)
	for _, words := range given {
		for i := range words {
			words[i] = conlluparse.Word{Form: words[i].Form}
		}
	}
	// A very long sentence goes another way.
	given[5] = slices.Concat(given[:70]...)
	for s, got := range parser.ParseAll(given) {
		if len(got) != len(given[s]) || len(got) > 0 && (got[0].Deprel == "" || given[s][0].Deprel != "") || s%50 == 5 && !slices.Equal(got, parser.Parse(given[s])) {
			t.Fatalf("sentence %d: %v", s, got)
		}
	}
}

func TestRawText(t *testing.T) {
	parser, err := conlluparse.Load(prosemodel.File(t), conlluparse.Options{From: stream.Lines, To: stream.JSONL, Fill: conllu.Lemma})
	if err != nil {
		t.Fatal(err)
	}
	text := " The café sees a\ngoat du pilot. A goat paints the café ofa ferry.\n\n\n"
	sentences, err := parser.ParseText(text)
	var got []string
	for _, s := range sentences {
		got = append(got, s.Text)
		for _, w := range slices.Concat(s.Words[2:3], s.Words[5:8]) {
			got = append(got, fmt.Sprint(text[w.Start:w.End], "/", w.Token, "/", w.Lemma, "/", w.Feats, "/", w.Head, w.SpaceAfter))
		}
	}
	if want := []string{
		"The café sees a\ngoat du pilot.", "sees//see/Tense=Pres/0 true", "du/du/of//8 false", "du/du/the//8 true", "pilot//pilot//2 false",
		"A goat paints the café ofa ferry.", "paints//paint/Tense=Pres/0 true", "of/ofa/of//8 false", "a/ofa/a//8 true", "ferry//ferry//2 false",
	}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := parser.ParseText(" "); err != nil || len(got) > 0 {
		t.Errorf("no text gave %v, %v", got, err)
	}
	if _, err := parser.ParseText("a\n\xe9"); err == nil || !strings.Contains(err.Error(), "text:2: not UTF-8") {
		t.Errorf("bad bytes: %v", err)
	}
	if _, err := tinyParser(t).ParseText("a"); err == nil || !strings.Contains(err.Error(), "no tokeniser") {
		t.Errorf("an old model: %v", err)
	}
	if w := parser.Parse([]conlluparse.Word{{Form: "A"}, {Form: "goat"}, {Form: "sees", Lemma: "_"}, {Form: "a"}, {Form: "pilot"}})[2]; w.Lemma != "see" || w.Feats != "" {
		t.Errorf("filling only the lemma gave %+v", w)
	}
	var out strings.Builder
	err = parser.Filter(t.Context(), &out, strings.NewReader("A goat sees a pilot.\nA café.\n"))
	if err != nil || strings.Count(out.String(), "\n") != 2 || !strings.Contains(out.String(), `"feats":"Tense=Pres"`) {
		t.Errorf("Filter wrote %q, %v", &out, err)
	}
}

func TestTheOptionsOfRawText(t *testing.T) {
	parse := func(o conlluparse.Options) []conlluparse.Sentence {
		t.Helper()
		parser, err := conlluparse.Load(prosemodel.File(t), o)
		if err != nil {
			t.Fatal(err)
		}
		sentences, err := parser.ParseText("A small goat sees a café\nthe ferry paints a pilot.")
		if err != nil {
			t.Fatal(err)
		}
		return sentences
	}
	got := parse(conlluparse.Options{
		LineEnds: conlluparse.LineEndsSentence, Deps: conllu.DepsEnhanced,
		Words: conlluparse.NewWordList([]conlluparse.Word{{Form: "small goat", Lemma: "kid", UPOS: "NOUN"}}),
	})
	if w := got[0].Words[1]; len(got) != 2 || w.Form != "small goat" || w.Lemma != "kid" || w.Deps != "3:nsubj" {
		t.Errorf("%d sentences, and %+v", len(got), w)
	}
	if w := parse(conlluparse.Options{TokenizeOnly: true})[0].Words[2]; w.Form != "goat" || w.Start != 8 || w.UPOS != "" || w.IsParsed() {
		t.Errorf("only tokenising gave %+v", w)
	}
}

func TestRetagAndEncoding(t *testing.T) {
	parser, err := conlluparse.Load(prosemodel.File(t), conlluparse.Options{Retag: true, Encoding: "latin1"})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = parser.Filter(t.Context(), &out, strings.NewReader("1\tA\t_\t_\t_\t_\t_\t_\t_\t_\n2\tcaf\xe9\told\tX\t_\t_\t_\t_\t_\t_\n"))
	if err != nil || !strings.Contains(out.String(), "2\tcafé\tcafé\tNOUN\t") {
		t.Errorf("Filter wrote %q, %v", &out, err)
	}
}
