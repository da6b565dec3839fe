package files

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/stream"
)

// commitsAtOnce lets the disk sync many small files together.
const commitsAtOnce = 16

func (r *Run) toDirectory(ctx context.Context, o stream.Options) (err error) {
	sources, err := r.planDirectory(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.OutputDir, 0o777); err != nil {
		return err
	}
	journal, err := os.OpenFile(below(r.OutputDir, journalName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	if err := record(journal, r.startLines()); err != nil {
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
	if err != nil {
		return err
	}
	return record(journal, []byte(runFinished))
}

// groupSize counts the first sources that one stream can take: their outputs are
// compressed alike, and only the first may have to be resumed.
func (r *Run) groupSize(sources []Source) int {
	_, first := compression.SplitName(sources[0].relative)
	for i, s := range sources[1:] {
		_, extension := compression.SplitName(s.relative)
		if !strings.EqualFold(extension, first) || r.Resume && exists(checkpointOf(resolve(r.pathOf(s)))) {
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
