//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/prosemodel"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command is killed if it hangs, which fails the test that waits for it.
func command(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd, stderr := exec.CommandContext(ctx, "conllu-parse", append([]string{"-m", tinyModel}, args...)...), &bytes.Buffer{}
	cmd.Stderr = stderr
	return cmd, stderr
}

func exitStatus(cmd *exec.Cmd) int {
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

// coprocess returns a running filter that has answered three sentences one by one.
func coprocess(t *testing.T) (*exec.Cmd, io.WriteCloser, io.ReadCloser, *bytes.Buffer) {
	cmd, stderr := command(t)
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	for seed := range uint64(3) {
		sentence := toy.Text(toy.Sentences(seed, 1))
		_, err := io.WriteString(in, sentence)
		check(t, err)
		answer := make([]byte, len(sentence))
		if _, err := io.ReadFull(out, answer); err != nil || string(answer) != sentence {
			t.Fatalf("got %q, %v; want %q", answer, err, sentence)
		}
	}
	return cmd, in, out, stderr
}

func TestRawTextIsAnsweredWhileTheInputStaysOpen(t *testing.T) {
	model := prosemodel.File(t)
	for from, request := range map[string]string{"text": "A goat.\n\n", "lines": "A\n", "jsonl": `{"text":"A goat.\n\nA pilot."}` + "\n"} {
		cmd, _ := command(t, "-m", model, "--from", from, "--to", "jsonl")
		in, err := cmd.StdinPipe()
		check(t, err)
		out, err := cmd.StdoutPipe()
		check(t, errors.Join(err, cmd.Start()))
		answers := bufio.NewReader(out)
		for range 3 {
			_, err := io.WriteString(in, request)
			check(t, err)
			if answer, err := answers.ReadString('\n'); err != nil || !strings.Contains(answer, `"form":"A"`) {
				t.Fatalf("%s: got %q, %v", from, answer, err)
			}
		}
		check(t, errors.Join(in.Close(), cmd.Wait()))
	}
}

func TestAClosedPipeEndsAnIdleRunQuietly(t *testing.T) {
	cmd, _, out, stderr := coprocess(t)
	check(t, out.Close())
	if status := exitStatus(cmd); status != 141 || stderr.Len() > 0 {
		t.Errorf("exit status %d, stderr %q", status, stderr)
	}
}

func TestSignalsEndTheOutputOnAWholeSentence(t *testing.T) {
	text := toy.Text(toy.Sentences(1, 500))
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		cmd, in, out, _ := coprocess(t)
		go func() {
			for err := error(nil); err == nil; {
				_, err = io.WriteString(in, text)
			}
		}()
		reader := bufio.NewReader(out)
		_, err := reader.Peek(1)
		check(t, err)
		check(t, cmd.Process.Signal(signal))
		got, err := io.ReadAll(reader)
		check(t, err)
		whole := bytes.HasSuffix(got, []byte("\n\n")) && strings.HasPrefix(strings.Repeat(text, len(got)/len(text)+1), string(got))
		if status := exitStatus(cmd); status != want || !whole {
			t.Errorf("%v: exit status %d, whole sentences %v", signal, status, whole)
		}
	}
}

func TestAProducerKilledByTheSameSignalIsNotTheEndOfTheInput(t *testing.T) {
	for range 5 {
		output := filepath.Join(t.TempDir(), "out")
		cmd, _ := command(t, "-o", output)
		in, err := cmd.StdinPipe()
		check(t, err)
		check(t, cmd.Start())
		// The write returns only once the filter reads, and so is ready for signals.
		_, err = in.Write(bytes.Repeat([]byte("\n"), 1<<20))
		check(t, errors.Join(err, cmd.Process.Signal(syscall.SIGINT), in.Close()))
		status := exitStatus(cmd)
		if _, err := os.Stat(output); status != 130 || err == nil {
			t.Fatalf("exit status %d; looking for the output: %v", status, err)
		}
	}
}

func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func TestTheFirstSignalEndsARunThatIsStuck(t *testing.T) {
	input := filepath.Join(t.TempDir(), "in")
	check(t, writeToy(input, 1, 3000))
	t.Run("behind a reader that has stalled", func(t *testing.T) {
		t.Parallel()
		r, w, err := os.Pipe()
		check(t, err)
		cmd, _ := command(t, input)
		cmd.Stdout = w
		check(t, errors.Join(cmd.Start(), w.Close()))
		_, err = r.Read(make([]byte, 1))
		check(t, errors.Join(err, cmd.Process.Signal(syscall.SIGTERM)))
		status := exitStatus(cmd)
		rest, err := io.ReadAll(r)
		if whole := bytes.HasSuffix(rest, []byte("\n\n")); err != nil || status != 143 || !whole && runtime.GOOS == "linux" {
			t.Errorf("exit status %d, whole sentences %v, %v", status, whole, err)
		}
	})
	t.Run("opening a named pipe", func(t *testing.T) {
		t.Parallel()
		fifo, empty := filepath.Join(t.TempDir(), "fifo"), filepath.Join(t.TempDir(), "empty.gz")
		check(t, errors.Join(syscall.Mkfifo(fifo, 0o600), os.WriteFile(empty, nil, 0o666)))
		cmd, _ := command(t, empty, "-o", fifo)
		cmd.Stderr = nil
		stderr, err := cmd.StderrPipe()
		check(t, errors.Join(err, cmd.Start()))
		// The warning of an empty file comes once signals are caught.
		_, err = stderr.Read(make([]byte, 1))
		check(t, errors.Join(err, cmd.Process.Signal(syscall.SIGTERM)))
		if status := exitStatus(cmd); status != 143 {
			t.Errorf("exit status %d", status)
		}
	})
}

func TestAFileThatChangesWhileItIsReadIsAnError(t *testing.T) {
	text := toy.Text(toy.Sentences(1, 12_000))
	input := filepath.Join(t.TempDir(), "in")
	check(t, os.WriteFile(input, []byte(text), 0o666))
	cmd, stderr := command(t, input, "-j", "1")
	out, err := cmd.StdoutPipe()
	check(t, errors.Join(err, cmd.Start()))
	// Until its output is taken, the command cannot read far.
	_, err = out.Read(make([]byte, 1))
	check(t, errors.Join(err, os.Truncate(input, int64(strings.LastIndex(text[:len(text)/3], "\n\n")+2))))
	_, err = io.Copy(io.Discard, out)
	if status := exitStatus(cmd); err != nil || status != 1 || !strings.Contains(stderr.String(), "changed while it was being read") {
		t.Errorf("exit status %d, %q, %v", status, stderr, err)
	}
}

func TestACPUWithoutFMAGetsAWarning(t *testing.T) {
	if runtime.GOARCH != "amd64" || kernel.Name() == "go" {
		t.Skip("needs the x86 kernels")
	}
	cmd, stderr := command(t)
	cmd.Env = append(cmd.Environ(), "GODEBUG=cpu.fma=off")
	if err := cmd.Run(); err != nil || strings.Count(stderr.String(), "plain Go kernels") != 1 {
		t.Errorf("%q, %v", stderr, err)
	}
}

func TestTrainingResumesOnAnotherKindOfCPU(t *testing.T) {
	dir := t.TempDir()
	treebank := filepath.Join(dir, "train.conllu")
	check(t, writeToy(treebank, 1, 20))
	interruptAt := func(message string, env ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "conllu-parse", "train", "--train", treebank, "--preset", "fast", "--units", "16",
			"--epochs", "1000", "--resume", "-o", filepath.Join(dir, "model"))
		cmd.Env = append(cmd.Environ(), env...)
		log, err := cmd.StderrPipe()
		check(t, errors.Join(err, cmd.Start()))
		var last string
		for lines := bufio.NewScanner(log); lines.Scan(); {
			last = lines.Text()
			if message != "" && strings.HasPrefix(last, message) {
				check(t, cmd.Process.Signal(syscall.SIGINT))
				message = ""
			}
		}
		if status := exitStatus(cmd); status != 130 {
			t.Fatalf("exit status %d after %q", status, last)
		}
	}
	interruptAt("l2r epoch")
	interruptAt("resuming", "GODEBUG=cpu.fma=off")
}
