package modelfile

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
)

// A section is an entry of the directory of a file of version 2 or later.
type section struct {
	Name  string `json:"name"`
	Type  string `json:"type"`            // "bytes", "list", or the Encoding of a tensor
	Shape []int  `json:"shape,omitempty"` // rows and columns, with their padding
	Size  int    `json:"size"`
	// Expanded is the size of the data where the file has them compressed with zstd, and otherwise 0.
	Expanded int `json:"expanded,omitempty"`

	data    []byte
	inPlace bool // the reader uses it where it lies, so it is not to be compressed
}

const bytesType = "bytes"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Sections are the named parts of a model file, or of a checkpoint. The zero
// value is empty.
type Sections struct {
	list []section
	// err is the first failure of a look-up, after which all return zero values.
	err error
}

// Add adds a section of plain bytes.
func (s *Sections) Add(name string, data []byte) {
	s.list = append(s.list, section{Name: name, Type: bytesType, Size: len(data), data: data})
}

// Encode returns the file.
func (s *Sections) Encode() ([]byte, error) {
	directory, err := json.Marshal(s.list)
	if err != nil {
		return nil, err
	}
	size := preambleSize + 4 + len(directory) + crc32.Size
	for _, section := range s.list {
		size += section.Size
	}
	file := binary.LittleEndian.AppendUint32(append(make([]byte, 0, size), magic...), version)
	file = binary.LittleEndian.AppendUint64(file, uint64(size))
	file = append(binary.LittleEndian.AppendUint32(file, uint32(len(directory))), directory...)
	for _, section := range s.list {
		file = append(file, section.data...)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.Checksum(file, castagnoli)), nil
}

// OpenSections checks the result of Encode. The sections are views of it.
func OpenSections(file []byte) (*Sections, error) {
	end := len(file) - crc32.Size
	if end < preambleSize+4 || crc32.Checksum(file[:end], castagnoli) != binary.LittleEndian.Uint32(file[end:]) {
		return nil, errChecksum
	}
	c, s := &cursor{rest: file[preambleSize:end]}, &Sections{}
	if directory := c.sized(); c.err == nil {
		c.err = json.Unmarshal(directory, &s.list)
	}
	for i := range s.list {
		s.list[i].data = c.take(s.list[i].Size)
	}
	return s, cmp.Or(c.finish(), s.checkExpanded())
}

func (s *Sections) find(name string) *section {
	for i := range s.list {
		if s.list[i].Name == name {
			return &s.list[i]
		}
	}
	return nil
}

// Has reports whether there is a section of that name.
func (s *Sections) Has(name string) bool { return s.find(name) != nil }

// Bytes returns a section that must be there.
func (s *Sections) Bytes(name string) []byte {
	if found := s.needed(name); found != nil {
		return found.data
	}
	return nil
}

func (s *Sections) needed(name string) *section {
	found := s.find(name)
	if found == nil {
		s.fail(name, errors.New("missing"))
	} else if s.err == nil {
		s.fail(name, found.expand())
	}
	if s.err != nil {
		return nil
	}
	return found
}

func (s *Sections) fail(name string, err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("section %s: %w", name, err)
	}
}

// Err returns the first failure of a look-up.
func (s *Sections) Err() error { return s.err }

// A cursor reads through a file. After the first error it returns zero values.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) take(n int) []byte {
	if c.err == nil && (n < 0 || n > len(c.rest)) {
		c.err = errShort
	}
	if c.err != nil {
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

// sized takes a 32-bit length and then that many bytes.
func (c *cursor) sized() []byte {
	size := c.take(4)
	if c.err != nil {
		return nil
	}
	return c.take(int(binary.LittleEndian.Uint32(size)))
}

func (c *cursor) finish() error {
	if c.err == nil && len(c.rest) > 0 {
		return errors.New("its sizes claim less data than it holds")
	}
	return c.err
}
