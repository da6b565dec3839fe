package main

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/toy/prosemodel"
)

// tinyModel knows the toy grammar, and loads in no time even under -race.
var tinyModel, _ = filepath.Abs("../../spagomodel/testdata/v1.model")

// eagerCheckpoints is set in the environment of a run that is to save one after every write.
const eagerCheckpoints = "EAGER_CHECKPOINTS"

// TestMain puts the command on PATH.
func TestMain(m *testing.M) {
	// The race detector would otherwise wait a second at every exit.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"conllu-parse": func() {
		if os.Getenv(eagerCheckpoints) != "" {
			files.CheckpointInterval = 0
		}
		main()
	}})
}

func TestScripts(t *testing.T) {
	proseModel := prosemodel.File(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TINY", tinyModel)
			env.Setenv("PROSE", proseModel)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"toy": toyCommand, "exits": exitsCommand},
	})
}

// writeToy writes n toy sentences with their trees, compressed as path says.
func writeToy(path string, seed uint64, n int) (err error) {
	data := []byte(toy.Text(toy.Sentences(seed, n)))
	if newEncoder := compression.ForName(path); newEncoder != nil {
		data, err = newEncoder()(nil, data)
		if err != nil {
			return err
		}
	}
	return os.WriteFile(path, data, 0o666)
}

// toyCommand is "toy SENTENCES FILE...". Equal counts give equal text.
func toyCommand(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	for _, name := range args[1:] {
		ts.Check(writeToy(ts.MkAbs(name), uint64(n), n))
	}
}

// exitsCommand is "exits STATUS COMMAND...".
func exitsCommand(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
