package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// An output is a file that is being written. It gets its own name once it is whole.
type output struct {
	path string
	lock lock
	file *os.File
	size int64
	sum  checksum
}

// openOutput leaves what an earlier run wrote alone until keep, which must come
// before the first Write.
func openOutput(path string, readers audience) (*output, error) {
	path = resolve(path)
	held, err := acquire(path)
	if err != nil {
		return nil, err
	}
	o := &output{path: path, lock: held}
	if err := o.openPartial(readers); err != nil {
		held.release()
		return nil, err
	}
	return o, nil
}

func (o *output) openPartial(readers audience) (err error) {
	if err := o.claim(); err != nil {
		return err
	}
	o.file, err = os.OpenFile(partialOf(o.path), os.O_WRONLY|os.O_CREATE, 0o666&^readers.denied)
	if err != nil {
		return err
	}
	keepMode(o.file, o.path, readers.denied)
	readers.restrict(o.file)
	o.size, err = o.file.Seek(0, io.SeekEnd)
	return err
}

// claim makes the checkpoint file, unless one of ours is there. It fails if a file of
// the user's has the name of that or of the partial file.
func (o *output) claim() error {
	partial, marker := partialOf(o.path), checkpointOf(o.path)
	inTheWay := func(name string) error {
		return fmt.Errorf("%s is in the way of the output %s, and is not known to be left from an earlier run; move or remove it", name, o.path)
	}
	marked := exists(marker)
	if info, err := os.Lstat(partial); err == nil && (!marked || !info.Mode().IsRegular()) {
		return inTheWay(partial)
	}
	if !marked {
		return os.WriteFile(marker, nil, 0o666)
	}
	if !isCheckpoint(marker) {
		return inTheWay(marker)
	}
	return nil
}

func isCheckpoint(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	return info.Size() == 0 || startsWith(path, sealPrefix)
}

func startsWith(path, prefix string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	start := make([]byte, len(prefix))
	_, err = io.ReadFull(file, start)
	return err == nil && bytes.Equal(start, []byte(prefix))
}

// keep cuts the partial file down to its first size bytes, whose checksum is sum.
func (o *output) keep(size int64, sum checksum) error {
	if size == 0 {
		if err := os.Truncate(checkpointOf(o.path), 0); err != nil {
			return err
		}
	}
	o.sum = sum
	return o.truncate(size)
}

func (o *output) truncate(size int64) error {
	if err := o.file.Truncate(size); err != nil {
		return err
	}
	o.size = size
	_, err := o.file.Seek(size, io.SeekStart)
	return err
}

// Write appends all of p or, if it can take back what it wrote, none.
func (o *output) Write(p []byte) (int, error) {
	if _, err := o.file.Write(p); err != nil {
		_ = o.truncate(o.size) // if this fails too, a resumed run will truncate it
		return 0, err
	}
	o.size += int64(len(p))
	return o.sum.Write(p)
}

// save syncs the output first, so that a checkpoint never claims more than a
// power cut leaves.
func (o *output) save(c *checkpoint) error {
	if err := o.file.Sync(); err != nil {
		return err
	}
	return replace(checkpointOf(o.path), hidden(o.path, "next"), c.sealed())
}

// commit gives the file its name, and only then lets go of the lock.
func (o *output) commit() error {
	defer o.lock.release()
	if err := errors.Join(o.file.Sync(), o.file.Close()); err != nil {
		return err
	}
	if err := rename(partialOf(o.path), o.path); err != nil {
		return err
	}
	return o.removeCheckpoint()
}

func (o *output) removeCheckpoint() error {
	if err := os.Remove(hidden(o.path, "next")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(checkpointOf(o.path))
}

// abandon closes the file after a failure, and reports whether a partial file
// with something in it remains.
func (o *output) abandon() (kept bool) {
	defer o.lock.release()
	_ = o.file.Close() // the caller has a failure to report already
	if o.size == 0 && os.Remove(partialOf(o.path)) == nil {
		_ = o.removeCheckpoint()
	}
	return o.size > 0
}
