//go:build unix

package main

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// onHangUp calls do when the reader of the pipe f has gone. A write would tell
// as much, but while the input is idle there is nothing to write.
func onHangUp(f *os.File, do func()) {
	if info, err := f.Stat(); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return
	}
	raw, err := f.SyscallConn()
	if err != nil {
		return
	}
	watched := make([]unix.PollFd, 1)
	if raw.Control(func(fd uintptr) { watched[0].Fd = int32(fd) }) != nil {
		return
	}
	go func() {
		_, err := unix.Poll(watched, -1)
		for errors.Is(err, unix.EINTR) {
			_, err = unix.Poll(watched, -1)
		}
		if err == nil && watched[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
			// A parent that has all it asked for may close both pipes, in any order.
			const grace = 30 * time.Millisecond
			time.AfterFunc(grace, do)
		}
	}()
}

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }
