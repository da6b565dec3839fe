package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// baseline is the commit of the release that speed is compared with.
const baseline = "dee0041"

// baselineBinary builds the command of that commit, unless the work folder has it already.
func (l *runner) baselineBinary() string {
	binary := must(filepath.Abs(filepath.Join(l.work, "conllu-parse-"+baseline)))
	if _, err := os.Stat(binary); err == nil {
		return binary
	}
	archive, err := exec.Command("git", "archive", baseline).Output()
	if err != nil {
		log.Fatalf("bench: the comparison needs a clone with the commit %s: %v", baseline, err)
	}
	source := must(os.MkdirTemp("", "baseline"))
	unpack, build := exec.Command("tar", "-x"), exec.Command("go", "build", "-o", binary, "./cmd/conllu-parse")
	unpack.Stdin = bytes.NewReader(archive)
	for _, cmd := range []*exec.Cmd{unpack, build} {
		cmd.Dir, cmd.Stderr = source, os.Stderr
		check(cmd.Run())
	}
	check(os.RemoveAll(source))
	return binary
}
