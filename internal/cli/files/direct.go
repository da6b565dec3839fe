package files

import (
	"errors"
	"os"
	"sync/atomic"
)

// isDirect reports whether path must be written to and not replaced: a standard
// stream, a descriptor, a device or a named pipe.
func isDirect(path string) bool {
	_, isDescriptor := descriptor(path)
	info, err := os.Stat(path)
	return isDescriptor || standardStream(path) != nil || err == nil && !info.Mode().IsRegular()
}

// openDirect opens path for writing if isDirect(path), and otherwise returns nil.
func openDirect(path string) (*os.File, error) {
	if !isDirect(path) {
		return nil, nil
	}
	if standard := standardStream(path); standard != nil {
		return standard, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	// Opening our own descriptor again would not share its offset with the shell.
	if fd, _ := descriptor(path); fd > 0 {
		return os.NewFile(uintptr(fd), path), nil
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

func writeDirect(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return errors.Join(err, closeDirect(file))
}

// closeDirect leaves standard error open for later messages.
func closeDirect(file *os.File) error {
	if file == os.Stderr {
		return nil
	}
	return file.Close()
}

// steps counts the writes to pipes and devices.
var steps atomic.Int64

// Steps returns a number that grows for as long as the output's reader reads.
func Steps() int64 { return steps.Load() }

// A pacedWriter writes in steps and counts them, so that a slow reader can be
// told from one that has stopped.
type pacedWriter struct{ file *os.File }

func (w pacedWriter) Write(p []byte) (written int, err error) {
	const step = 32 << 10
	for written < len(p) && err == nil {
		var n int
		n, err = w.file.Write(p[written:min(written+step, len(p))])
		written += n
		steps.Add(1)
	}
	return written, err
}
