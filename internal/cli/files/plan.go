package files

import (
	"context"
	"os"
)

// planDirectory returns the sources that are yet to be written to the output
// directory. It fails if that would replace or leave unparsed a file of the user's.
func (r *Run) planDirectory(ctx context.Context) ([]Source, error) {
	j, err := readJournal(r.OutputDir)
	if err != nil {
		return nil, err
	}
	if err := r.refuseUnread(ctx, j); err != nil {
		return nil, err
	}
	sources := r.Sources
	if r.Resume {
		sources, err = r.unfinished(ctx, j)
	}
	if err != nil || r.Overwrite {
		return sources, err
	}
	for _, s := range sources {
		path := r.pathOf(s)
		if theirs, err := j.holdsUsersWork(ctx, path); err != nil {
			return nil, err
		} else if theirs {
			return nil, conflict("%s would be replaced, and is not as conllu-parse wrote it there; move it away, or give --overwrite", path)
		}
	}
	return sources, nil
}

// refuseUnread looks at an output directory that lies in an input folder. It is not
// read as input, so it must hold nothing but output.
func (r *Run) refuseUnread(ctx context.Context, j *journal) error {
	if len(r.unread) == 0 {
		return nil
	}
	planned := map[string]bool{}
	for _, s := range r.Sources {
		planned[r.nameOf(s)] = true
	}
	for _, s := range r.unread {
		if planned[s.relative] || sameFile(s.Name, r.Stats) || standardStream(s.Name) != nil {
			continue
		}
		if theirs, err := j.holdsUsersWork(ctx, s.Name); err != nil {
			return err
		} else if theirs {
			return conflict("%s would not be parsed, since it is in the output directory %s; choose one that holds only output", s.Name, r.OutputDir)
		}
	}
	return nil
}

// unfinished counts the sources that an earlier run finished and returns the rest.
func (r *Run) unfinished(ctx context.Context, j *journal) (rest []Source, err error) {
	for i, source := range r.Sources {
		path, now := r.pathOf(source), r.newCheckpoint(r.Sources[i:i+1])
		earlier := j.latest[now.Inputs[0].Name]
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
	if info, err := os.Stat(path); err != nil || info.Size() != c.Size || isCheckpoint(checkpointOf(path)) {
		return false
	}
	sum, err := checksumOf(ctx, path, c.Size)
	return err == nil && sum == c.Checksum
}
