package files

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/cli/progress"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/stream"
)

// CheckpointInterval bounds the work that a crash loses. Only tests change it.
var CheckpointInterval = time.Second

// A target is an output file that is being filled, with its checkpoint.
type target struct {
	path      string // as the user knows it; its extension says how it is compressed
	out       *output
	state     *checkpoint
	totals    progress.Totals
	sums      []checksum // of the sources, each valid once it has been read
	resumable bool
	due       time.Time // when the next checkpoint is to be saved
}

// begin opens an output and, if the run resumes, takes over what is there.
func (r *Run) begin(ctx context.Context, path string, sources []Source, sums []checksum) (*target, error) {
	out, err := openOutput(path, audienceOf(sources))
	if err != nil {
		return nil, err
	}
	t := &target{path: path, out: out, state: r.newCheckpoint(sources), sums: sums}
	t.resumable = !slices.ContainsFunc(sources, func(s Source) bool { return !s.rereadable() })
	if r.Resume {
		if err := t.state.load(ctx, out, sources); err != nil {
			out.abandon()
			return nil, cannotResume(ctx, path, err)
		}
	}
	if err := out.keep(t.state.Size, t.state.Checksum); err != nil {
		out.abandon()
		return nil, err
	}
	copy(sums, t.state.Finished)
	r.own = &t.totals
	t.due = time.Now().Add(CheckpointInterval)
	r.Count(t.state.Totals)
	r.Progress.Advance(totalSize(sources[:t.state.Position.Input]))
	r.catchingUp = t.state.Size > 0
	return t, nil
}

func (t *target) options(o stream.Options) stream.Options {
	o.From, o.WholeWindows, o.NewEncoder, o.OnWritten = t.state.Position, true, compression.ForName(t.path), t.reached
	return o
}

// updateState brings the checkpoint up to date with what has been written, of which
// the first finished sources are whole.
func (t *target) updateState(finished int) {
	t.state.Finished = t.sums[:finished]
	t.state.Size = t.out.size
	t.state.Checksum = t.out.sum
	t.state.Totals = t.totals
}

// reached is called after each write, and saves the checkpoint if that is due.
func (t *target) reached(at stream.Position) error {
	t.state.Position = at
	t.updateState(at.Input)
	start := time.Now()
	if !t.resumable || start.Before(t.due) {
		return nil
	}
	err := t.out.save(t.state)
	// The checkpoint of a million inputs takes long to write, so it is written less often.
	const inputsPerInterval = 10_000
	t.due = start.Add(CheckpointInterval * time.Duration(1+len(t.sums)/inputsPerInterval))
	return err
}

// complete is called when every source has been written.
func (t *target) complete() error {
	if t.out.size == 0 {
		if err := writeEmpty(t.out, t.path); err != nil {
			return err
		}
	}
	t.updateState(len(t.sums))
	return nil
}

// fail closes the output, and adds to err what has become of it.
func (t *target) fail(ctx context.Context, err error) error {
	if ctx.Err() != nil && t.resumable && t.state.Size > 0 {
		_ = t.out.save(t.state) // if this fails, the checkpoint before it still holds
	}
	kept := t.out.abandon()
	switch {
	case errors.Is(err, stream.ErrInputChanged):
		return cannotResume(ctx, t.path, err)
	case kept:
		return fmt.Errorf("%w (the output so far is in %s)", err, partialOf(t.out.path))
	}
	return err
}
