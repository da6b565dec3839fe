// Package stream runs a corpus through a pool of workers and writes it in input
// order. It knows no model.
//
// One goroutine decompresses the input and cuts it into windows of sentences.
// Workers read, parse, format and compress whole windows. One goroutine writes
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
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A FileFormat is a way of putting text in a file; see docs/formats.md.
type FileFormat uint8

// The formats. Text, Lines and Tokens can only be read.
const (
	CoNLLU   = FileFormat(format.CoNLLU)
	Text     = FileFormat(format.Text)   // running text, with a blank line between paragraphs
	Lines    = FileFormat(format.Lines)  // a sentence a line
	Tokens   = FileFormat(format.Tokens) // a sentence a line, already split at spaces
	JSONL    = FileFormat(format.JSONL)  // a document a line
	Vertical = FileFormat(format.Vertical)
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
}

// A ParseFunc sets the Head and Deprel of every word, and may set its empty tags
// and lemma.
// The function that it returns, unless nil, is called once those sentences have
// been written.
type ParseFunc func(sentences [][]conllu.Word) (written func())

// Options configure Run. Only NewParser is required. Those named On, and the
// functions that a ParseFunc returns, are called one at a time, in input order.
type Options struct {
	// NewParser is called once by each worker that gets any work.
	NewParser func() (ParseFunc, error)
	// NewEncoder, if set, gives each worker a function that appends a piece of
	// output to dst as a complete compressed stream.
	NewEncoder func() func(dst, src []byte) ([]byte, error)
	Workers    int // 0 means GOMAXPROCS

	InputFormat, OutputFormat FileFormat
	// Tokeniser is needed for Text, Lines, Tokens and JSONL input. It comes from
	// spagomodel.Model.
	Tokeniser *segment.Model
	TextField string // of JSONL input; empty means "text"
	Offsets   bool   // write where each token of raw text was

	Format    conllu.Format
	Limits    conllu.Limits
	MaxWindow int // of zstd and xz input, in bytes; 0 means 128 MiB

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
	// OnInputEnd, if set, is called when all of an input has been written, and no
	// write then holds parts of two inputs. An error ends the run.
	OnInputEnd func(input int) error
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

// Run filters the inputs, one after another, into w. Unless a write fails, what
// has been written when it returns ends on a whole sentence or JSON line. If it
// fails on bad input, everything before the fault has been written.
//
// When ctx ends, Run returns its cause without waiting for a blocked Read; the
// goroutine in that Read ends when the Read does.
func Run(ctx context.Context, w io.Writer, inputs []Input, o Options) error {
	if o.Workers < 1 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	formats := &format.Options{
		From: format.Format(o.InputFormat), To: format.Format(o.OutputFormat), Columns: o.Format, Limits: o.Limits,
		Tokeniser: o.Tokeniser, TextField: o.TextField, Offsets: o.Offsets, Pass: o.OnError != nil,
	}
	if err := formats.Prepare(); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	q := newQueues(2*o.Workers + 2)
	go (&cutter{queues: q, options: &o, formats: formats}).run(ctx, inputs)
	for range o.Workers {
		group.Go(func() error { return (&worker{options: &o, formats: formats}).run(ctx, q.work) })
	}
	group.Go(func() error { return (&writer{queues: q, options: &o, out: w, warned: map[error]bool{}}).run(ctx) })
	return group.Wait()
}
