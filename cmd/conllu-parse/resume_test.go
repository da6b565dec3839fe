//go:build unix

package main

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
	"github.com/conllu-parse/conllu-parse/internal/toy/prosemodel"
)

var kills = flag.Int("kills", 8, "how many runs the tests of resuming and locking start")

func succeed(t *testing.T, args ...string) {
	t.Helper()
	if cmd, stderr := command(t, args...); cmd.Run() != nil {
		t.Fatalf("%v: %s", args, stderr)
	}
}

// contents maps the name of each file below dir, but for the journal, to its text.
func contents(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "journal") {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func TestResumeTrustsNothing(t *testing.T) {
	dir := t.TempDir()
	first, second, out := filepath.Join(dir, "first"), filepath.Join(dir, "second"), filepath.Join(dir, "out")
	text := toy.Text(toy.Sentences(1, 600))
	check(t, writeToy(first, 2, 10))
	check(t, os.WriteFile(second, []byte(text+"bad\n\n"), 0o666))
	args := []string{first, second, "-o", out, "--resume"}
	cmd, _ := command(t, args...)
	cmd.Env = append(cmd.Environ(), eagerCheckpoints+"=1")
	if cmd.Run() == nil || fileSize(out+".resume") == 0 {
		t.Fatal("the run did not stop at a checkpoint")
	}
	args = append(args, "--on-error", "pass")
	refused := func(want string, more ...string) {
		t.Helper()
		if cmd, stderr := command(t, slices.Concat(args, more)...); cmd.Run() == nil || !strings.Contains(stderr.String(), want) {
			t.Fatalf("got %q, want %q", stderr, want)
		}
	}
	// damaged changes a file, but not its size or time, until the run has been refused.
	damaged := func(path, old, replacement, want string) {
		t.Helper()
		data, err := os.ReadFile(path)
		check(t, err)
		info, err := os.Stat(path)
		check(t, err)
		write := func(data []byte) {
			check(t, os.WriteFile(path, data, 0o666))
			check(t, os.Chtimes(path, time.Time{}, info.ModTime()))
		}
		write(bytes.Replace(data, []byte(old), []byte(replacement), 1))
		refused(want)
		write(data)
	}
	refused("--confidence has changed from", "--confidence")
	refused("input files has changed from", first)
	damaged(out+".partial", "goat", "\x00\x00\x00\x00", "out.partial is damaged")
	damaged(out+".resume", `},"size":1`, `},"size":0`, "out.resume is damaged")
	damaged(first, "the", "teh", "first: the input has changed")
	damaged(second, "goat", "boat", "second: the input has changed")

	// What came after the checkpoint must go.
	partial, err := os.ReadFile(out + ".partial")
	check(t, err)
	check(t, os.WriteFile(out+".partial", append(partial, "half a wri"...), 0o666))
	succeed(t, args...)
	if got := contents(t, dir); got["out"] != got["first"]+got["second"] || len(got) != 3 {
		t.Errorf("resumed to %d bytes, among the files %v", len(got["out"]), slices.Sorted(maps.Keys(got)))
	}
}

func TestRunsThatShareAnOutputNeverMixIt(t *testing.T) {
	dir := t.TempDir()
	out := filepath.Join(dir, "out")
	var texts []string
	for i := range 4 {
		texts = append(texts, toy.Text(toy.Sentences(uint64(i), 1+3*i)))
	}
	var group sync.WaitGroup
	for _, text := range texts {
		group.Go(func() {
			for range *kills {
				cmd, stderr := command(t, "-o", out)
				cmd.Stdin = strings.NewReader(text)
				if cmd.Run() != nil {
					if !strings.Contains(stderr.String(), "another process is writing") {
						t.Error(stderr)
					}
				} else if got, err := os.ReadFile(out); err != nil || !slices.Contains(texts, string(got)) {
					t.Errorf("exit status 0 with %d bytes that no run wrote, %v", len(got), err)
				}
			}
		})
	}
	group.Wait()
}

// killCases are arguments, in which OUT is an empty folder.
func killCases(t *testing.T) [][]string {
	corpus := filepath.Join(t.TempDir(), "corpus")
	check(t, os.MkdirAll(filepath.Join(corpus, "below"), 0o777))
	for i, name := range []string{"a.conllu", "b.conllu.gz", "below/c.conllu.gz", "below/d.conllu.zst"} {
		check(t, writeToy(filepath.Join(corpus, name), uint64(i), 100+300*i))
	}
	cases := [][]string{{corpus, "--output-dir", "OUT"}}
	for _, extension := range []string{"", ".zst", ".gz", ".xz", ".bz2"} {
		cases = append(cases, []string{corpus, "-o", "OUT/out.conllu" + extension})
	}
	model, raw := prosemodel.File(t), t.TempDir()
	texts := prose.Sentences(1, 1800)
	// A paragraph or record is cut in pieces at about 700 of these sentences.
	parts := []string{strings.Join(texts[:900], " ")}
	for group := range slices.Chunk(texts[900:], 7) {
		parts = append(parts, strings.Join(group, " "))
	}
	inputs := map[string]string{
		"text": strings.Join(parts, "\n\n"), "lines": strings.Join(texts, "\n"),
		"jsonl":    `{"text":"` + strings.Join(parts, "\"}\n"+`{"text":"`) + `"}`,
		"vertical": "<s>\n" + strings.ReplaceAll(strings.Join(texts, " </s> <s> "), " ", "\n") + "\n</s>\n",
	}
	for i, from := range slices.Sorted(maps.Keys(inputs)) {
		check(t, os.WriteFile(filepath.Join(raw, from), []byte(inputs[from]), 0o666))
		for j, to := range []string{"conllu", "jsonl", "vertical"} {
			extension := []string{".zst", "", ".gz"}[(i+j)%3]
			cases = append(cases, []string{"-m", model, "--from", from, "--to", to, filepath.Join(raw, from), "-o", "OUT/out" + extension})
		}
	}
	return append(cases, []string{corpus, "--to", "jsonl", "-o", "OUT/out"}, []string{corpus, "--to", "vertical", "--output-dir", "OUT"})
}

func TestRandomKillsResumeToTheSameBytes(t *testing.T) {
	rng, cases := toy.Rand(1), killCases(t)
	rng.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	into := func(args []string) (dir string, _ []string) {
		dir, args = t.TempDir(), slices.Clone(args)
		args[len(args)-1] = strings.Replace(args[len(args)-1], "OUT", dir, 1)
		return dir, append(args, "--resume")
	}
	killed, resumed := 0, 0
	for round := 0; killed < *kills; round++ {
		unbroken, args := into(cases[round%len(cases)])
		start := time.Now()
		succeed(t, args...)
		took := time.Since(start)

		broken, args := into(cases[round%len(cases)])
		for range 3 {
			cmd, stderr := command(t, append(args, "-j", string(rune('1'+rng.IntN(3))))...)
			cmd.Env = append(cmd.Environ(), eagerCheckpoints+"=1")
			check(t, cmd.Start())
			time.Sleep(time.Duration(rng.Float64() * 0.8 * float64(took)))
			_ = cmd.Process.Signal([]syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM}[rng.IntN(3)])
			status := exitStatus(cmd)
			if status == 0 {
				break
			}
			killed++
			if status != -1 && status != 143 {
				t.Fatalf("%v: exit status %d: %s", args, status, stderr)
			}
			for name, text := range contents(t, broken) {
				if strings.HasSuffix(name, ".resume") && text != "" {
					resumed++
				}
			}
		}
		succeed(t, args...)
		if got, want := contents(t, broken), contents(t, unbroken); !maps.Equal(got, want) {
			t.Fatalf("%v: the files %v are not those of an unbroken run", args, slices.Sorted(maps.Keys(got)))
		}
	}
	t.Logf("%d kills, which left %d checkpoints", killed, resumed)
}
