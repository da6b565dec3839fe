//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func trainCommandLine(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "conllu-parse", append([]string{"train", "--preset", "fast", "--layers", "1", "--units", "8"}, args...)...)
}

// interruptAfterFirstEpoch reports whether the signal came in time to stop the epochs.
func interruptAfterFirstEpoch(t *testing.T, cmd *exec.Cmd, epochs int) bool {
	t.Helper()
	stderr, err := cmd.StderrPipe()
	check(t, errors.Join(err, cmd.Start()))
	log := bufio.NewReader(stderr)
	for line := ""; !strings.Contains(line, "epoch 1/"); {
		line, err = log.ReadString('\n')
		check(t, err)
	}
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	rest, err := io.ReadAll(log)
	check(t, err)
	status := exitStatus(cmd)
	if bytes.Contains(rest, fmt.Appendf(nil, "epoch %d/", epochs)) {
		return false
	}
	if status != 143 {
		t.Fatalf("exit status %d", status)
	}
	return true
}

func TestInterruptedTrainingResumesToTheSameFile(t *testing.T) {
	data, unbroken, broken, epochs := filepath.Join(t.TempDir(), "train"), t.TempDir(), t.TempDir(), 8
	check(t, writeToy(data, 1, 40))
	into := func(dir, workers string) *exec.Cmd {
		return trainCommandLine(t, "--train", data, "--epochs", fmt.Sprint(epochs), "--batch-words", "20", "--resume", "-j", workers, "-o", filepath.Join(dir, "model"))
	}
	// On a busy machine the signal may come too late. A longer run then gives it more time.
	for !interruptAfterFirstEpoch(t, into(broken, "2"), epochs) {
		broken, epochs = t.TempDir(), 4*epochs
	}
	check(t, into(unbroken, "1").Run())
	log, err := into(broken, "3").CombinedOutput()
	if err != nil || !bytes.Contains(log, []byte("resuming in epoch")) || !maps.Equal(contents(t, broken), contents(t, unbroken)) {
		t.Errorf("the resumed run left other files: %v\n%s", err, log)
	}
}

func TestASignalEndsTrainingThatWaitsForItsInput(t *testing.T) {
	data := filepath.Join(t.TempDir(), "train")
	check(t, writeToy(data, 1, 20))
	for _, flag := range []string{"--embeddings", "--silver"} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			fifo, dir := filepath.Join(t.TempDir(), "fifo"), t.TempDir()
			check(t, syscall.Mkfifo(fifo, 0o600))
			cmd := trainCommandLine(t, "--train", data, flag, fifo, "-o", filepath.Join(dir, "model"))
			check(t, cmd.Start())
			stalled, err := os.OpenFile(fifo, os.O_WRONLY, 0) // returns once the command reads
			check(t, errors.Join(err, cmd.Process.Signal(syscall.SIGTERM)))
			if status, left := exitStatus(cmd), contents(t, dir); status != 143 || len(left) > 0 {
				t.Errorf("exit status %d, and %d files left", status, len(left))
			}
			check(t, stalled.Close())
		})
	}
}
