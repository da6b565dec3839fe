// Package files owns a run's files, from finding the inputs to the last rename:
// what may be written where, partial outputs, locks, checkpoints and the journal.
package files

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// A Source is an input file, or standard input.
type Source struct {
	Name  string
	Info  fs.FileInfo
	Stdin bool

	relative string   // its place below an output directory, with slashes
	document string   // what the output calls it
	argument int      // the number of the input that it is, or was found in
	folders  audience // who may reach it through the folders that were walked
}

// Sources finds the files named, where "-" and no name at all mean standard
// input. A missing file is thus noticed before a long job, not in its middle.
func Sources(paths []string) ([]Source, error) {
	sources, err := find(paths)
	for _, s := range sources {
		if s.Info.IsDir() {
			return nil, fmt.Errorf("%s is a directory; name the files in it", s.Name)
		}
	}
	return sources, err
}

func find(paths []string) (sources []Source, err error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if runtime.GOOS == "windows" {
		paths = expandWildcards(paths)
	}
	for _, path := range paths {
		s := Source{Name: path, Stdin: path == "-", relative: filepath.Base(path)}
		if s.Stdin {
			s.Name, s.relative = "<stdin>", "stdin"
			s.Info, err = os.Stdin.Stat()
		} else {
			s.Info, err = os.Stat(path)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// expandWildcards does what the shells of Windows leave to each program. A name
// there cannot hold * or ?, and brackets mean nothing.
func expandWildcards(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if strings.ContainsAny(strings.TrimPrefix(path, `\\?\`), "*?") {
			matches, _ = filepath.Glob(strings.ReplaceAll(path, "[", "[[]")) // a bad pattern is a missing file
		}
		if matches == nil {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// Open starts reading the source. A file that has changed since it was found
// ends in an error, not in io.EOF.
func (s Source) Open() (io.ReadCloser, error) {
	if s.Stdin {
		return io.NopCloser(&sourceReader{file: os.Stdin, found: s.Info}), nil
	}
	file, err := os.Open(s.Name)
	if err != nil {
		return nil, err
	}
	return &sourceReader{file: file, found: s.Info}, nil
}

// readStart reads as much of the source as shows whether it is text. It does nothing
// without a decoder.
func (s Source) readStart(decode func(io.Reader) io.Reader) error {
	if decode == nil {
		return nil
	}
	file, err := s.Open()
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	_, err = io.CopyN(io.Discard, decode(file), compression.HeadSize)
	return err
}

type sourceReader struct {
	file  *os.File
	found fs.FileInfo
}

func (r *sourceReader) Close() error { return r.file.Close() }

func (r *sourceReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	if err != io.EOF || !r.found.Mode().IsRegular() {
		return n, err
	}
	now, err := r.file.Stat()
	switch {
	case err != nil:
		return n, err
	case now.Size() != r.found.Size():
		return n, fmt.Errorf("the file changed while it was being read, from %d bytes to %d", r.found.Size(), now.Size())
	case now.Size() > 0 && !now.ModTime().Equal(r.found.ModTime()):
		return n, errors.New("the file changed while it was being read")
	}
	return n, io.EOF
}

// rereadable reports whether a later run can find the same bytes again.
func (s Source) rereadable() bool { return !s.Stdin && !s.isPipe() }

func (s Source) isPipe() bool { return !s.Info.Mode().IsRegular() }

// totalSize returns the bytes in all sources, or 0 if any is a pipe.
func totalSize(sources []Source) int64 {
	var total int64
	for _, s := range sources {
		if s.isPipe() {
			return 0
		}
		total += s.Info.Size()
	}
	return total
}

// A checksum is the CRC-32C of what has been written to it.
type checksum uint32

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (c *checksum) Write(p []byte) (int, error) {
	*c = checksum(crc32.Update(uint32(*c), castagnoli, p))
	return len(p), nil
}

// checksumOf reads the first size bytes of a file, or as many as it has.
func checksumOf(ctx context.Context, path string, size int64) (sum checksum, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	// Closing the file ends a long read.
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	_, err = io.Copy(&sum, io.LimitReader(file, size))
	if cause := context.Cause(ctx); cause != nil {
		return 0, cause
	}
	return sum, err
}
