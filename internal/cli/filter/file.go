package filter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/cli/output"
	"github.com/conllu-parse/conllu-parse/internal/corpus/compression"
	"github.com/conllu-parse/conllu-parse/stream"
)

// checkpointInterval bounds the work that a crash loses.
const checkpointInterval = time.Second

// ToFile parses the sources into a file, compressed as its extension says.
func (j *Job) ToFile(ctx context.Context, path string, sources []Source) error {
	return j.toFile(ctx, path, sources, func(*checkpoint) error { return nil })
}

// toFile calls complete once the file is whole, just before it gets its name.
func (j *Job) toFile(ctx context.Context, path string, sources []Source, complete func(*checkpoint) error) error {
	out, err := output.Open(path)
	if err != nil {
		return err
	}
	state := j.newCheckpoint(sources)
	if j.Resume {
		if err := state.load(out); err != nil {
			out.Abandon()
			return cannotResume(path, err)
		}
	}
	if err = j.fill(ctx, out, compression.ForName(path), sources, state); err == nil {
		err = complete(state)
	}
	if err != nil {
		kept := out.Abandon()
		if errors.Is(err, stream.ErrInputChanged) {
			return cannotResume(path, err)
		}
		if kept {
			return fmt.Errorf("%w (the output so far is in %s)", err, out.Path()+output.PartialSuffix)
		}
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	return removeCheckpoint(out)
}

// fill writes the rest of the output, from state on, and keeps state current.
func (j *Job) fill(ctx context.Context, out *output.File, newEncoder func() compression.Encoder, sources []Source, state *checkpoint) error {
	if state.Size == 0 {
		if err := removeCheckpoint(out); err != nil {
			return err
		}
	}
	if err := out.Truncate(state.Size); err != nil {
		return err
	}
	j.count(state.Totals)
	j.Progress.Advance(TotalSize(sources[:state.Position.Input]))

	o := j.Stream
	o.From, o.WholeWindows, o.NewEncoder = state.Position, !out.Direct(), newEncoder
	resumable := !out.Direct() && !slices.ContainsFunc(sources, func(s Source) bool { return !s.Rereadable() })
	totals, saved := state.Totals, time.Now()
	o.OnWritten = func(at stream.Position) error {
		state.Position, state.Size, state.Totals = at, out.Size(), totals
		if !resumable || time.Since(saved) < checkpointInterval {
			return nil
		}
		saved = time.Now()
		return state.save(out)
	}
	err := j.run(ctx, out, sources, o, &totals)
	if err != nil && ctx.Err() != nil && resumable && state.Size > 0 {
		// If this fails, the checkpoint before it still holds.
		_ = state.save(out)
	}
	if err != nil || out.Size() > 0 || newEncoder == nil {
		return err
	}
	// No bytes at all are not a valid compressed file.
	empty, err := newEncoder()(nil, nil)
	if err == nil {
		_, err = out.Write(empty)
	}
	state.Size = out.Size()
	return err
}
