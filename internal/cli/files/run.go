package files

import (
	"context"
	"io"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A Run is a checked Request. Set the fields down to AfterPipe before Write.
type Run struct {
	Progress *progress.Reporter
	// Settings names what, besides the input, decides the output's bytes. It is
	// called only when a checkpoint is written or read, from any goroutine.
	Settings func() map[string]string
	// Tolerances are limits that a resumed run may raise, since that changes nothing
	// that has been parsed.
	Tolerances map[string]int
	// AfterPipe is called when an input pipe has ended. It returns an error if the
	// pipe ended only because a signal stopped its producer.
	AfterPipe func() error

	Request
	Sources []Source
	Skipped []Skip
	Totals  progress.Totals // with those of the runs that this one resumed

	unread     []Source         // the files in an output directory that lies in an input folder
	own        *progress.Totals // of the current output file
	catchingUp bool             // a resumed run is still skipping input that is done
}

// Size returns the bytes in all sources, or 0 if any is a pipe.
func (r *Run) Size() int64 { return totalSize(r.Sources) }

// Count adds to the totals. During Write, only the stream's callbacks may call it.
func (r *Run) Count(t progress.Totals) {
	if r.catchingUp {
		r.catchingUp = false
		r.Progress.RestartClock()
	}
	if r.own != nil {
		r.own.Add(t)
	}
	r.Totals.Add(t)
	r.Progress.Update(r.Totals.Sentences, r.Totals.Words)
}

// Write streams the sources to where the request says. It sets those options
// that concern files.
func (r *Run) Write(ctx context.Context, o stream.Options) error {
	switch {
	case r.OutputDir != "":
		return r.toDirectory(ctx, o)
	case r.Output == "":
		return r.toDirect(ctx, o, "-")
	case isDirect(r.Output):
		return r.toDirect(ctx, o, r.Output)
	}
	inputs, sums := r.inputs(r.Sources)
	t, err := r.begin(ctx, r.Output, r.Sources, sums)
	if err != nil {
		return err
	}
	err = r.stream(ctx, t.out, inputs, t.options(o))
	if err == nil {
		err = t.complete()
	}
	if err != nil {
		return t.fail(ctx, err)
	}
	return t.out.commit()
}

func (r *Run) toDirect(ctx context.Context, o stream.Options, path string) error {
	file, err := openDirect(path)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { widenPipe(file) })()
	if !r.ToStdout() {
		o.NewEncoder = compression.ForName(path)
	}
	out, before := pacedWriter{file}, Steps()
	inputs, _ := r.inputs(r.Sources)
	err = r.stream(ctx, out, inputs, o)
	if err == nil && Steps() == before && o.NewEncoder != nil {
		err = writeEmpty(out, path)
	}
	if err != nil {
		return err
	}
	return closeDirect(file)
}

func (r *Run) stream(ctx context.Context, w io.Writer, inputs []stream.Input, o stream.Options) error {
	if err := stream.Run(ctx, w, inputs, o); err != nil || !slices.ContainsFunc(r.Sources, Source.isPipe) {
		return err
	}
	return r.AfterPipe()
}

// inputs count what is read, and add it to the checksums.
func (r *Run) inputs(sources []Source) ([]stream.Input, []checksum) {
	inputs, sums := make([]stream.Input, len(sources)), make([]checksum, len(sources))
	for i, s := range sources {
		inputs[i] = stream.Input{Name: s.Name, Document: s.document, Stored: s.rereadable(), Open: func() (io.ReadCloser, error) {
			file, err := s.Open()
			return struct {
				io.Reader
				io.Closer
			}{io.TeeReader(file, io.MultiWriter(r.Progress, &sums[i])), file}, err
		}}
	}
	return inputs, sums
}

// writeEmpty is for an output with no text: no bytes at all are not a valid
// compressed file.
func writeEmpty(w io.Writer, path string) error {
	newEncoder := compression.ForName(path)
	if newEncoder == nil {
		return nil
	}
	empty, err := newEncoder()(nil, nil)
	if err == nil {
		_, err = w.Write(empty)
	}
	return err
}
