//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	check(t, err)
	return info.Mode().Perm()
}

func TestAnOutputIsAsPrivateAsItsInput(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	check(t, os.MkdirAll(at("in/closed"), 0o777))
	check(t, writeToy(at("usual"), 1, 1))
	usual := modeOf(t, at("usual")) // by the umask
	modes := map[string]fs.FileMode{"open": 0o644, "own": 0o600, "team": 0o640, "closed/open": 0o644, "other-team": 0o640}
	for name, mode := range modes {
		check(t, writeToy(at("in/"+name), 1, 1))
		check(t, os.Chmod(at("in/"+name), mode))
	}
	check(t, os.Chmod(at("in"), 0o755))
	check(t, os.Chmod(at("in/closed"), 0o700))
	check(t, os.WriteFile(at("bad"), []byte("bad line\n"), 0o644))
	want := map[string]fs.FileMode{
		"out/open": usual, "out/own": 0o600, "out/team": usual & 0o770, "out/closed/open": 0o600,
		"joined": 0o600, "usual": 0o600, "failed.partial": 0o600,
	}
	// Only root may give a file to any group.
	if os.Chown(at("in/other-team"), -1, os.Getgid()+1) == nil {
		want["out/other-team"] = 0o600
	}
	succeed(t, at("in"), "--output-dir", at("out"))
	succeed(t, at("in/open"), at("in/own"), "-o", at("joined"))
	succeed(t, at("in/own"), "-o", at("usual"))
	if cmd, _ := command(t, at("in/own"), at("bad"), "-o", at("failed")); cmd.Run() == nil {
		t.Fatal("a bad line was accepted")
	}
	for name, mode := range want {
		if got := modeOf(t, at(name)); got != mode {
			t.Errorf("%s has the mode %o, want %o", name, got, mode)
		}
	}
}

func TestOutputsWithTheLongestNames(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	text := toy.Text(toy.Sentences(1, 600))
	stem := strings.Repeat("é", 124)
	names := []string{stem + "aaa", stem + "aab", stem + "1234567"}
	for _, name := range names {
		check(t, os.WriteFile(filepath.Join(in, name), []byte(text+"bad\n\n"), 0o666))
	}
	cmd, _ := command(t, in, "--output-dir", out)
	cmd.Env = append(cmd.Environ(), eagerCheckpoints+"=1")
	if cmd.Run() == nil || len(contents(t, out)) != 2 {
		t.Fatal("the run did not leave a partial file and its checkpoint")
	}
	succeed(t, in, "--output-dir", out, "--resume", "--on-error", "pass")
	written := contents(t, out)
	for _, name := range names {
		if written[name] != text+"bad\n\n" || len(written) != len(names) {
			t.Errorf("%d bytes were written for %s, among %d files", len(written[name]), name, len(written))
		}
	}

	// A name that has no room for its extension is refused before anything is written.
	for _, name := range []string{"a", strings.Repeat("b", 251)} {
		check(t, writeToy(filepath.Join(out, name), 1, 1))
	}
	further := filepath.Join(t.TempDir(), "further")
	cmd, stderr := command(t, out, "--include", "[ab]*", "--to", "jsonl", "--output-dir", further)
	if cmd.Run() == nil || !strings.Contains(stderr.String(), "longer than a file's can be") || fileSize(filepath.Join(further, "a.jsonl")) > 0 {
		t.Errorf("got %q", stderr)
	}
}
