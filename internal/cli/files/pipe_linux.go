package files

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe makes room for the write that is under way, even if nobody reads. It
// does nothing to a file that is no pipe.
func widenPipe(f *os.File) {
	const size = 1 << 20 // the most that any user may ask for
	if raw, err := f.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, size) })
	}
}
