package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/tokenise"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

// corpus fills several windows. Its trees are the ones that chain makes.
var corpus = func() string {
	sentences := toy.Sentences(1, 3000)
	chain(sentences)
	return toy.Text(sentences)
}()

func chain(sentences [][]conllu.Word) {
	for _, words := range sentences {
		for i := range words {
			words[i].Head, words[i].Deprel = i, "dep"
		}
	}
}

// options give workers that take ever less time, so that later windows finish first.
func options(workers int) Options {
	var calls atomic.Int64
	return Options{Workers: workers, NewAnnotator: calling(func() func() {
		time.Sleep(time.Second / time.Duration(calls.Add(1)))
		return nil
	})}
}

// An annotator chains words, and calls a function for each window.
type annotator struct {
	*tokenise.Tokeniser
	call func() (written func())
}

func calling(call func() (written func())) func() Annotator {
	tokeniser := prose.Tokeniser()
	return func() Annotator {
		return annotator{tokenise.New(tokeniser, segment.Options{}, conllu.DefaultSentenceWords), call}
	}
}

func (a annotator) Annotate(documents []*conllu.Document) (written func()) {
	for _, d := range documents {
		for _, s := range d.Sentences {
			chain([][]conllu.Word{s.Words})
		}
	}
	return a.call()
}

func from(readers ...io.Reader) (inputs []Input) {
	for _, r := range readers {
		inputs = append(inputs, Input{Name: "in", Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }})
	}
	return inputs
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// The tests run on synctest's clock, and fail if they leave a goroutine behind.

func TestOutputIsInInputOrder(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		synctest.Test(t, func(t *testing.T) {
			var out bytes.Buffer
			err := Run(t.Context(), &out, from(strings.NewReader(corpus), strings.NewReader(""), strings.NewReader(corpus)), options(workers))
			if err != nil || out.String() != corpus+corpus {
				t.Errorf("%d workers changed the text, or %v", workers, err)
			}
		})
	}
}

func TestEverythingBeforeAFaultIsWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input, o := corpus+"bad line\n\n"+corpus, options(4)
		var out bytes.Buffer
		err := Run(t.Context(), &out, from(strings.NewReader(input)), o)
		if at, ok := errors.AsType[*conllu.Error](err); !ok || at.Line != strings.Count(corpus, "\n")+1 || out.String() != corpus {
			t.Errorf("wrote %d of %d bytes and said %v", out.Len(), len(corpus), err)
		}
		out.Reset()
		passed := 0
		o.OnError = func(error) { passed++ }
		if err := Run(t.Context(), &out, from(strings.NewReader(input)), o); err != nil || passed != 1 || out.String() != input {
			t.Errorf("passing: %d errors reported, %v", passed, err)
		}
	})
}

func TestALoneSentenceComesOutAndCancellingEndsAnIdleRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		ctx, cancel := context.WithCancelCause(t.Context())
		sentence, stop := corpus[:strings.Index(corpus, "\n\n")+2], errors.New("stop")
		go func() { _, _ = io.WriteString(w, sentence+"1\thalf a line") }()
		var got string
		err := Run(ctx, writerFunc(func(p []byte) (int, error) {
			got += string(p)
			cancel(stop)
			return len(p), nil
		}), from(r), options(2))
		if !errors.Is(err, stop) || got != sentence {
			t.Errorf("got %q, %v", got, err)
		}
		w.CloseWithError(stop)
	})
}

type repeating struct{ read atomic.Int64 }

func (r *repeating) Read(p []byte) (int, error) {
	n := copy(p, corpus[r.read.Load()%int64(len(corpus)):])
	r.read.Add(int64(n))
	return n, nil
}

func TestAStalledWriterHoldsTheReaderBackAndItsErrorEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input, full := &repeating{}, errors.New("disk full")
		err := Run(t.Context(), writerFunc(func([]byte) (int, error) {
			time.Sleep(time.Hour)
			return 0, full
		}), from(input), options(2))
		if !errors.Is(err, full) || input.read.Load() > 2<<20 {
			t.Errorf("read %d bytes and said %v", input.read.Load(), err)
		}
	})
}

func TestRunCarriesOnFromAPosition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		o, stop := options(2), errors.New("stop")
		var reached Position
		o.OnWritten = func(at Position) error {
			reached = at
			if at.Input == 1 {
				return stop
			}
			return nil
		}
		inputs := func(second string) []Input { return from(strings.NewReader(corpus), strings.NewReader(second)) }
		if err := Run(t.Context(), &out, inputs(corpus), o); !errors.Is(err, stop) {
			t.Fatal(err)
		}
		o.OnWritten, o.From = nil, reached
		if err := Run(t.Context(), &out, inputs("#\n"+corpus), o); !errors.Is(err, ErrInputChanged) {
			t.Errorf("with another input: %v", err)
		}
		if err := Run(t.Context(), &out, inputs(corpus), o); err != nil || out.String() != corpus+corpus {
			t.Errorf("the joined output differs, or %v", err)
		}
	})
}

func TestHalfASentencePastALimitIsNeverWritten(t *testing.T) {
	// The second is too long to be held back in memory.
	for _, long := range []string{strings.Repeat("2\tx\n", 10_000), strings.Repeat("x", spoolMemory+1<<20) + "\n"} {
		o := options(2)
		o.NewAnnotator = calling(func() func() { return nil })
		o.Formats.Limits, o.OnError = conllu.Limits{SentenceWords: 50, LineBytes: 100_000}, func(error) {}
		var out bytes.Buffer
		o.OnWritten = func(Position) error {
			if out.Len() > 0 && !bytes.HasSuffix(out.Bytes(), []byte("\n\n")) {
				t.Error("a position inside a sentence")
			}
			return nil
		}
		start := corpus[:strings.Index(corpus, "\n\n")+2]
		whole := start + long + "\n" + start
		err := Run(t.Context(), &out, from(io.MultiReader(strings.NewReader(whole+long), iotest.ErrReader(io.ErrUnexpectedEOF))), o)
		if !errors.Is(err, io.ErrUnexpectedEOF) || out.String() != whole {
			t.Errorf("wrote %d bytes of %d, and said %v", out.Len(), len(whole), err)
		}
	}
}

func TestHugeSentencesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sentence := strings.Repeat("#"+strings.Repeat("x", 1<<20)+"\n", 6) + "\n"
		var readers []io.Reader
		for range 10 {
			readers = append(readers, strings.NewReader(sentence))
		}
		o, full := options(8), errors.New("disk full")
		var parsed atomic.Int64
		o.NewAnnotator = calling(func() func() { parsed.Add(1); return nil })
		err := Run(t.Context(), writerFunc(func([]byte) (int, error) {
			time.Sleep(time.Hour)
			return 0, full
		}), from(readers...), o)
		if want := int64(hugeBudget / len(sentence)); !errors.Is(err, full) || parsed.Load() != want {
			t.Errorf("%d in flight, want %d; %v", parsed.Load(), want, err)
		}
	})
}

func TestARecordOfManyWindowsIsWrittenWholeOrNotAtAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		record := `{"text":"` + strings.Join(prose.Sentences(1, 1500), `\n\n`) + "\"}\n"
		ctx, cancel := context.WithCancel(t.Context())
		windows, positions := 0, 0
		o := Options{Workers: 3, Formats: format.Options{From: JSONL, To: JSONL}, WholeWindows: true}
		o.NewAnnotator = calling(func() func() {
			return func() {
				windows++
				if positions == 1 {
					cancel()
				}
			}
		})
		o.OnWritten = func(Position) error { positions++; return nil }
		var out bytes.Buffer
		err := Run(ctx, &out, from(strings.NewReader(record+record)), o)
		if !errors.Is(err, context.Canceled) || windows < 4 || !json.Valid(out.Bytes()) {
			t.Errorf("%d windows gave %d bytes that are not one record, or %v", windows, out.Len(), err)
		}
	})
}

func TestReadingAheadKeepsTheTextAndItsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		text := strings.Repeat(corpus, 2+readAheadAfter/len(corpus))
		var out bytes.Buffer
		err := Run(t.Context(), &out, from(strings.NewReader(text), io.MultiReader(iotest.HalfReader(strings.NewReader(text)), iotest.ErrReader(io.ErrUnexpectedEOF))), options(manyWorkers))
		if !errors.Is(err, io.ErrUnexpectedEOF) || out.String() != text+text {
			t.Errorf("wrote %d bytes of %d, and said %v", out.Len(), 2*len(text), err)
		}
		// A fault that comes first leaves no goroutine behind.
		if err := Run(t.Context(), io.Discard, from(strings.NewReader(text+"# global.columns = ID\n"+text)), options(manyWorkers)); err == nil {
			t.Error("no error")
		}
	})
}
