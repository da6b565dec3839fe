package files

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// links yields path and then, while it is a symbolic link, what it leads to.
func links(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		const mostLinks = 40
		for i := 0; yield(path) && i < mostLinks; i++ {
			target, err := os.Readlink(path)
			if err != nil {
				return
			}
			if !filepath.IsAbs(target) {
				// Join would tidy ".." away, which is wrong below a linked directory.
				dir, _ := filepath.Split(path)
				target = dir + target
			}
			path = target
		}
	}
}

// resolve returns the file that path leads to, even if that does not exist yet,
// so that a symbolic link is written through and not replaced.
func resolve(path string) string {
	last := path
	for name := range links(path) {
		last = name
	}
	return last
}

// folderOf is like filepath.Dir, but keeps any "..", which must follow links.
func folderOf(path string) string {
	dir, _ := filepath.Split(path)
	return dir + "."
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

func isStdout(path string) bool { return standardStream(path) == os.Stdout }

var descriptorFolder = regexp.MustCompile(`^/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd$`)

// descriptor reports whether path names an open file, as /dev/fd/3 does. Its
// number is -1 if it belongs to another process.
func descriptor(path string) (fd int, found bool) {
	for name := range links(path) {
		fd, err := strconv.Atoi(filepath.Base(name))
		if err != nil {
			continue
		}
		dir, _ := filepath.EvalSymlinks(folderOf(name)) // a missing folder matches nothing
		if match := descriptorFolder.FindStringSubmatch(dir); match != nil {
			if match[1] != "" && match[1] != strconv.Itoa(os.Getpid()) {
				fd = -1
			}
			return fd, true
		}
	}
	return 0, false
}

// folded is a name as the usual file systems of macOS and Windows compare it.
func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// foldsNames is a variable so that tests can stand in for those systems.
var foldsNames = runtime.GOOS == "darwin" || runtime.GOOS == "windows"

// sameName reports whether two paths, which need not exist, name one file.
func sameName(a, b string) bool {
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	if nameA != nameB && (!foldsNames || folded(nameA) != folded(nameB)) {
		return false
	}
	if filepath.Dir(a) == filepath.Dir(b) || sameFile(folderOf(a), folderOf(b)) {
		return true
	}
	// The folders may be yet to be made.
	dirA, errA := filepath.Abs(filepath.Dir(a))
	dirB, errB := filepath.Abs(filepath.Dir(b))
	return errA == nil && errB == nil && sameName(dirA, dirB)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
