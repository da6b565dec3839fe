package main

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// onHangUp does nothing here: a closed pipe is noticed at the next write.
func onHangUp(*os.File, func()) {}

// isClosedPipe knows what WriteFile says of a pipe that has ended, is being closed,
// or has no process at its other end.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}
