// Package output writes files that appear under their name only when complete.
package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// PartialSuffix ends the name of a file while it is being written.
const PartialSuffix = ".partial"

// A File is an output on its way to its name. A device, a named pipe or a
// standard stream is written directly.
type File struct {
	file   *os.File
	path   string
	direct bool
	size   int64
}

// Open claims path's partial file and leaves its contents alone until Truncate,
// which must come before the first Write. It fails if another process has it.
func Open(path string) (*File, error) {
	if standard := standardStream(path); standard != nil {
		return &File{file: standard, path: path, direct: true}, nil
	}
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		return &File{file: file, path: path, direct: true}, nil
	}
	path = Resolve(path)
	file, err := os.OpenFile(path+PartialSuffix, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if isLocked(file) {
		return nil, errors.Join(fmt.Errorf("another process is writing %s", path), file.Close())
	}
	if existing != nil {
		// Some file systems have no modes, which is no reason to fail.
		_ = file.Chmod(existing.Mode().Perm() | 0o200)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &File{file: file, path: path, size: info.Size()}, nil
}

// Direct reports whether there is no partial file.
func (f *File) Direct() bool { return f.direct }

// Path returns the name that the file will have.
func (f *File) Path() string { return f.path }

// Size returns the length of the partial file.
func (f *File) Size() int64 { return f.size }

// Truncate keeps the first size bytes and goes on from there.
func (f *File) Truncate(size int64) error {
	if f.direct {
		return nil
	}
	if err := f.file.Truncate(size); err != nil {
		return err
	}
	f.size = size
	_, err := f.file.Seek(size, io.SeekStart)
	return err
}

// Write appends all of p or, if it can take back what it wrote, none.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	if err != nil && !f.direct && f.Truncate(f.size) == nil {
		return 0, err
	}
	f.size += int64(n)
	return n, err
}

// Sync puts what has been written on the disk.
func (f *File) Sync() error {
	if f.direct {
		return nil
	}
	return f.file.Sync()
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	if err := errors.Join(f.Sync(), f.close()); err != nil || f.direct {
		return err
	}
	if err := os.Rename(f.path+PartialSuffix, f.path); err != nil {
		return err
	}
	// The file is whole under one name or the other, so a system that cannot
	// sync a directory loses nothing by it.
	if dir, err := os.Open(filepath.Dir(f.path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// close leaves standard error open for later messages.
func (f *File) close() error {
	if f.file == os.Stderr {
		return nil
	}
	return f.file.Close()
}

// Abandon closes the file after a failure, and reports whether a partial file
// with something in it remains.
func (f *File) Abandon() (kept bool) {
	_ = f.close() // the caller has a failure to report already
	if !f.direct && f.size == 0 {
		_ = os.Remove(f.path + PartialSuffix)
	}
	return !f.direct && f.size > 0
}

// Finish makes data the whole of the file and commits it.
func (f *File) Finish(data []byte) error {
	err := f.Truncate(0)
	if err == nil {
		_, err = f.Write(data)
	}
	if err != nil {
		f.Abandon()
		return err
	}
	return f.Commit()
}

// WriteFile replaces a file atomically.
func WriteFile(path string, data []byte) error {
	f, err := Open(path)
	if err != nil {
		return err
	}
	return f.Finish(data)
}
