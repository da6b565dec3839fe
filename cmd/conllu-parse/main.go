// Command conllu-parse adds dependency trees to CoNLL-U or raw text. See docs/usage.md.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

const (
	exitFailure    = 1
	exitUsage      = 2
	exitSignalBase = 128 // plus the signal's number, as shells report it
)

// version is set by `make dist`.
var version string

func main() { os.Exit(run()) }

func run() int {
	root := filterCommand()
	root.AddCommand(trainCommand(), evalCommand(), infoCommand(), modelsCommand(), showCommand())
	root.Version, root.SilenceErrors, root.SilenceUsage = versionName(), true, true
	// Whatever fails before a command starts is a fault in its flags or arguments.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if isClosedPipe(err) {
		return exitSignalBase + int(syscall.SIGPIPE)
	}
	fmt.Fprintln(os.Stderr, describe(err))
	if stop, ok := errors.AsType[interruption](err); ok {
		return exitSignalBase + int(stop)
	}
	_, conflict := errors.AsType[files.Conflict](err)
	if _, ok := errors.AsType[usageError](err); ok || conflict || !started {
		fmt.Fprintf(os.Stderr, "Try '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailure
}

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func usage(message string) error { return usageError{errors.New(message)} }

var remedies = map[error]string{
	conllu.ErrLineTooLong:     "raise it with --max-line-bytes",
	conllu.ErrTooManyWords:    "raise it with --max-sentence-words",
	conllu.ErrSentenceTooLong: "raise it with --max-sentence-bytes",
	compression.ErrWindow:     "raise it with --max-window, to 2GiB for zstd --long=31",
}

// describe returns an error as one line for the user.
func describe(err error) string {
	text := err.Error()
	for cause, remedy := range remedies {
		if errors.Is(err, cause) {
			text += "; " + remedy
		}
	}
	return message(text)
}

func message(text string) string { return "conllu-parse: " + terminal.Safe(text) }
