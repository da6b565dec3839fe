package filter

import (
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/conllu-parse/conllu-parse/stream"
)

// A Source is an input file, or standard input.
type Source struct {
	Name  string
	Info  fs.FileInfo
	Stdin bool
}

// Sources finds the files named, where "-" and no name at all mean standard
// input. A missing file is thus noticed before a long job, not in its middle.
func Sources(paths []string) ([]Source, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	sources := make([]Source, len(paths))
	for i, path := range paths {
		s := Source{Name: path, Stdin: path == "-"}
		var err error
		if s.Stdin {
			s.Name = "<stdin>"
			s.Info, err = os.Stdin.Stat()
		} else {
			s.Info, err = os.Stat(path)
		}
		if err != nil {
			return nil, err
		}
		if s.Info.IsDir() {
			return nil, fmt.Errorf("%s is a directory; name the files in it", s.Name)
		}
		sources[i] = s
	}
	return sources, nil
}

// Open starts reading the source.
func (s Source) Open() (io.ReadCloser, error) {
	if s.Stdin {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(s.Name)
}

// Rereadable reports whether a later run can find the same bytes again.
func (s Source) Rereadable() bool { return !s.Stdin && !s.isPipe() }

func (s Source) isPipe() bool { return !s.Info.Mode().IsRegular() }

// TotalSize returns the bytes in all sources, or 0 if any is a pipe.
func TotalSize(sources []Source) int64 {
	var total int64
	for _, s := range sources {
		if s.isPipe() {
			return 0
		}
		total += s.Info.Size()
	}
	return total
}

// input copies what is read to counter.
func (s Source) input(counter io.Writer) stream.Input {
	return stream.Input{Name: s.Name, Open: func() (io.ReadCloser, error) {
		r, err := s.Open()
		return struct {
			io.Reader
			io.Closer
		}{io.TeeReader(r, counter), r}, err
	}}
}
