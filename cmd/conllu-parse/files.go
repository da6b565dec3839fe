package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/cli/filter"
	"github.com/conllu-parse/conllu-parse/internal/cli/output"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// inputSources finds the files named, and refuses to wait silently on a terminal.
func inputSources(paths []string) ([]filter.Source, error) {
	if len(paths) == 0 && terminal.Is(os.Stdin) {
		return nil, usage("no input: name a CoNLL-U file or pipe one in; to type it here, give - as the file")
	}
	return filter.Sources(paths)
}

// withInput calls read on one file, or on standard input for "-".
func withInput(path string, read func(r io.Reader, name string) error) error {
	sources, err := filter.Sources([]string{path})
	if err != nil {
		return err
	}
	return withSource(sources[0], read)
}

func withSource(source filter.Source, read func(r io.Reader, name string) error) error {
	r, err := source.Open()
	if err != nil {
		return err
	}
	defer r.Close() //nolint:errcheck // it was only read
	return read(r, source.Name)
}

// refuseOverwriting fails if writing path would destroy one of the inputs.
func refuseOverwriting(path string, inputs []filter.Source) error {
	existing := output.Existing(path)
	for _, input := range inputs {
		if slices.ContainsFunc(existing, func(info fs.FileInfo) bool { return os.SameFile(info, input.Info) }) {
			return usage(fmt.Sprintf("the output %s would overwrite the input %s", path, input.Name))
		}
	}
	return nil
}

// printAll writes text to standard output and closes it, which is when some file
// systems report a failed write.
func printAll(text []byte) error {
	if _, err := os.Stdout.Write(text); err != nil {
		return err
	}
	return os.Stdout.Close()
}

func indentedJSON[T runStats | evalReport | modelInfo](report *T) ([]byte, error) {
	text, err := json.MarshalIndent(report, "", "  ")
	return append(text, '\n'), err
}
