package files

import (
	"io/fs"
	"syscall"
)

// fileKey is the same for two names of one file, and seldom otherwise.
func fileKey(info fs.FileInfo) uint64 {
	return uint64(info.Size() ^ info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}

// groupOf is the same for all files, since Windows keeps its access rights elsewhere.
func groupOf(fs.FileInfo) int { return 0 }
