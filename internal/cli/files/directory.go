package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/stream"
)

// journalName is a file in the output directory with a line for each finished
// output: its last checkpoint. A line is believed only if the files match it, so
// the journal is never synced.
const journalName = ".conllu-parse-journal"

// commitsAtOnce lets the disk sync many small files together.
const commitsAtOnce = 16

func (r *Run) toDirectory(ctx context.Context, o stream.Options) (err error) {
	if err := os.MkdirAll(r.OutputDir, 0o777); err != nil {
		return err
	}
	journal, err := os.OpenFile(below(r.OutputDir, journalName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	sources := r.Sources
	if r.Resume {
		sources, err = r.unfinished(ctx, journal)
	} else {
		err = r.forget(journal)
	}
	if err != nil {
		return err
	}
	commits, ctx := errgroup.WithContext(ctx)
	commits.SetLimit(commitsAtOnce)
	commit := func(t *target) {
		commits.Go(func() error {
			if err := record(journal, t.state.sealed()); err != nil {
				t.out.abandon()
				return err
			}
			return t.out.commit()
		})
	}
	for len(sources) > 0 && err == nil {
		n := r.groupSize(sources)
		err = r.toFiles(ctx, o, sources[:n], commit)
		sources = sources[n:]
	}
	if failure := commits.Wait(); !errors.Is(err, failure) {
		err = errors.Join(err, failure)
	}
	return err
}

// groupSize counts the first sources that one stream can take: their outputs are
// compressed alike, and only the first may have to be resumed.
func (r *Run) groupSize(sources []Source) int {
	_, first := compression.SplitName(sources[0].relative)
	for i, s := range sources[1:] {
		_, extension := compression.SplitName(s.relative)
		if !strings.EqualFold(extension, first) || r.Resume && exists(resolve(r.pathOf(s))+checkpointSuffix) {
			return i + 1
		}
	}
	return len(sources)
}

// toFiles keeps every worker busy even if each file is a single sentence.
func (r *Run) toFiles(ctx context.Context, o stream.Options, sources []Source, commit func(*target)) error {
	inputs, sums := r.inputs(sources)
	var current *target
	begin := func(i int) (err error) {
		path := r.pathOf(sources[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		current, err = r.begin(ctx, path, sources[i:i+1], sums[i:i+1])
		return err
	}
	if err := begin(0); err != nil {
		return err
	}
	o = current.options(o)
	o.OnWritten = func(at stream.Position) error {
		at.Input = 0
		return current.reached(at)
	}
	o.OnInputEnd = func(i int) error {
		if err := current.complete(); err != nil {
			return err
		}
		commit(current)
		current = nil
		if i+1 == len(sources) {
			return nil
		}
		return begin(i + 1)
	}
	err := stream.Run(ctx, writerFunc(func(p []byte) (int, error) { return current.out.Write(p) }), inputs, o)
	if current != nil {
		return current.fail(ctx, err)
	}
	return err
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// record starts with a newline, to end any line that a crash cut short.
func record(journal *os.File, lines []byte) error {
	_, err := journal.Write(append([]byte{'\n'}, lines...))
	return err
}

// forget marks the sources as not done, with a size that no output has.
func (r *Run) forget(journal *os.File) error {
	var lines []byte
	for i := range r.Sources {
		mark := checkpoint{Inputs: r.newCheckpoint(r.Sources[i : i+1]).Inputs, Size: -1}
		lines = append(lines, mark.sealed()...)
	}
	return record(journal, lines)
}

// unfinished counts the sources that an earlier run finished and returns the rest.
func (r *Run) unfinished(ctx context.Context, journal io.Reader) (rest []Source, err error) {
	lines, err := io.ReadAll(journal)
	if err != nil {
		return nil, err
	}
	finished := map[string]*checkpoint{}
	for line := range bytes.Lines(lines) {
		if c := unseal(line); c != nil && len(c.Inputs) == 1 {
			finished[c.Inputs[0].Name] = c
		}
	}
	for i, source := range r.Sources {
		path, now := r.pathOf(source), r.newCheckpoint(r.Sources[i:i+1])
		earlier := finished[now.Inputs[0].Name]
		if earlier == nil || !isOutputOf(ctx, earlier, resolve(path)) {
			rest = append(rest, source)
			continue
		}
		if err := now.differsFrom(ctx, earlier, r.Sources[i:i+1]); err != nil {
			return nil, cannotResume(ctx, path, err)
		}
		// A kill may have come just before the lock was removed.
		if exists(hidden(resolve(path), "lock")) {
			if stale, err := acquire(resolve(path)); err == nil {
				stale.release()
			}
		}
		r.Count(earlier.Totals)
		r.Progress.Advance(source.Info.Size())
	}
	r.Progress.RestartClock()
	return rest, context.Cause(ctx)
}

// isOutputOf reports whether the file at path is the one that c describes, with
// no later attempt at it left unfinished.
func isOutputOf(ctx context.Context, c *checkpoint, path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != c.Size || isCheckpoint(path+checkpointSuffix) {
		return false
	}
	sum, err := checksumOf(ctx, path, c.Size)
	return err == nil && sum == c.Checksum
}
