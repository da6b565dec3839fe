package main

import (
	"encoding/json"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

// folderFlags say what is read from folders, and what may be replaced in one.
type folderFlags struct {
	include   []string
	overwrite bool
}

func newFolderFlags(set *pflag.FlagSet) *folderFlags {
	f := new(folderFlags)
	set.StringArrayVar(&f.include, "include", nil, "read only the files in folders that match `GLOB`, such as '*.txt'; may be repeated")
	set.BoolVar(&f.overwrite, "overwrite", false, "let --output-dir replace files that it did not write, or that have been changed")
	return f
}

// apply completes a request. pass is whether the run goes on after bad input, and
// the limits say how files are decoded.
func (f *folderFlags) apply(r *files.Request, pass bool, limits *treebank.Limits) {
	r.Include = f.include
	r.Overwrite = f.overwrite
	r.SkipNotText = pass
	r.Decode = func(file io.Reader) io.Reader { return compression.NewReaderOf(limits.Encoding, file, limits.Window) }
}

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
