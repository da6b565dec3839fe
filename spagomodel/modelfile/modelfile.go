// Package modelfile reads every released version of the model file, and writes
// the newest. docs/model-file.md describes them; spagomodel/testdata holds a
// model of each.
package modelfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// Every version starts with the magic, its number in 32 bits and the file's size in 64.
const (
	magic        = "CONLLUPM"
	preambleSize = len(magic) + 4 + 8
	version      = 3
	largestFile  = 2 << 30
)

var (
	errChecksum = errors.New("damaged model: its checksum does not match")
	errShort    = errors.New("its sizes claim more data than it holds")
)

// preamble checks the start of a file.
func preamble(file []byte) (fileVersion uint32, size int64, err error) {
	if len(file) < preambleSize || string(file[:len(magic)]) != magic {
		return 0, 0, errors.New("not a conllu-parse model")
	}
	fileVersion = binary.LittleEndian.Uint32(file[len(magic):])
	if fileVersion < 1 || fileVersion > version {
		return 0, 0, fmt.Errorf("model format version %d, where this release reads versions 1 to %d: "+
			"the file is from a later release, or damaged", fileVersion, version)
	}
	declared := binary.LittleEndian.Uint64(file[preambleSize-8:])
	if declared < uint64(preambleSize+sha256.Size) || declared > largestFile {
		return 0, 0, fmt.Errorf("damaged model: it claims a size of %d bytes", declared)
	}
	return fileVersion, int64(declared), nil
}

// versionOfWhole checks the start of a file, and that its length is the declared one.
func versionOfWhole(file []byte) (uint32, error) {
	fileVersion, size, err := preamble(file)
	if err == nil && size != int64(len(file)) {
		return 0, fmt.Errorf("damaged model: it is not the %d bytes long that it should be", size)
	}
	return fileVersion, err
}

// Read loads a model from r. It reads no further than the start of a file that
// is not a model.
func Read(r io.Reader) (*spagomodel.Model, error) {
	var file bytes.Buffer
	if _, err := file.ReadFrom(io.LimitReader(r, int64(preambleSize))); err != nil {
		return nil, err
	}
	_, size, err := preamble(file.Bytes())
	if err != nil {
		return nil, err
	}
	// The declared size is believed only as far as a file's real size.
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			file.Grow(int(min(size, info.Size())) + bytes.MinRead)
		}
	}
	if _, err := file.ReadFrom(io.LimitReader(r, size-int64(preambleSize)+1)); err != nil {
		return nil, err
	}
	return Load(file.Bytes())
}

// Load opens a model file that is in memory, and must not change afterwards. Whatever
// the file claims, Load allocates in proportion to its real size and mostExpanded.
func Load(file []byte) (*spagomodel.Model, error) {
	fileVersion, err := versionOfWhole(file)
	if err != nil {
		return nil, err
	}
	read := readVersion2
	if fileVersion == 1 {
		read = readVersion1
	}
	m, err := read(file)
	if errors.Is(err, errChecksum) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("invalid model: %w", err)
	}
	m.Checksum = sync.OnceValue(func() string {
		sum := sha256.Sum256(file)
		return hex.EncodeToString(sum[:])
	})
	return m, nil
}
