//go:build !unix

package main

import "os"

// onHangUp does nothing here: a closed pipe is noticed at the next write.
func onHangUp(*os.File, func()) {}
