package output

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Resolve returns the file that path leads to, even if that does not exist yet,
// so that a symbolic link is written through and not replaced.
func Resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would tidy ".." away, which is wrong below a linked directory.
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return path
}

// standardStream returns the open stream that path names, if any. Replacing the
// file behind one would lose what the shell has sent there.
func standardStream(path string) *os.File {
	if path == "-" {
		return os.Stdout
	}
	info, err := os.Stat(path)
	if err != nil || info.Mode()&fs.ModeCharDevice != 0 {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

// IsStdout reports whether path is "-", or the file or pipe of standard output.
func IsStdout(path string) bool { return standardStream(path) == os.Stdout }

// Same reports whether two paths, which need not exist, name one output.
func Same(a, b string) bool {
	a, b = Resolve(a), Resolve(b)
	dirA, errA := os.Stat(filepath.Dir(a))
	dirB, errB := os.Stat(filepath.Dir(b))
	return filepath.Clean(a) == filepath.Clean(b) ||
		filepath.Base(a) == filepath.Base(b) && errA == nil && errB == nil && os.SameFile(dirA, dirB)
}

// Existing returns the files that writing path would destroy.
func Existing(path string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, name := range []string{path, Resolve(path) + PartialSuffix} {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	return files
}
