package stream

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// spoolMemory is how much a spool holds before it turns to a temporary file.
const spoolMemory = 16 << 20

// A spool holds back output of any size.
type spool struct {
	file   *os.File
	memory bytes.Buffer // what comes after the file's contents
}

func (s *spool) add(p []byte) (err error) {
	s.memory.Write(p)
	if s.memory.Len() < spoolMemory {
		return nil
	}
	if s.file == nil {
		s.file, err = os.CreateTemp("", "conllu-parse-")
		if err == nil {
			_ = os.Remove(s.file.Name()) // so that even a kill leaves nothing; Windows must wait for close
		}
	}
	if err == nil {
		_, err = s.memory.WriteTo(s.file)
	}
	if err != nil {
		return fmt.Errorf("holding back a very long sentence or record: %w", err)
	}
	return nil
}

// moveTo empties the spool into w.
func (s *spool) moveTo(w io.Writer) error {
	if s.file != nil {
		defer s.close()
		if _, err := s.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.Copy(w, s.file); err != nil {
			return err
		}
	}
	_, err := s.memory.WriteTo(w)
	return err
}

func (s *spool) close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name()) // its contents are no longer wanted
		s.file = nil
	}
}
