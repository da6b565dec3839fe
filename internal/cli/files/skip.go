package files

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Skip is a file or folder that was found in an input folder and is not read.
type Skip struct {
	Name   string `json:"name"`
	Reason Reason `json:"reason"`

	detail string // the reason, as the user is told it
}

// A Reason is why something is skipped.
type Reason string

// The reasons.
const (
	hiddenName  Reason = "hidden"
	notIncluded Reason = "not_included"
	duplicate   Reason = "duplicate"
	ownOutput   Reason = "output"
	notText     Reason = "not_text"
)

// SkipReports returns the lines that tell the user what is skipped. They name every
// file that is not text, and the first few for each other reason.
func (r *Run) SkipReports() []string {
	const mostNamed = 5
	var lines []string
	counts := map[Reason]int{}
	unnamed := 0
	for _, s := range r.Skipped {
		counts[s.Reason]++
		if s.Reason == notText || counts[s.Reason] <= mostNamed {
			lines = append(lines, fmt.Sprintf("skipped %s: %s", s.Name, s.detail))
		} else {
			unnamed++
		}
	}
	if unnamed > 0 {
		lines = append(lines, fmt.Sprintf("skipped %d more for those reasons, and %d in all; --stats lists them", unnamed, len(r.Skipped)))
	}
	return lines
}

// patterns are the values of --include. With none, every file is included.
type patterns []string

// newPatterns checks the globs. One without a slash matches a name in any folder.
func newPatterns(globs []string) (patterns, error) {
	var all patterns
	for _, glob := range globs {
		pattern := filepath.ToSlash(glob)
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return nil, conflict("--include %q is not a valid pattern", glob)
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		all = append(all, strings.TrimPrefix(pattern, "./"))
	}
	return all, nil
}

// match takes a file's path from the folder that was named.
func (p patterns) match(path string) bool {
	return len(p) == 0 || slices.ContainsFunc(p, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}

// namesHidden reports whether a hidden file or folder is asked for. As in a shell,
// only a part of a pattern that starts with a dot matches one.
func (p patterns) namesHidden(name string) bool {
	for _, pattern := range p {
		for part := range strings.SplitSeq(pattern, "/") {
			if isHidden(part) && doublestar.MatchUnvalidated(part, name) {
				return true
			}
		}
	}
	return false
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
