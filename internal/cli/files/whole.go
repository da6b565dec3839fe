package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
)

// A Whole is an output that is written at once, when its contents are ready.
type Whole struct {
	path   string
	direct *os.File
	lock   lock
}

// Create fails now if path cannot be written, or if another process has it. It
// must be followed by Finish or Abandon.
func Create(path string) (w *Whole, err error) {
	w = &Whole{path: resolve(path)}
	w.direct, err = openDirect(path)
	if w.direct == nil && err == nil {
		w.lock, err = acquire(w.path)
	}
	return w, err
}

// Finish makes data the file's contents, atomically.
func (w *Whole) Finish(data []byte) error {
	if w.direct != nil {
		return writeDirect(w.direct, data)
	}
	defer w.lock.release()
	return replace(w.path, hidden(w.path, "next"), data)
}

// Abandon leaves the file as it was.
func (w *Whole) Abandon() {
	if w.direct != nil {
		_ = closeDirect(w.direct) // the caller has a failure to report already
	} else {
		w.lock.release()
	}
}

// WriteFile replaces a file atomically. Of two processes, the later one wins.
func WriteFile(path string, data []byte) error {
	direct, err := openDirect(path)
	if err != nil {
		return err
	}
	if direct != nil {
		return writeDirect(direct, data)
	}
	path = resolve(path)
	return replace(path, hidden(path, rand.Text()), data)
}

// replace writes path by way of a temporary file that no other process is using.
func replace(path, temporary string, data []byte) error {
	file, err := os.Create(temporary)
	if opening, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "create", Path: path, Err: opening.Err}
	}
	keepMode(file, path, 0)
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	// The file is whole under one name or the other, so a system that cannot
	// sync a directory loses nothing by it.
	if dir, err := os.Open(folderOf(to)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}
