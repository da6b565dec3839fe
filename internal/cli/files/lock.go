package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// A lock is the right to write one output. It is a file of its own, so that it
// can be held while the output is closed and renamed.
type lock struct{ file *flock.Flock }

// acquire fails if another process is writing path.
func acquire(path string) (lock, error) {
	name := hidden(path, "lock")
	for {
		file := flock.New(name, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := file.TryLock()
		if opening, ok := errors.AsType[*fs.PathError](err); ok {
			return lock{}, &fs.PathError{Op: "create", Path: path, Err: opening.Err}
		}
		if err != nil {
			return lock{file}, nil // a file system without locks counts as free
		}
		if !locked {
			return lock{}, fmt.Errorf("another process is writing %s", path)
		}
		// The last holder may have removed the file after we opened it.
		held, err := file.Stat()
		if err != nil {
			return lock{}, errors.Join(err, file.Unlock())
		}
		if named, err := os.Stat(name); err == nil && os.SameFile(held, named) {
			return lock{file}, nil
		}
		if err := file.Unlock(); err != nil {
			return lock{}, err
		}
	}
}

// release ignores failures: a lock ends with its process, and its file is harmless.
func (l lock) release() {
	// Windows removes no file that is open, here or in the next holder.
	if runtime.GOOS == "windows" {
		_ = l.file.Unlock()
		_ = os.Remove(l.file.Path())
	} else {
		_ = os.Remove(l.file.Path())
		_ = l.file.Unlock()
	}
}
