//go:build !linux

package files

import "os"

// widenPipe does nothing here: a pipe's size is fixed.
func widenPipe(*os.File) {}
