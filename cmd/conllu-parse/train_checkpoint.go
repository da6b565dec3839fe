package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/train"
)

// A checkpointFile is the path at which a training run keeps its state.
type checkpointFile string

// attach has the job save checkpoints, unless its output is no regular file or
// someone else's file has their name.
func (c checkpointFile) attach(job *train.Job, output string, resume bool) error {
	if info, err := os.Lstat(output); output == "-" || err == nil && !info.Mode().IsRegular() {
		if resume {
			return usage("--resume needs a regular file as the output")
		}
		return nil
	}
	switch state, err := os.ReadFile(string(c)); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !train.IsCheckpoint(state) && resume:
		return fmt.Errorf("%s is damaged, or is no checkpoint; move it away to start again", c)
	case !train.IsCheckpoint(state):
		fmt.Fprintln(os.Stderr, message(fmt.Sprintf("warning: %s is in the way, so this run saves no checkpoints", c)))
		return nil
	case resume:
		job.Resume = state
	}
	job.Checkpoint = func(state []byte) error { return files.WriteFile(string(c), state) }
	return nil
}

func (c checkpointFile) remove(job *train.Job) error {
	if job.Checkpoint == nil {
		return nil
	}
	if err := os.Remove(string(c)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
