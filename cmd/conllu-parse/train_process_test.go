//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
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

func TestInterruptedTrainingResumesToTheSameFile(t *testing.T) {
	data, unbroken, broken := filepath.Join(t.TempDir(), "train"), t.TempDir(), t.TempDir()
	check(t, writeToy(data, 1, 60))
	into := func(dir, workers string) *exec.Cmd {
		return trainCommandLine(t, "--train", data, "--epochs", "25", "--batch-words", "20", "--resume", "-j", workers, "-o", filepath.Join(dir, "model"))
	}
	check(t, into(unbroken, "1").Run())

	cmd := into(broken, "2")
	stderr, err := cmd.StderrPipe()
	check(t, errors.Join(err, cmd.Start()))
	for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.Contains(lines.Text(), "epoch 1/"); {
	}
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	rest, err := io.ReadAll(stderr)
	check(t, err)
	switch status := exitStatus(cmd); {
	case bytes.Contains(rest, []byte("epoch 25/")):
		t.Skip("the signal came after the last epoch")
	case status != 143:
		t.Fatalf("exit status %d", status)
	}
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
