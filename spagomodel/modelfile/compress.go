package modelfile

import (
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// mostExpanded is the most bytes that a file's compressed sections may hold in
// all. It bounds what a small file can make its reader allocate.
const mostExpanded = 16 << 20

var decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))
})

// compress stores with zstd each section that this makes smaller by enough to be
// worth the time to open it.
func (s *Sections) compress() error {
	const leastSaving, savingShare = 256, 16
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression),
		zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
	if err != nil {
		return err
	}
	room := mostExpanded
	for i := range s.list {
		section := &s.list[i]
		if section.inPlace || section.Size > room || section.Size < leastSaving {
			continue
		}
		compressed := encoder.EncodeAll(section.data, nil)
		if section.Size-len(compressed) >= max(leastSaving, section.Size/savingShare) {
			room -= section.Size
			section.Expanded, section.Size, section.data = section.Size, len(compressed), compressed
		}
	}
	return encoder.Close()
}

// checkExpanded must pass before any section is expanded.
func (s *Sections) checkExpanded() error {
	room := mostExpanded
	for _, section := range s.list {
		if section.Expanded < 0 || section.Expanded > room {
			return errors.New("its compressed sections claim too much data")
		}
		room -= section.Expanded
	}
	return nil
}

// expandAll saves the wait for one section after another. A look-up meets any failure again.
func (s *Sections) expandAll() {
	var expanding sync.WaitGroup
	for i := range s.list {
		if section := &s.list[i]; section.Expanded > 0 {
			expanding.Go(func() { _ = section.expand() })
		}
	}
	expanding.Wait()
}

// expand makes a compressed section a plain one.
func (s *section) expand() error {
	if s.Expanded == 0 {
		return nil
	}
	d, err := decoder()
	if err != nil {
		return err
	}
	data, err := d.DecodeAll(s.data, make([]byte, 0, s.Expanded))
	if err != nil {
		return err
	}
	if len(data) != s.Expanded {
		return errShort
	}
	s.Expanded, s.Size, s.data = 0, len(data), data
	return nil
}
