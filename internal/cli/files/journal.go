package files

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
)

// journalName is a file in an output directory that says what runs have written there.
// It has the last checkpoint of each finished output on a line, and a line for each
// run's start and successful end. A checkpoint is believed only if the files match it.
const (
	journalName = ".conllu-parse-journal"
	runStarted  = "started\n"
	runFinished = "finished\n"
)

// A journal is what that file said when it was read.
type journal struct {
	latest     map[string]*checkpoint      // by the name of the input
	outputs    map[int64]map[checksum]bool // the checksums of all outputs, by their size
	unfinished bool                        // the last run failed, was stopped, or is still going
}

// readJournal returns an empty journal for a folder that has none.
func readJournal(dir string) (*journal, error) {
	j := &journal{latest: map[string]*checkpoint{}, outputs: map[int64]map[checksum]bool{}}
	lines, err := os.ReadFile(below(dir, journalName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(lines) {
		if text := string(line); text == runStarted || text == runFinished {
			j.unfinished = text == runStarted
		} else if c := unseal(line); c != nil && len(c.Inputs) == 1 {
			j.latest[c.Inputs[0].Name] = c
			if j.outputs[c.Size] == nil {
				j.outputs[c.Size] = map[checksum]bool{}
			}
			j.outputs[c.Size][c.Checksum] = true
		}
	}
	return j, nil
}

// holdsUsersWork reports whether path is a file with something in it that is not,
// byte for byte, an output in the journal.
func (j *journal) holdsUsersWork(ctx context.Context, path string) (bool, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false, nil
	}
	sums := j.outputs[info.Size()]
	if sums == nil {
		return true, nil
	}
	sum, err := checksumOf(ctx, path, info.Size())
	return !sums[sum], err
}

// record adds lines to a journal. They are synced, so that no power cut leaves an
// output which the journal does not know. The first newline ends any line that a
// crash cut short.
func record(file *os.File, lines []byte) error {
	if _, err := file.Write(append([]byte{'\n'}, lines...)); err != nil {
		return err
	}
	return file.Sync()
}

// startLines are what a run adds to the journal first. One that does not resume
// marks its sources as not done, with a size that no output has.
func (r *Run) startLines() []byte {
	lines := []byte(runStarted)
	if r.Resume {
		return lines
	}
	for i := range r.Sources {
		mark := checkpoint{Inputs: r.newCheckpoint(r.Sources[i : i+1]).Inputs, Size: -1}
		lines = append(lines, mark.sealed()...)
	}
	return lines
}
