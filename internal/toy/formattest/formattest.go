// Package formattest runs text through the readers and writers for their tests, with the
// toy tokeniser and no model.
package formattest

import (
	"cmp"
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/tokenise"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
	"github.com/conllu-parse/conllu-parse/stream"
)

// Options are those of a run. With Pass, it goes on after a fault.
type Options struct {
	From, To                      format.Format
	Limits                        conllu.Limits
	TextField                     string
	Offsets, Confidence, Entities bool
	Deps                          conllu.DepsMode
	Language                      string // of every document
	Pass                          bool
	// Annotate, if set, is given each sentence after its words have been chained.
	Annotate func(*conllu.Sentence)
}

// A Result has the output, in which each word hangs on the one before it, and the messages.
type Result struct {
	Output           string
	Passed, Warnings []error
	Fatal            error
}

// A Chainer is a stream.Annotator that hangs each word on the one before it.
type Chainer struct {
	*tokenise.Tokeniser
	Then func(*conllu.Sentence) // may be nil
}

// NewChainer returns one whose sentences have at most so many words.
func NewChainer(sentenceWords int) *Chainer {
	return &Chainer{Tokeniser: tokenise.New(prose.Tokeniser(), segment.Options{}, cmp.Or(sentenceWords, conllu.DefaultSentenceWords))}
}

// Annotate chains the words of every sentence.
func (c *Chainer) Annotate(documents []*conllu.Document) (written func()) {
	for _, d := range documents {
		for s := range d.Sentences {
			words := d.Sentences[s].Words
			for i := range words {
				words[i].Head, words[i].Deprel, words[i].Confidence = i, "dep", 0.5
			}
			if c.Then != nil {
				c.Then(&d.Sentences[s])
			}
		}
	}
	return nil
}

type inLanguage struct {
	format.Cutter
	language string
}

func (c inLanguage) Next(u *format.Unit) error {
	err := c.Cutter.Next(u)
	u.Language = c.language
	return err
}

// Stream returns the options with which Convert calls stream.Run.
func (o Options) Stream() stream.Options {
	return stream.Options{
		Workers: 1,
		Guide:   func(units format.Cutter) format.Cutter { return inLanguage{units, o.Language} },
		NewAnnotator: func() stream.Annotator {
			c := NewChainer(o.Limits.SentenceWords)
			c.Then = o.Annotate
			return c
		},
		Formats: format.Options{
			From: o.From, To: o.To, Limits: o.Limits, TextField: o.TextField,
			Offsets: o.Offsets, Confidence: o.Confidence, Entities: o.Entities, Deps: o.Deps,
		},
	}
}

// Convert reads a stored input that errors call "in" and the output calls "d". It takes the
// input for UTF-8, whatever it starts with.
func Convert(r io.Reader, o Options) (got Result) {
	options := o.Stream()
	options.OnWarning = func(err error) { got.Warnings = append(got.Warnings, err) }
	if o.Pass {
		options.OnError = func(err error) { got.Passed = append(got.Passed, err) }
	}
	var output strings.Builder
	input := stream.Input{Name: "in", Document: "d", Stored: true, Plain: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
	got.Fatal = stream.Run(context.Background(), &output, []stream.Input{input}, options)
	got.Output = output.String()
	return got
}

// Converted is Convert, and also checks that the size of reads makes no difference.
func Converted(t testing.TB, input string, o Options) Result {
	t.Helper()
	got := Convert(strings.NewReader(input), o)
	if slowly := Convert(iotest.OneByteReader(strings.NewReader(input)), o); slowly.Output != got.Output {
		t.Fatalf("read at once: %.2000q\na byte at a time: %.2000q", got.Output, slowly.Output)
	}
	return got
}

// Tabs makes a tab of each middle dot.
func Tabs(text string) string { return strings.ReplaceAll(text, "·", "\t") }

// Expect checks the output of a run that must not fail. Both texts have middle dots for tabs.
func Expect(t testing.TB, input string, o Options, want string) {
	t.Helper()
	if got := Converted(t, Tabs(input), o); got.Output != Tabs(want) || got.Fatal != nil {
		t.Errorf("%q gave\n%s\n%v; want\n%s", input, got.Output, got.Fatal, Tabs(want))
	}
}

// Says reports whether there is an error, and its message holds some text.
func Says(err error, want string) bool { return err != nil && strings.Contains(err.Error(), want) }

// Marking returns a function that gives a sentence's words these entity marks, of which "-" is none.
func Marking(marks string) func(*conllu.Sentence) {
	return func(s *conllu.Sentence) {
		for i, mark := range strings.Fields(marks) {
			s.Words[i].Entity = strings.TrimPrefix(mark, "-")
		}
	}
}
