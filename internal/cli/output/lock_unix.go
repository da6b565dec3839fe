//go:build unix

package output

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// isLocked takes the file's lock, which lasts until it is closed, and reports
// whether someone else has it. A file system without locks counts as free.
func isLocked(f *os.File) bool {
	return errors.Is(unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
