package compression

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// An Encoder appends src to dst as a complete stream. All four formats read
// joined streams as one, so pieces of a file can be compressed in parallel and
// the file can be cut back to any piece's end. It serves one goroutine.
type Encoder = func(dst, src []byte) ([]byte, error)

// pieceWindow is larger than the pieces that the filter compresses.
const pieceWindow = 1 << 20

// ForName returns the maker of Encoders for a file's extension, or nil if the
// file is plain.
func ForName(name string) func() Encoder {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".zst", ".zstd":
		return newZstd
	case ".gz":
		return func() Encoder {
			w := gzip.NewWriter(nil)
			return through(func(dst io.Writer) (io.WriteCloser, error) {
				w.Reset(dst)
				return w, nil
			})
		}
	case ".xz":
		return func() Encoder {
			return through(func(dst io.Writer) (io.WriteCloser, error) {
				return xz.WriterConfig{DictCap: pieceWindow}.NewWriter(dst)
			})
		}
	case ".bz2":
		return func() Encoder {
			return through(func(dst io.Writer) (io.WriteCloser, error) { return bzip2.NewWriter(dst, nil) })
		}
	}
	return nil
}

func newZstd() Encoder {
	w, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(pieceWindow), zstd.WithZeroFrames(true))
	return through(func(dst io.Writer) (io.WriteCloser, error) {
		if err != nil {
			return nil, err
		}
		w.Reset(dst)
		return unsizedFrame{w}, nil
	})
}

// An unsizedFrame does not state its size. Some one-shot decoders, Python's
// zstandard.decompress among them, return the first frame as if it were the whole
// file; they refuse one like this.
type unsizedFrame struct{ *zstd.Encoder }

// Close flushes first, since the library states the size of what is closed in one block.
func (f unsizedFrame) Close() error { return errors.Join(f.Flush(), f.Encoder.Close()) }

func through(open func(io.Writer) (io.WriteCloser, error)) Encoder {
	return func(dst, src []byte) ([]byte, error) {
		buffer := bytes.NewBuffer(dst)
		w, err := open(buffer)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(src); err != nil {
			return nil, err
		}
		err = w.Close()
		return buffer.Bytes(), err
	}
}

// SplitName returns a file's name less any extension of a compressed format, and
// that extension.
func SplitName(name string) (plain, extension string) {
	if ForName(name) != nil {
		extension = filepath.Ext(name)
	}
	return strings.TrimSuffix(name, extension), extension
}
