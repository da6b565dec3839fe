// Package stream runs a corpus through a pool of workers and writes it in input
// order. It knows no model, and is handed something that annotates documents.
//
// One goroutine decompresses the input and cuts it into windows of sentences.
// Workers split, annotate, format and compress whole windows. One goroutine writes
// them. A window's memory is reused only after it has been written, so a slow
// window or a slow consumer holds the reader back and memory stays flat.
package stream

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// An Input is a source of plain or compressed text.
type Input struct {
	Name string // for errors
	Open func() (io.ReadCloser, error)

	// Document names the input in the output, and starts the ids of its sentences. It
	// should differ from input to input. Empty means Name.
	Document string
	// Stored promises that a Read never waits for a producer. Only then is raw text
	// read past a paragraph's end, to keep the blank lines at the end of the input.
	Stored bool
	// Plain promises uncompressed UTF-8, so that the first bytes are read as text whatever they are.
	Plain bool
}

// An Annotator works on documents for one goroutine. A document's result must not depend
// on the others that it is given with.
type Annotator interface {
	// Cut returns a place at which to divide a huge paragraph, of which text is the start.
	// It lies within 4,096 bytes after from, and the text has at least that many.
	Cut(text string, from int) int
	// Tokenise builds the sentences of a document's raw text, and sets its Indent. It
	// replaces each byte of the text that is not UTF-8 with U+FFFD. An error is a fault
	// in the input.
	Tokenise(*conllu.Document, *conllu.Builder) error
	// Annotate fills in the words of some documents. The function that it returns,
	// unless nil, is called once they have been written.
	Annotate([]*conllu.Document) (written func())
}

// Options configure Run. Only NewAnnotator is required. Those named On, and the
// functions that an Annotator returns, are called one at a time, in input order.
type Options struct {
	// NewAnnotator is called once by each worker that gets any work, and once by the
	// reader if it meets a huge paragraph.
	NewAnnotator func() Annotator
	// Guide, if set, wraps the cutter of each input. It sees every unit in order, before
	// any worker does, so it is the place to decide what holds for a whole document.
	Guide func(format.Cutter) format.Cutter
	// NewEncoder, if set, gives each worker a function that appends a piece of
	// output to dst as a complete compressed stream.
	NewEncoder func() func(dst, src []byte) ([]byte, error)
	Workers    int // 0 means GOMAXPROCS

	Formats   format.Options
	Encoding  compression.Encoding // of inputs without a byte-order mark
	MaxWindow int                  // of zstd and xz input, in bytes; 0 means 128 MiB

	// OnError, if set, is told of each malformed sentence or line, which is then
	// copied to the output unparsed; in raw text, bytes that are not UTF-8 are read as
	// U+FFFD. Otherwise the first one ends the run.
	OnError func(error)

	// OnWarning, if set, is told of input that was read but may not be what was
	// meant, once for each cause, as a *conllu.Error.
	OnWarning func(error)

	// WholeWindows makes sentences wait for their window to fill, so that the
	// pieces of output do not depend on timing.
	WholeWindows bool
	// OnWritten, if set, is called after each write. An error ends the run.
	OnWritten func(Position) error
	// OnInputEnd, if set, is called when all of an input has been written. Each input is
	// then taken to have an output of its own, and no write holds parts of two. An error ends the run.
	OnInputEnd func(input int) error
	// From is where an earlier run over the same inputs stopped.
	From Position
}

// A Position says how much of the input has been written.
type Position struct {
	Input    int    `json:"input"`
	Blocks   int64  `json:"blocks"`   // of that input
	Checksum uint32 `json:"checksum"` // of those blocks
	// Columns are those of the output so far.
	Columns format.OutputColumns `json:"columns,omitzero"`
}

// ErrInputChanged means that the input before Options.From is not what it was.
var ErrInputChanged = errors.New("the input has changed since the earlier run")

func (o *Options) workers() int {
	if o.Workers < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Workers
}

func (o *Options) guided(units format.Cutter) format.Cutter {
	if o.Guide == nil {
		return units
	}
	return o.Guide(units)
}

func (o *Options) prepare() error {
	o.Workers = o.workers()
	cutting := sync.OnceValue(o.NewAnnotator)
	o.Formats.Cut = func(text string, from int) int { return cutting().Cut(text, from) }
	return o.Formats.Prepare()
}

// Run filters the inputs, one after another, into w. Unless a write fails, what
// has been written when it returns ends on a whole sentence or JSON line. If it
// fails on bad input, everything before the fault has been written.
//
// When ctx ends, Run returns its cause without waiting for a blocked Read; the
// goroutine in that Read ends when the Read does.
func Run(ctx context.Context, w io.Writer, inputs []Input, o Options) error {
	if err := o.prepare(); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	q := newQueues(2*o.Workers + 2)
	go (&cutter{queues: q, options: &o}).run(ctx, inputs)
	for range o.Workers {
		group.Go(func() error { return (&worker{options: &o}).run(ctx, q.work) })
	}
	group.Go(func() error { return (&writer{queues: q, options: &o, out: w, warned: map[error]bool{}}).run(ctx) })
	return group.Wait()
}
