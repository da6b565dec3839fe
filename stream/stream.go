// Package stream runs CoNLL-U through a pool of workers and writes it in input
// order. It knows no model.
//
// One goroutine decompresses the input and cuts it into windows of sentences.
// Workers check, parse, format and compress whole windows. One goroutine writes
// them. A window's memory is reused only after it has been written, so a slow
// window or a slow consumer holds the reader back and memory stays flat.
package stream

import (
	"context"
	"errors"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// An Input is a source of plain or compressed CoNLL-U.
type Input struct {
	Name string // for errors
	Open func() (io.ReadCloser, error)
}

// A ParseFunc sets the Head and Deprel of every word, and may set an empty UPOS.
// The function that it returns, unless nil, is called once those sentences have
// been written.
type ParseFunc func(sentences [][]conllu.Word) (written func())

// Options configure Run. Only NewParser is required. OnError, OnWritten and the
// functions that a ParseFunc returns are called one at a time, in input order.
type Options struct {
	// NewParser is called once by each worker that gets any work.
	NewParser func() (ParseFunc, error)
	// NewEncoder, if set, gives each worker a function that appends a piece of
	// output to dst as a complete compressed stream.
	NewEncoder func() func(dst, src []byte) ([]byte, error)
	Workers    int // 0 means GOMAXPROCS

	Format    conllu.Format
	Limits    conllu.Limits
	MaxWindow int // of zstd and xz input, in bytes; 0 means 128 MiB

	// OnError, if set, is told of each malformed sentence, which is then copied
	// to the output unparsed. Otherwise the first one ends the run.
	OnError func(error)

	// WholeWindows makes sentences wait for their window to fill, so that the
	// pieces of output do not depend on timing.
	WholeWindows bool
	// OnWritten, if set, is called after each write. An error ends the run.
	OnWritten func(Position) error
	// From is where an earlier run over the same inputs stopped.
	From Position
}

// A Position says how much of the input has been written.
type Position struct {
	Input    int    `json:"input"`
	Blocks   int64  `json:"blocks"`   // of that input
	Checksum uint32 `json:"checksum"` // of those blocks
}

// ErrInputChanged means that the input before Options.From is not what it was.
var ErrInputChanged = errors.New("the input has changed since the earlier run")

// Run filters the inputs, one after another, into w. Each write ends on a whole
// sentence, unless a sentence past a limit is being copied. If Run fails on bad
// input, everything before the fault has been written.
//
// When ctx ends, Run returns its cause without waiting for a blocked Read; the
// goroutine in that Read ends when the Read does.
func Run(ctx context.Context, w io.Writer, inputs []Input, o Options) error {
	if o.Workers < 1 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	q := newQueues(2*o.Workers + 2)
	go (&cutter{queues: q, options: &o}).run(ctx, inputs)
	for range o.Workers {
		group.Go(func() error { return (&worker{options: &o}).run(ctx, q.work) })
	}
	group.Go(func() error { return write(ctx, w, q, &o) })
	return group.Wait()
}

// A window is some adjacent sentences on their way from reader to writer.
type window struct {
	blocks        []conllu.Block
	tokens, bytes int
	end           Position
	fatal         error // ends the run after output has been written

	output  []byte
	passed  []error
	written func()
	done    chan struct{}
}

// queues have room for every window, so only taking a free one ever blocks.
type queues struct{ free, work, ordered chan *window }

func newQueues(windows int) queues {
	q := queues{make(chan *window, windows), make(chan *window, windows), make(chan *window, windows)}
	for range windows {
		q.free <- &window{done: make(chan struct{}, 1)}
	}
	return q
}

// take returns the next window, or nil when there are no more.
func take(ctx context.Context, queue <-chan *window) (*window, error) {
	select {
	case w := <-queue:
		return w, context.Cause(ctx)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func write(ctx context.Context, out io.Writer, q queues, o *Options) error {
	for {
		w, err := take(ctx, q.ordered)
		if w == nil || err != nil {
			return err
		}
		select {
		case <-w.done:
		case <-ctx.Done():
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := w.writeTo(out, o); err != nil {
			return err
		}
		clear(w.blocks)
		*w = window{blocks: w.blocks[:0], output: w.output[:0], done: w.done}
		q.free <- w
	}
}

func (w *window) writeTo(out io.Writer, o *Options) error {
	if len(w.output) > 0 {
		if _, err := out.Write(w.output); err != nil {
			return err
		}
	}
	for _, err := range w.passed {
		o.OnError(err)
	}
	if w.written != nil {
		w.written()
	}
	if w.fatal != nil || o.OnWritten == nil {
		return w.fatal
	}
	return o.OnWritten(w.end)
}
