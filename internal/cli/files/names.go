package files

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"
)

// An output grows under its partial name. Its checkpoint file is made first and
// removed last, and is empty until there is something to resume: that is how a
// partial file of ours is told from a user's file of the same name.
const (
	partialSuffix    = ".partial"
	checkpointSuffix = ".resume"
)

const (
	longestName = 255 // that the usual file systems allow
	// workingMark is in the name of each lock and temporary file.
	workingMark = ".conllu-parse-"
)

func partialOf(path string) string    { return stemOf(path) + partialSuffix }
func checkpointOf(path string) string { return stemOf(path) + checkpointSuffix }

// stemOf returns path, shortened if its name has no room for a suffix.
func stemOf(path string) string {
	return shorten(path, longestName-len(partialSuffix))
}

// hidden returns the name of a lock or temporary file beside path.
func hidden(path, purpose string) string {
	const room = 55 // for the dot, the mark and the purpose
	dir, name := filepath.Split(shorten(path, longestName-room))
	return dir + "." + name + workingMark + purpose
}

func isWorkingFile(name string) bool { return isHidden(name) && strings.Contains(name, workingMark) }

// shorten holds the last name in path to so many bytes, by putting a hash in place of its end.
func shorten(path string, most int) string {
	dir, name := filepath.Split(path)
	if len(name) <= most {
		return path
	}
	sum := sha256.Sum256([]byte(name))
	end := fmt.Sprintf("~%x", sum[:8])
	return dir + strings.ToValidUTF8(name[:most-len(end)], "") + end
}

// isTooLong reports whether no file can have the last name in path. Its length is in
// UTF-16 units on macOS and Windows, and elsewhere in bytes.
func isTooLong(path string) bool {
	name := filepath.Base(path)
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return len(utf16.Encode([]rune(name))) > longestName
	}
	return len(name) > longestName
}

// unfinishedOutput reports whether path is the partial file or the checkpoint of an
// output that a run has not finished, and returns the path without its suffix.
func unfinishedOutput(path string) (stem string, found bool) {
	stem, found = strings.CutSuffix(path, partialSuffix)
	if !found {
		stem, found = strings.CutSuffix(path, checkpointSuffix)
	}
	marker := stem + checkpointSuffix
	// An empty file alone may be the user's.
	return stem, found && isCheckpoint(marker) && (exists(stem+partialSuffix) || startsWith(marker, sealPrefix))
}
