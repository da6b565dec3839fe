package main

import (
	"encoding/json"
	"io"
	"os"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// refuseTerminal keeps a command from waiting silently for typed input.
func refuseTerminal(paths []string) error {
	if len(paths) == 0 && terminal.Is(os.Stdin) {
		return usage("no input: name a CoNLL-U file or pipe one in; to type it here, give - as the file")
	}
	return nil
}

// inputSources finds the files named.
func inputSources(paths []string) ([]files.Source, error) {
	if err := refuseTerminal(paths); err != nil {
		return nil, err
	}
	return files.Sources(paths)
}

// withInput calls read on one file, or on standard input for "-".
func withInput(path string, read func(r io.Reader, name string) error) error {
	sources, err := files.Sources([]string{path})
	if err != nil {
		return err
	}
	return withSource(sources[0], read)
}

func withSource(source files.Source, read func(r io.Reader, name string) error) error {
	r, err := source.Open()
	if err != nil {
		return err
	}
	defer r.Close() //nolint:errcheck // it was only read
	return read(r, source.Name)
}

// printAll writes text to standard output and closes it, which is when some file
// systems report a failed write.
func printAll(text []byte) error {
	if _, err := os.Stdout.Write(text); err != nil {
		return err
	}
	return os.Stdout.Close()
}

func indentedJSON[T runStats | evalReport | modelInfo | modelList](report *T) ([]byte, error) {
	text, err := json.MarshalIndent(report, "", "  ")
	return append(text, '\n'), err
}
