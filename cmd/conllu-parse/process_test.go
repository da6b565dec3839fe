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
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/toy"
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

// killAfterCheckpoint reports false if the run was over too soon to be killed.
func killAfterCheckpoint(t *testing.T, input, output string) bool {
	cmd, stderr := command(t, input, "-o", output, "--resume", "-j", "1")
	check(t, cmd.Start())
	ended := make(chan int, 1)
	go func() { ended <- exitStatus(cmd) }()
	await := func(done func() bool) {
		for !done() && len(ended) == 0 {
			time.Sleep(time.Millisecond)
		}
	}
	// A pause makes the next write due for a checkpoint, however fast the machine.
	await(func() bool { return fileSize(output+".partial") > 0 })
	_ = cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(1100 * time.Millisecond)
	_ = cmd.Process.Signal(syscall.SIGCONT)
	await(func() bool { return fileSize(output+".resume") > 0 })
	_ = cmd.Process.Kill()
	if status := <-ended; status > 0 {
		t.Fatalf("exit status %d: %s", status, stderr)
	}
	return fileSize(output) == 0
}

func TestResumeAfterAKill(t *testing.T) {
	for _, name := range []string{"out.conllu", "out.conllu.zst", "out.conllu.gz"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var input, output string
			for sentences := 2000; input == "" || !killAfterCheckpoint(t, input, output); sentences *= 2 {
				dir := t.TempDir()
				input, output = filepath.Join(dir, "in.gz"), filepath.Join(dir, name)
				check(t, writeToy(input, 1, sentences))
			}
			// What was written after the checkpoint must go, and nothing before it be redone.
			partial, err := os.ReadFile(output + ".partial")
			check(t, err)
			partial[0]++
			check(t, os.WriteFile(output+".partial", append(partial, "half a wri"...), 0o666))

			for _, change := range [][]string{{"--confidence"}, {input}} {
				cmd, stderr := command(t, append([]string{input, "-o", output, "--resume"}, change...)...)
				if cmd.Run() == nil || !strings.Contains(stderr.String(), "has changed from") {
					t.Errorf("resuming with %v: %q", change, stderr)
				}
			}
			unbroken := filepath.Join(t.TempDir(), name)
			for _, path := range []string{output, unbroken} {
				cmd, _ := command(t, input, "-o", path, "--resume", "-j", "3")
				check(t, cmd.Run())
			}
			got, _ := os.ReadFile(output)
			want, err := os.ReadFile(unbroken)
			check(t, err)
			if want[0]++; !bytes.Equal(got, want) || fileSize(output+".partial")+fileSize(output+".resume") > 0 {
				t.Errorf("resumed to %d bytes, which are not the %d of an unbroken run, or left files behind", len(got), len(want))
			}
		})
	}
}
