//go:build unix

package files

import (
	"io/fs"
	"syscall"
)

// fileKey is the same for two names of one file, and seldom otherwise.
func fileKey(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

func groupOf(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Gid) }
